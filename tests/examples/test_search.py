import json
from pathlib import Path

import pytest

from tests.cli.command import arena

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "search.py"


def play(*arguments):
    flags = ["--seed=1", "--jobs=1", "--json", "--no-sandbox", "--time=60"]
    return json.loads(arena("play", "expoker", EXAMPLE, *arguments, *flags).stdout)


@pytest.mark.slow
def test_the_example_beats_random_play():
    result = play("house:random", "--deals=5")
    assert result["bots"][0]["faults"] == 0
    assert result["bots"][0]["wins"] >= 0.8 * result["games"]


def test_the_example_plays_a_full_table():
    result = play("house:steady", "house:random", "house:random")
    assert result["bots"][0]["faults"] == 0


def test_the_walk_through_quotes_the_example():
    page = (ROOT / "docs" / "search.md").read_text(encoding="utf-8")
    walk = page.partition("## A worked example")[2].partition("\n## ")[0]
    quotes = [part.partition("```")[0] for part in walk.split("```python\n")[1:]]
    assert quotes
    for quote in quotes:
        assert quote in EXAMPLE.read_text(encoding="utf-8")
