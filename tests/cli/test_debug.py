import json
import subprocess
from contextlib import chdir
from pathlib import Path

import pytest

from engine.runtime.bot import ENVIRONMENT
from tests.cli.command import arena, arena_process, refusal
from tests.parts import require_sandbox

MINE = """\
import random
import helper

def act(view):
    if view.round == 3:
        pass
    return random.choice(list(set(view.legal))[: helper.WIDTH])
"""


@pytest.fixture(autouse=True)
def _with_a_bot(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ENVIRONMENT.keys() - {"PYTHONBREAKPOINT"}:  # which spares the command its restart
        monkeypatch.setenv(name, ENVIRONMENT[name])
    make_the_bot()


@pytest.fixture(scope="module")
def played_once(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("played")):
        make_the_bot()
        play()
        return Path("log.jsonl").read_text()


@pytest.fixture
def moves(played_once):
    """Writes the log of the unchanged bot, and gives the moves of its first game."""
    Path("log.jsonl").write_text(played_once)
    lines = map(json.loads, played_once.partition('{"type":"result"')[0].splitlines())
    return [line for line in lines if line["type"] == "move"]


def make_the_bot():
    Path("mine").mkdir()
    Path("mine/helper.py").write_text("WIDTH = int(open('width.txt').read())\n")
    Path("mine/width.txt").write_text("3")
    write()


def write(in_round_three="pass"):
    Path("mine/bot.py").write_text(MINE.replace("pass", in_round_three))


def play(other="house:steady"):
    """In the sandbox, as a server would."""
    require_sandbox()
    arena("play", "expoker", "mine", other, "--seed", "1", "--log", "log.jsonl")


def debug(*flags, typed=None, bot="mine"):
    keyboard = {"stdin": subprocess.DEVNULL} if typed is None else {"input": typed}
    return arena_process("debug", "log.jsonl", bot, *flags, **keyboard).stdout


@pytest.mark.slow
def test_an_unchanged_bot_repeats_itself_with_its_chance_sets_helpers_and_data(moves, monkeypatch):
    own = sum(move["seat"] == 0 for move in moves)
    assert debug("--game", "1") == f"0 of {own} decisions differ from the log.\n"
    monkeypatch.setenv("PYTHONHASHSEED", "random")
    assert debug().startswith("0 of ")


def test_one_game_is_found_without_reading_on(moves):
    assert "The log has 2." in refusal("debug", "log.jsonl", "mine", "--game", "3")
    with open("log.jsonl", "a") as log:
        log.write("cut short")
    assert debug("--game", "2").startswith("0 of ")


def test_it_lists_where_a_changed_bot_now_plays_differently(moves):
    Path("other.py").write_text("def act(view):\n    return view.legal[-1]\n")
    first, *_, last = debug("--game", "1", bot="other.py").splitlines()
    logged = f"Target(suit='{moves[0]['suit']}')"
    assert first == f"Game 1, move 1: the log has {logged}, and the bot now plays Target(suit='D')."
    assert not last.startswith("0 of")


def test_it_stops_at_the_chosen_move_in_the_bots_own_file(moves, tmp_path):
    said = debug("--move", "3", typed="p ('seen', view.seat, view.round, view.phase)\nc\n")
    assert f"{tmp_path}/mine/bot.py(5)act()" in said
    assert "('seen', 0, 1, 'turn')" in said
    assert "0 of" in said


@pytest.mark.slow
def test_it_stops_at_the_fault_and_shows_when_it_is_mended():
    write("1 / 0")
    play()
    said = debug("--fault", typed="p ('seen', view.round)\nq\n")
    assert "the log has a fault (crash), and the bot has a fault (crash)" in said
    assert "('seen', 3)" in said
    assert "(Pdb)" not in debug()
    write()
    assert debug().count("the log has a fault (crash), and the bot now plays") == 2


def test_breakpoint_works_and_quitting_is_quiet(moves):
    write("breakpoint()")
    said = debug(typed="p ('seen', view.round)\nq\n")
    assert "('seen', 3)" in said
    assert "BdbQuit" not in said


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--move", "2"], "Its nearest is move 1"),
        (["--game", "3"], "The log has 2"),
        (["--seat", "2"], "no seat 2"),
        (["--name", "stedy"], "Did you mean steady?"),
    ],
)
def test_a_place_that_the_log_lacks_is_refused(moves, flags, cause):
    assert cause in refusal("debug", "log.jsonl", "mine", *flags)


@pytest.mark.slow
def test_a_package_is_debugged_in_its_own_files_and_its_writes_go_nowhere(tmp_path):
    Path("mine/bot.py").write_text(
        "import argparse, signal\nfrom . import helper\nargparse.ArgumentParser().parse_args()\n"
        "def act(view):\n    signal.alarm(1)\n    open(__file__, 'w').close()\n"
        "    open('notes', 'w').close()\n    return view.legal[0]\n"
    )
    play()
    before = {path: path.stat().st_size for path in tmp_path.rglob("*")}
    pause = "p __import__('sys').modules['select'].select([], [], [], 1.1)"  # past the alarm
    said = debug("--move", "3", typed=f"{pause}\nc\n")
    assert "([], [], [])" in said
    assert f"{tmp_path}/mine/bot.py(5)act()" in said
    assert "0 of" in said
    assert {path: path.stat().st_size for path in tmp_path.rglob("*")} == before


@pytest.mark.slow
def test_it_asks_which_bot_is_yours_rather_than_guess():
    for name in ("rival.py", "renamed.py"):
        Path(name).write_text("def act(view):\n    return view.legal[0]\n")
    play("rival.py")
    assert "It has: mine, rival" in refusal("debug", "log.jsonl", "renamed.py")
    assert debug("--name", "rival", bot="renamed.py").startswith("0 of")
