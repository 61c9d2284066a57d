"""`arena new`, `arena check`, and the pointers that a newcomer is given."""

import json

import pytest

from engine.games import GAMES
from engine.limits import MB
from tests.cli.command import arena, refusal
from tests.parts import require_sandbox


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "game",
    [
        pytest.param(game, id=name, marks=[pytest.mark.slow] if game.seats[-1] > 4 else [])
        for name, game in GAMES.items()
    ],
)
def test_the_starter_beats_random_without_a_fault_at_the_largest_table(game):
    assert "mybot.py" in arena("new", game.name).stdout
    table = ["mybot.py", *["house:random"] * (game.seats[-1] - 1)]
    flags = ["--deals", "3", "--seed", "1", "--json", "--no-sandbox", "--jobs", "1"]
    mine, *others = json.loads(arena("play", game.name, *table, *flags).stdout)["bots"]
    assert mine["faults"] == 0
    assert mine["wins"] > sum(other["wins"] for other in others)


def test_new_never_overwrites(tmp_path):
    (tmp_path / "mybot.py").write_text("mine")
    assert "already exists" in refusal("new", "skyjo")
    assert (tmp_path / "mybot.py").read_text() == "mine"
    arena("new", "skyjo", "second.py")
    assert "def act(view: View) -> Action" in (tmp_path / "second.py").read_text()


@pytest.mark.slow
def test_check_measures_time_and_memory(tmp_path):
    require_sandbox()
    (tmp_path / "big.py").write_text(
        "import time\nTABLE = bytearray(100 * 2**20)\nstart = time.process_time()\n"
        "while time.process_time() < start + 0.1: pass\ndef act(view): return view.legal[0]\n"
    )
    answer = json.loads(arena("check", "expoker", "big.py", "--json").stdout)
    assert (answer["status"], answer["error"]) == ("ready", "")
    assert answer["cpu_seconds"] >= 0.1
    assert 100 * MB <= answer["memory_bytes"] < 110 * MB


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["sandbox", "no sandbox"])
def test_check_holds_a_bot_to_the_list_of_modules(tmp_path, flags):
    if not flags:
        require_sandbox()
    (tmp_path / "b.py").write_text("import math\nimport pytest\ndef act(view): pass\n")
    said = arena("check", "skyjo", "b.py", *flags, status=1).stdout
    assert "b.py is rejected. b.py, line 2: ModuleNotFoundError: No module named 'pytest'" in said


def test_check_can_match_a_contests_settings(tmp_path):
    (tmp_path / "b.py").write_text(
        "def act(view):\n    assert view.players == 3 and not view.options['jokers']\n"
        "    return view.legal[0]\n"
    )
    command = ["check", "expoker", "b.py", "--no-sandbox"]
    assert "rejected" in arena(*command, status=1).stdout
    assert "ready" in arena(*command, "--seats", "3", "--option", "jokers=false").stdout


def test_a_mistyped_file_suggests_the_nearest():
    arena("new", "skyjo")
    assert "Did you mean mybot.py?" in refusal("check", "skyjo", "mybto.py")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("arena comp", "compare"),
        ("arena play ex", "expoker"),
        ("arena play skyjo house:s", "house:steady"),
        ("arena check expoker x --option jo", "jokers="),
    ],
)
def test_the_shell_completes(typed, offered):
    shell = {"_ARENA_COMPLETE": "complete_bash", "COMP_CWORD": str(typed.count(" "))}
    assert arena(env={**shell, "COMP_WORDS": typed}).stdout.split() == [offered]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def act(view):\n    return view.legal_actions[0]\n", "Did you mean: 'legal'?"),
        ("def act(view):\n    x = 0\n    return x\n", "b.py, line 3: act returned 0"),
        ("def act(view):\n    if 0:\n        return 0\n", "b.py, line 1: act returned None"),
        ("import engine.games.skyjo\nact = lambda view: view.grid\n", "imports Skyjo's API"),
        ("from engine.games import golf\nact = lambda view: view.grid\n", "imports Golf's API"),
        ("import helper\n", "give their folder"),
        ("open('weights.npz')\n", "give their folder"),
    ],
)
def test_a_newcomers_mistake_gets_a_pointer(tmp_path, source, said):
    (tmp_path / "b.py").write_text(source)
    assert said in arena("check", "expoker", "b.py", "--no-sandbox", status=1).stdout


@pytest.mark.parametrize("command", ["play", "tournament", "compare"])
def test_a_bot_at_the_wrong_game_is_told_so_once(tmp_path, command):
    (tmp_path / "b.py").write_text("import engine.games.skyjo\nact = lambda view: view.grid\n")
    flags = ["--no-sandbox", "--seed", "1", "--deals", "2", "--jobs", "1"]
    said = arena(command, "expoker", "b.py", "house:random", *flags).stderr
    assert said.count("imports Skyjo's API, but was tried at Expoker") == 1


def test_a_bot_for_two_games_is_not_told_that_it_has_the_wrong_one(tmp_path):
    source = "from engine.games import golf, skyjo\nfrom engine.games.skyjo import Draw\n1 / 0\n"
    (tmp_path / "b.py").write_text(source)
    said = arena("check", "golf", "b.py", "--no-sandbox", status=1).stdout
    assert "ZeroDivisionError" in said
    assert "was tried at" not in said
