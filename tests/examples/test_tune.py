import re
import sys
from importlib.util import find_spec

import pytest

from tests.parts import require, require_sandbox


@pytest.mark.slow
def test_a_small_search_finds_values_that_are_better_on_fresh_deals(monkeypatch, capsys):
    require_sandbox()
    require(find_spec("optuna") is not None, "Optuna")
    from examples import tune

    monkeypatch.setattr(sys, "argv", ["tune.py", "--trials", "5", "--deals", "6"])
    tune.main()
    found = re.search(r"verdict is better: \S+ Elo, between (\S+) and", capsys.readouterr().out)
    assert int(found[1]) > 0
