import zipfile

import numpy
import pytest

from arena import lab
from arena.lab._bots import read_bot
from arena.lab._parameters import split_parameters
from engine.games import GAMES
from tests.cli.command import SHORT_GAME, arena, arena_process, refusal
from tests.parts import require_sandbox

SOURCE = '''\
"""LIMIT = 0 in a docstring."""
LIMIT = 4  # é
DOUBLE = LIMIT * 2
Depth: int = 1; RATE: float = (
    0.5
)
LOW, (HIGH, OTHER) = 1, (2, 3)
FIRST = SECOND = 7
STYLE, BOLD = "calm", False
WORD = "é"
SWITCH = False
WEIGHTS = [1, 2]
TABLE = {"a": 1}
TABLE["KEY"] = 2
try:
    GUARDED = int("x")
except ValueError: GUARDED = 1
PICK = lambda ARGUMENT=1: ARGUMENT
class Inner:
    ATTRIBUTE = 1
def default(limit=LIMIT):
    LOCAL = 1
    return limit
if __name__ == "__main__":
    IN_MAIN = 1
LAST = 1'''


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mybot.py").write_text(f"def act(view): pass\n{SOURCE}", "utf-8")
    return tmp_path


def loaded(given):
    bundle, names = read_bot(GAMES["skyjo"], given).bundle, {"__name__": "bot"}
    exec(bundle.files[bundle.entry], names)
    return names


@pytest.mark.parametrize(
    ("parameters", "expression", "value"),
    [
        ("limit=9", "LIMIT, DOUBLE, default()", (9, 18, 9)),
        ("DEPTH=2, rate=-1e-3", "Depth, RATE", (2, -0.001)),
        ("high=5,first=0", "LOW, HIGH, OTHER, FIRST, SECOND", (1, 5, 3, 0, 7)),
        ("word=bold,switch=true", "WORD, SWITCH", ("bold", True)),
        ("word=12", "WORD", "12"),
        ("word='a,b=c:d',last=inf", "WORD, LAST", ("a,b=c:d", float("inf"))),
        ("weights=[3,4],guarded=8,", "WEIGHTS, GUARDED", ([3, 4], 8)),
        ("word=x'; import os #", "WORD", "x'; import os #"),
    ],
)
def test_a_parameter_replaces_its_constant_for_all_that_follows(parameters, expression, value):
    assert eval(expression, loaded(f"mybot.py:{parameters}")) == value


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ("limt=1", "no top-level constant 'limt'. Did you mean limit?"),
        *((f"{name}=1", "no top-level") for name in ("local", "attribute", "in_main", "argument")),
        ("limit=4x", "limit must be a number"),
        ("limit=0,5", "limit must be a number"),
        ("limit=", "limit must be a number"),
        ("switch=maybe", "true or false"),
        ("weights=open('x')", "a Python literal"),
        ("limit=1,LIMIT=2", "given twice"),
        ("limit", "Write parameters as in mybot.py:limit=4"),
    ],
)
def test_a_mistake_is_refused_before_any_game(parameters, message):
    assert message in refusal("play", "skyjo", f"mybot.py:{parameters}", "house:random")


def test_broken_source_is_refused_with_its_line(folder):
    (folder / "broken.py").write_text("def act(view): pass\nLIMIT = (1,\n")
    assert "has a mistake at line" in refusal("check", "skyjo", "broken.py:limit=1")


@pytest.mark.parametrize(
    ("given", "split"),
    [
        (r"C:\bots\a=b\bot.py", (r"C:\bots\a=b\bot.py", {})),
        (r"C:\bots\bot.py:a=1", (r"C:\bots\bot.py", {"a": "1"})),
        ("house:steady", ("house:steady", {})),
        ("house:steady:low=2", ("house:steady", {"low": "2"})),
        ("run:a=1/bot.py", ("run:a=1/bot.py", {})),
        ("run:a=1/bot.py:b=2", ("run:a=1/bot.py", {"b": "2"})),
    ],
)
def test_other_colons_are_left_alone(folder, given, split):
    (folder / "run:a=1").mkdir()
    (folder / "run:a=1/bot.py").touch()
    assert split_parameters(given) == split


def test_python_values_survive_being_written_out(folder):
    values = {"limit": numpy.int64(3), "weights": numpy.array([0.1, 2]), "word": 'it\'s "a",b=1'}
    names = loaded(lab.with_parameters(folder / "mybot.py", **values))
    assert (names["LIMIT"], names["WEIGHTS"], names["WORD"]) == (3, [0.1, 2], values["word"])


def test_a_zips_helper_is_set_and_a_traceback_keeps_its_line():
    require_sandbox()
    with zipfile.ZipFile("team.zip", "w") as archive:
        archive.writestr("bot.py", "from config import act")
        archive.writestr("config.py", "N = (\n1\n)\ndef act(view):\n    raise ValueError(N)\n")
    bot = lab.play("skyjo", ["team.zip:n=5", "house:steady:low=1"], luck=False).bots[0]
    assert bot.name == "team:n=5"
    assert "line 5" in bot.console
    assert "ValueError: 5" in bot.console


@pytest.mark.slow
def test_the_log_names_the_parameters_and_debug_uses_them(folder):
    require_sandbox()
    (folder / "pick.py").write_text("PICK = 0\ndef act(view):\n    return view.legal[PICK]\n")
    arena("play", *SHORT_GAME, "pick.py:pick=-1", "pick.py", "--log", "log.jsonl", "--no-luck")
    assert set(next(lab.read_log("log.jsonl")).names) == {"pick:pick=-1", "pick"}
    assert arena_process("debug", "log.jsonl", "pick.py:pick=-1").stdout.startswith("0 of ")
