"""The kit's page of reference is true and whole."""

import re
import sys
from pathlib import Path
from types import ModuleType

import pytest

from engine import kit
from engine.errors import InputError
from engine.game import State
from tests.engine.kit.tools import example, positions

PAGE = (Path(__file__).parents[3] / "docs" / "game-kit.md").read_text()


def test_its_example_is_a_whole_game(monkeypatch):
    monkeypatch.setitem(sys.modules, "high_card", module := ModuleType("high_card"))
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], vars(module))
    *_, state = positions(module.GAME, 3)
    assert (module.GAME.name, module.GAME.title) == ("high_card", "High card")
    assert state.scores() == tuple(state.table)
    assert type(state.view(0)) is module.View


def test_it_has_every_public_name():
    names = {*kit.__all__, *dir(kit.Rules), *dir(kit.Grid)} - set(dir(State))
    assert [n for n in sorted(names) if n[0] != "_" and not re.search(rf"\b{n}\b", PAGE)] == [
        "observer_class"  # of the contract below the kit
    ]


def test_a_game_for_one_number_of_seats_says_so():
    with pytest.raises(InputError, match=r"^Hearts is for 4 seats, not 3\.$"):
        example("hearts").GAME.check_seats(3)
