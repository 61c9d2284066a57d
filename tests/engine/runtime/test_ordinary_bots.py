"""What ordinary programs do works, and works alike with and without the sandbox."""

import functools
import re
from textwrap import dedent

import pytest

from engine.limits import PlayLimits
from engine.play.match import deal_seed
from engine.play.record import unpack_moves
from engine.play.referee import Referee
from tests.engine.runtime.runners import play_tables
from tests.engine.sandbox.tables import FIRST_LEGAL, SEED, SHORT, SKYJO, bundle, faults, printed


def loading(source, files=None):
    return bundle(dedent(source) + FIRST_LEGAL, files)


DATA = {"b.txt": "bé\r\n", "a.txt": "a", "c.txt": "c", "data/z.txt": "z", "data/deep/y.txt": "y"}
PACKAGE = {
    "helper.py": "import bot\nNAME = 'helper'",
    "brain/__init__.py": "from .cards import VALUE",
    "brain/cards.py": "from .deep.more import MORE\nVALUE = MORE + 1",
    "brain/deep/more.py": "from .. import base\nMORE = base.BASE + 1",
    "brain/base.py": "BASE = 1",
}

# A bot, and what it prints in each game.
PRINTS = {
    "a console that cannot seek": (loading("import sys\nprint(sys.stdout.seekable())"), "False"),
    "helpers and packages": (
        loading("import helper, brain.cards\nprint(helper.NAME, brain.VALUE)", PACKAGE),
        "helper 3",
    ),
    "a helper named as a library is": (
        loading("import queue\nprint(queue.MINE)", {"queue.py": "MINE = 1"}),
        "1",
    ),
    "a helper named engine": (
        loading(
            "import engine\nfrom engine.games.skyjo import Flip\nprint(engine.MINE, Flip(1))",
            {"engine.py": "MINE = 1"},
        ),
        "1 Flip(slot=1)",
    ),
    "a main block": (loading("print('top')\nif __name__ == '__main__': print('main')"), "top"),
    "globals last one game": (
        loading("import kept\nkept.games += 1\nprint(kept.games)", {"kept.py": "games = 0"}),
        "1",
    ),
    "open": (
        loading("print(ascii(open('b.txt').read()), open('./data/../b.txt', 'rb').read())", DATA),
        r"'b\xe9\n' b'b\xc3\xa9\r\n'",
    ),
    "beside the file": (
        loading(
            """
            import os, pathlib, sys
            here = os.path.dirname(os.path.abspath(__file__))
            sys.path.insert(0, here)
            print(open(os.path.join(here, "a.txt")).read(), end="")
            print((pathlib.Path(__file__).resolve().parent / "data" / "z.txt").read_text())
            """,
            DATA,
        ),
        "az",
    ),
    "changing folder": (
        loading(
            """
            import os
            os.chdir(os.path.dirname(__file__))
            os.chdir("data")
            print(open("z.txt").read(), os.path.basename(os.getcwd()), os.listdir())
            """,
            DATA,
        ),
        "z data ['deep', 'z.txt']",
    ),
    "listings": (
        loading(
            """
            import glob, os
            print(os.listdir(), glob.glob("*.txt"), [names for _, _, names in os.walk("data")])
            """,
            DATA,
        ),
        "['a.txt', 'b.txt', 'bot.py', 'c.txt', 'data'] ['a.txt', 'b.txt', 'c.txt'] "
        "[['z.txt'], ['y.txt']]",
    ),
    "pathlib": (
        loading(
            """
            from pathlib import Path
            print(*(path.stem for path in Path().rglob("*.txt")), end=" ")
            print([(path.is_dir(), path.is_file()) for path in Path("data").iterdir()])
            """,
            DATA,
        ),
        "a b c z y [(True, False), (False, True)]",
    ),
    "a missing file": (
        loading(
            """
            import os
            try:
                open("cache.json")
            except FileNotFoundError as error:
                print(error.filename, os.path.exists("cache.json"), os.access("a.txt", os.R_OK))
            """,
            DATA,
        ),
        "cache.json False True",
    ),
    "a logger's own handler": (
        loading(
            """
            import logging
            log = logging.getLogger("mine")
            log.addHandler(logging.StreamHandler())
            log.setLevel(logging.INFO)
            log.info("once")
            logging.getLogger("other").info("below the default level")
            logging.root.setLevel(logging.INFO)
            """
        ),
        "once",
    ),
    "its own precision": (
        loading("import decimal as d\nprint(d.getcontext().prec)\nd.getcontext().prec = 3"),
        "28",
    ),
}

DICE = loading("import random, numpy\nprint(random.random(), numpy.random.rand())")
SETS = """
    import random

    def act(view):
        print({"hearts", "clubs", "spades", "diamonds", "joker"})
        return random.choice(list(set(view.legal)))
"""
CHATTY = """
    import sys
    print("out on import")
    print("err on import", file=sys.stderr)

    def act(view):
        print("out", end=" ")
        print("err é", end="", file=sys.stderr)
        return view.legal[0]
"""
TABLES = {
    **{name: [bot] for name, (bot, _) in PRINTS.items()},
    "namesakes": [loading("import h\nprint(h.ME)", {"h.py": f"ME = {n}"}) for n in (1, 2)],
    "dice": [DICE, DICE],
    "sets": [bundle(SETS)],
    "chatty": [bundle(CHATTY)],
    "silent": [bundle(FIRST_LEGAL)],
    "flood": [loading("print('first', '.' * 100_000, 'last')\n1 / 0")],
    "warning": [loading("import warnings\nwarnings.warn('careful')")],
    "broken helper": [loading("import broken", {"broken.py": "\nvalue = (1,\n"})],
    "own action": [
        bundle(
            """
            import numpy
            from engine.games.skyjo import Flip

            def act(view):
                first = view.legal[0]
                return Flip(numpy.int64(first.slot)) if first.kind == "flip" else first
            """
        )
    ],
}


@functools.cache
def outcomes_for(sandboxed):
    return play_tables(TABLES, sandboxed)


@pytest.fixture(params=[True, False], ids=["sandbox", "no sandbox"])
def outcomes(request):
    return outcomes_for(request.param)


@pytest.mark.parametrize("name", PRINTS)
def test_it_prints(outcomes, name):
    assert [entry.text for entry in outcomes[name].consoles[0]] == [f"{PRINTS[name][1]}\n"] * 2


@pytest.mark.parametrize("name", [name for name in TABLES if name != "warning"])  # it has a path
def test_the_sandbox_changes_nothing(name):
    assert outcomes_for(True)[name] == outcomes_for(False)[name]


def test_two_bots_may_give_their_helpers_one_name(outcomes):
    assert [printed(console) for console in outcomes["namesakes"].consoles] == ["1\n1\n", "2\n2\n"]


def test_each_seat_of_each_game_has_its_own_random_numbers(outcomes):
    numbers = "".join(map(printed, outcomes["dice"].consoles)).split()
    assert len(set(numbers)) == len(numbers) == 8


@pytest.mark.parametrize("name", ["chatty", "own action"])
def test_it_plays_as_the_plain_bot_does(outcomes, name):
    assert outcomes[name].records == outcomes["silent"].records


def test_each_print_is_shown_at_its_move(outcomes):
    expected = []
    for game, record in enumerate(outcomes["chatty"].records, start=1):
        referee = Referee(SKYJO, SHORT, 2, deal_seed(SEED, 0))
        on_import = "out on import\nerr on import\n"
        for move, action in enumerate(unpack_moves(SKYJO, record.moves), start=1):
            if referee.state.to_move == record.seat_of(0):
                expected.append((game, move, f"{on_import}out err é"))
                on_import = ""
            referee.apply(action)
    assert [(e.game, e.move, e.text) for e in outcomes["chatty"].consoles[0]] == expected


def test_a_full_console_keeps_its_start_its_end_and_every_traceback(outcomes):
    console = outcomes["flood"].consoles[0]
    text = printed(console)
    assert re.fullmatch(r"first \.+\n\[[\d,]+ bytes left out]\n\.+ last\n", text)
    assert PlayLimits.console_bytes < len(text) < PlayLimits.console_bytes + 50
    assert [fault.line for fault in faults(console)] == [2, 2]


def test_a_warning_quotes_its_line(outcomes):
    quoted = "bot.py:2: UserWarning: careful\n  warnings.warn('careful')\n"
    assert printed(outcomes["warning"].consoles[0]).count(quoted) == 2


def test_a_fault_in_a_helper_names_that_file_and_none_of_ours(outcomes):
    fault, _ = faults(outcomes["broken helper"].consoles[0])
    assert str(fault) == "broken.py, line 2: SyntaxError: '(' was never closed"
    assert re.findall(r'File "(.+)"', fault.traceback) == ["bot.py", "broken.py"]
