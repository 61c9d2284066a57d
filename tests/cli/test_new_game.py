"""`arena new-game`, and the tutorial that starts from it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.command import arena, refusal
from tests.parts import require_sandbox

TUTORIAL = Path(__file__).parents[2] / "docs" / "adding-a-game.md"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_writes_a_short_game_with_its_page_and_starter(tmp_path):
    printed = arena("new-game", "gin_rummy").stdout
    assert "arena play gin_rummy" in printed
    assert "arena check-game gin_rummy" in printed
    files = {path.name: path.read_text() for path in (tmp_path / "gin_rummy").iterdir()}
    assert set(files) == {"game.py", "rules.md", "starter.py"}
    assert sum(len(text.splitlines()) for text in files.values()) < 120
    assert files["rules.md"].startswith("# Gin rummy\n")
    assert "from engine.games.gin_rummy import" in files["starter.py"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("skyjo", "A built-in game has that name"),
        ("Gin-Rummy", "as in gin_rummy"),
        ("../up", "only a-z"),
        ("", "only a-z"),
        ("x" * 21, "at most 20"),
        ("class", "reserves that name"),
    ],
)
def test_a_bad_name_is_refused(tmp_path, name, cause):
    assert cause in refusal("new-game", name)
    assert not list(tmp_path.iterdir())


def test_what_is_already_there_is_left_alone(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "game.py").write_text("# weeks of work")
    assert "already exists here" in refusal("new-game", "mine")
    assert [path.read_text() for path in (tmp_path / "mine").iterdir()] == ["# weeks of work"]


def test_the_name_of_a_game_that_lies_elsewhere_is_refused(tmp_path, monkeypatch):
    (tmp_path / "shelf" / "mine").mkdir(parents=True)
    (tmp_path / "shelf" / "mine" / "game.py").touch()
    monkeypatch.setenv("ARENA_GAMES", str(tmp_path / "shelf"))
    assert "is already called mine" in refusal("new-game", "mine")
    assert not (tmp_path / "mine").exists()


def apply_diff(diff, files):
    """Makes the edit in the one file that has its old lines, once."""
    lines = diff.splitlines()
    old, new = ("".join(f"{x[1:]}\n" for x in lines if x[:1] != left) for left in "+-")
    (file,) = [file for file in files for _ in range(file.read_text().count(old))]
    file.write_text(file.read_text().replace(old, new))


@pytest.mark.slow
def test_the_tutorial_works_as_written(tmp_path):
    require_sandbox()
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment, printed = {**os.environ, "PATH": path}, []
    for before, kind, block in re.findall(
        r"([^\n]*)\n\n```(\w+)\n(.*?)```", TUTORIAL.read_text(), re.S
    ):
        if kind == "diff":
            apply_diff(block, [tmp_path / "suits" / name for name in ("game.py", "starter.py")])
        elif kind == "python":
            (tmp_path / re.search("Save it as `(.*)`", before)[1]).write_text(block)
        else:
            done = subprocess.run(
                ["sh", "-ec", block], env=environment, capture_output=True, text=True, timeout=200
            )
            assert done.returncode == 0, done.stderr
            printed.append(done.stdout)
            environment |= dict(re.findall(r"^export (\w+)=(.*)", block, re.M))
    everything = "".join(printed)
    rows = re.findall(r"^(?:suits/starter\S*|starter|house:\w+) +(\S+) .* (\d+)$", everything, re.M)
    assert [faults for _, faults in rows] == ["0"] * 5
    assert float(rows[0][0]) > 30  # the starter's wins, of 40 games against `random`
    assert "6 games follow the rules." in everything
    for sentence in ("random spies.", "random sees ", "chooses in secret.", " raises."):
        assert sentence in printed[-2]
    assert "suits passes." in printed[-1]
