import argparse
import ast
import asyncio.taskgroups
import dataclasses
import inspect
import re
from pathlib import Path

import pytest

import bots
from engine import fingerprint as module
from engine.bundle import Bundle
from engine.fingerprint import fingerprint, neutral_form

HOUSE = Path(bots.__file__).parent
BOT = '''\
"""Plays low cards."""
import random
from tools import weigh

LIMIT = 3

class Memory:
    def __init__(self, hand):
        self.hand = hand

    def best(self, scale=1.5):
        return max(self.hand, key=lambda card: weigh(card) * scale)

def act(view):
    memory = Memory(hand=view.hand)
    print(f"{memory.best(scale=2)!r:>5} of {view.table[0]}", 'it\\'s')
    return random.choice([move for move in view.legal if weigh(move) < LIMIT])
'''
TOOLS = "def weigh(card):\n    return len(card)\n"
FILES = {"bot.py": BOT, "tools.py": TOOLS, "weights.txt": "1 2 3"}


def of_files(files: dict[str, str], entry: str = "bot.py") -> str:
    return fingerprint(Bundle(entry, {path: text.encode() for path, text in files.items()}))


def of(source: str) -> str:
    return neutral_form({"bot.py": source}, "bot.py")


def renamed(source: str, names: str) -> str:
    for name in names.split():
        source, count = re.subn(rf"(?<!view\.)\b{name}\b", f"my_{name[::-1]}", source)
        assert count
    return source


def test_the_value_never_changes_because_it_is_stored():
    bundle = Bundle("bot.py", {path: text.encode() for path, text in FILES.items()})
    assert fingerprint(bundle) == "578e09128e54a0531ebed3325af5a5cc"
    assert fingerprint(bundle, is_trusted=True) == fingerprint(bundle)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("x = 1", "# note\n\nx=1  # it's one\n\n"),
        ("def f():\n    return 1", 'def f():\n\t"""Why."""\n\treturn 1'),
        ("class A:\n    pass", 'class A:\n    """Why."""'),
        ("if a:\n    b()\n    c()", "if a: b(); c()"),
        ("x = a + b", "x = a + \\\n  b"),
        ("x = a + b", "x = (\n    a\n    + b\n)"),
        ("while a and b: c()", "while (\n    a\n    and b\n):\n    c()"),
        ("with a as b, c: b", "with (\n    a as b,\n    c,\n):\n    b"),
        ("f([1], (2, 3))", "f(\n    [1,],\n    (2, 3,),\n)"),
        ("x = 'it\\'s'", 'x = "it\'s"'),
        ("x = 'a\\nb'", 'x = """a\nb"""'),
        ("x = 'ab'", "x = ('a'\n  u'b')"),
        ("x = r'\\d'", "x = '\\\\d'"),
        ("x = 1_000, .50, 0XFF", "x = 1000, 0.5, 0xff"),
        ("a = 1; f(f'{a + 1:a}')", 'b = 1; f(F"{b+1:a}")'),
        ("f(f\"{d['k']}\")", "f(f'{d[\"k\"]}')"),
        ("def f(a, b=1): c = a", "def f(a: dict[int, str], b: int = 1) -> None: c: int = a"),
        ("import numpy\nnumpy.ones(1)", "import numpy as np\nnp.ones(1)"),
        ("import math, os\nmath.pi", "from math import pi\npi"),
        ("def f(a): return a\ndef g(a): return a", "def f(b): return b\ndef g(c): return c"),
        ("def f(max): return max\nmax(1, 2)", "def f(top): return top\nmax(1, 2)"),
        ("key = 1; min(x, key=key)", "by = 1; min(x, key=by)"),
        ("def f():\n global a\n a = 1\nprint(a)", "def f():\n global b\n b = 1\nprint(b)"),
        ("with f() as a: (b := a)", "with f() as c: (d := c)"),
        ("match x:\n case A(a) if a: a", "match x:\n case A(b) if b: b"),
        ("class A:\n a: int\nA(a=1).a", "class B:\n b: int\nB(b=1).b"),
        ("try: f()\nexcept E as a: g(a)", "try: f()\nexcept E as b: g(b)"),
        ("größe = 1; f(größe)", "size = 1; f(size)"),
    ],
)
def test_the_same_code_written_another_way_matches(one, other):
    assert of(one) == of(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("x = 1", "x = 2"),
        ("x = 0", "x = ''"),
        ("x[1:]", "x[:1]"),
        ("x = 10", "x = 100"),
        ("x = 1.0e10", "x = 1.0e1"),
        ("x = a < b", "x = a <= b"),
        ("x = '# a'", "x = '# b'"),
        ("x = 'a b'", "x = 'a  b'"),
        ("x = 'a'", "x = b'a'"),
        ("x = '\\n'", "x = r'\\n'"),
        ("x = f'{a}'", "x = '{a}'"),
        ("x = f'{a:.1f}'", "x = f'{a:.2f}'"),
        ("x = (1,)", "x = (1)"),
        ("x = (a + b) * (c)", "x = a + b * c"),
        ("x = min(y)", "x = max(y)"),
        ("d[min(y)] = d[len] = 1", "d[min(y)] = d[abs] = 1"),
        ("x.sort(key=y)", "x.sort(reverse=y)"),
        ("if a:\n b()\n c()", "if a:\n b()\nc()"),
        ("def f(a, b): return a - b", "def f(a, b): return b - a"),
        ("def f(a=lambda: 1): a", "def f(a=lambda: 2): a"),
        ("def f(a, b): a\nf(a=1, b=2)", "def f(a, b): a\nf(b=1, a=2)"),
        ("def act(v): return v.hand", "def act(v): return v.table"),
        ("def act(v): m.hand = v.hand", "def act(v): m.table = v.table"),
        ("def act(v): 1\ndef b(v): 2", "def b(v): 1\ndef act(v): 2"),
        ("class A:\n def __lt__(a, b): 1", "class A:\n def __gt__(a, b): 1"),
        ("from math import ceil as f\nf(1)", "from math import floor as f\nf(1)"),
        ("from math import *", "from cmath import *"),
    ],
)
def test_other_code_differs(one, other):
    assert of(one) != of(other)


def test_renamed_variables_classes_and_files_match():
    files = {
        "main.py": renamed(BOT, "tools weigh LIMIT Memory self hand best scale card move view"),
        "my_sloot.py": renamed(TOOLS, "weigh card"),
        "weights.txt": "1 2 3",
    }
    assert of_files(files, "main.py") == of_files(FILES)


@pytest.mark.parametrize(
    "change", [{"weights.txt": "1 2 4"}, {"more.txt": ""}, {"tools.py": TOOLS + "x = 1"}]
)
def test_every_file_counts(change):
    assert of_files(FILES | change) != of_files(FILES)


@pytest.mark.parametrize("source", ["from {} import act", "import {} as m\nact = m.act"])
def test_it_counts_which_helper_is_imported(source):
    def playing(name, a="a.py", b="b.py"):
        return of_files({"bot.py": source.format(name), a: "act = 1", b: "act = 2"})

    assert playing("a") != playing("b")
    assert playing("a") == playing("z", a="z.py")


@pytest.mark.parametrize(
    ("game", "names"),
    [
        ("skyjo", "slot card place worth face_down saving Grid LOW others gaps view"),
        ("expoker", "action card table_card hand merit value target other view"),
    ],
)
def test_a_house_bot_matches_its_renamed_copy(game, names):
    source = (HOUSE / game / "steady.py").read_text()
    assert of(renamed(source, names)) == of(source)
    assert of((HOUSE / game / "random.py").read_text()) != of(source)


def test_a_file_beyond_the_size_limit_counts_byte_for_byte(monkeypatch):
    monkeypatch.setattr(module, "MOST_SOURCE_BYTES", 100)
    table = "T = [" + "1, " * 100
    files = {"bot.py": "x = 1", "table.py": table + "2]"}
    assert of_files(files) == of_files(files | {"bot.py": "y = 1  # renamed"})
    assert of_files(files) != of_files(files | {"table.py": table + "3]"})
    assert of_files(files) != of_files(files | {"table.py": table + "2]  # a note"})


def test_a_broken_file_counts_byte_for_byte_and_disguises_no_other():
    files = {"bot.py": "x = 1", "old.py": "def broken(:"}
    assert of_files(files) == of_files(files | {"bot.py": "y = 1"})
    assert of_files(files) != of_files(files | {"old.py": "def other(:"})


def test_a_long_chain_of_conditions_is_parsed():
    source = "if x == 0: f()\n" + "elif x == 1: f()\n" * 500
    assert of_files({"bot.py": source}) == of_files({"bot.py": f"# a note\n{source}"})


@pytest.mark.parametrize(
    ("source", "limits"),
    [
        pytest.param("x = " + "-" * 100_000 + "1", {}, id="deep for the parser"),
        pytest.param("x = 1" + "+1" * 100_000, {}, id="a deep tree"),
        pytest.param("x = [" + "1," * 100_000 + "]", {"MOST_MEMORY_BYTES": 2**26}, id="memory"),
        pytest.param(
            "a" + ".b" * 2000,
            {"MOST_CPU_SECONDS": 1},
            id="time",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_code_that_is_too_much_to_parse_counts_byte_for_byte(source, limits, monkeypatch):
    for name, value in limits.items():
        monkeypatch.setattr(module, name, value)
    bundle = Bundle("bot.py", {"bot.py": source.encode()})
    assert fingerprint(bundle) == bundle.digest[:32]


@pytest.mark.parametrize("content", [b"", b"\xff\0", b"{ class a b c", b"x = '\\ud800'"])
def test_anything_has_a_fingerprint(content):
    assert re.fullmatch("[0-9a-f]{32}", fingerprint(Bundle("bot.py", {"bot.py": content})))


@pytest.mark.parametrize("library", [argparse, asyncio.taskgroups, dataclasses, module])
def test_real_code_matches_itself_as_python_rewrites_it(library):
    source = inspect.getsource(library)
    assert of(ast.unparse(ast.parse(source))) == of(source) != of(f"{source}\nf()")
