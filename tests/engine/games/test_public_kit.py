"""The built-in games of the kit are written as a plug-in must be: on its public names alone."""

import ast
from pathlib import Path

import pytest

from engine import games, kit
from tests.engine.games.playouts import GAMES, HAND_MADE


def private_uses(source, package):
    """What the source takes from the engine, besides `kit.__all__` and its own package."""
    tree = ast.parse(source)
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    public = {"engine.kit", *(f"engine.kit.{name}" for name in kit.__all__)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                if name.startswith("engine") and name not in public and package not in name:
                    yield name
        elif isinstance(node, ast.Attribute) and node.attr[0] == "_" and node.attr not in own:
            yield node.attr


@pytest.mark.parametrize("name", sorted(GAMES.keys() - HAND_MADE))
def test_a_game_uses_no_private_part_of_the_engine(name):
    for file in Path(games.__file__).parent.glob(f"{name}/*.py"):
        assert list(private_uses(file.read_text("utf-8"), f"engine.games.{name}.")) == [], file


def test_each_way_in_is_noticed():
    source = "import engine.game\nfrom engine.kit._plan import Plan\nself.deck._cards.pop()"
    found = ["engine.game", "engine.kit._plan.Plan", "_cards"]
    assert list(private_uses(source, "engine.games.mine.")) == found
