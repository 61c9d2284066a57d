"""A bot is compiled once, in a sealed process, and nothing but the speed shows it."""

import marshal

import pytest

from engine.limits import PlayLimits
from engine.runtime.bytecode import compile_bundle
from engine.sandbox.preload import Extras
from tests.engine.sandbox.tables import (
    FIRST_LEGAL,
    PLAIN,
    bundle,
    faults,
    match_of,
    play_one_game,
    printed,
)

WHAT_WAS_COMPILED = """
import sys
compiled = []
sys.addaudithook(lambda event, details: event == "compile" and compiled.append(details[1]))
import helper
print(compiled)
"""


@pytest.fixture
def compiled(monkeypatch):
    """The bundles that were sent to a compiling process."""
    from engine.sandbox import template_pool

    sent, real = [], template_pool.compile_sealed
    monkeypatch.setattr(template_pool, "compile_sealed", lambda *a: sent.append(a[1]) or real(*a))
    return sent


def output(sandbox, bot, **limits):
    return printed(play_one_game(sandbox, bot, **limits).console.entries())


def test_many_games_compile_a_bot_once(own_sandbox, compiled):
    bot = bundle(WHAT_WAS_COMPILED + FIRST_LEGAL, {"helper.py": "x = 1"})
    match = match_of(bot)
    list(match.play(own_sandbox, range(2)))
    assert compiled == [bot, PLAIN]
    assert printed(match.entrants[0].console.entries()) == "[]\n" * 4


def test_bots_that_differ_in_any_file_never_share_bytecode(sandbox):
    for word in ("one", "two", "one"):
        bot = bundle(f"import helper{FIRST_LEGAL}", {"helper.py": f"print({word!r})"})
        assert output(sandbox, bot) == f"{word}\n"


def test_only_so_many_bots_are_remembered(own_sandbox, compiled, monkeypatch):
    monkeypatch.setattr("engine.sandbox.template_pool._KEPT_BOTS", 3)
    first, second, third = (bundle(f"# {number}{FIRST_LEGAL}") for number in range(3))
    for bot in (first, second, third, first):
        play_one_game(own_sandbox, bot)
    assert compiled == [first, PLAIN, second, third, first]


@pytest.mark.parametrize("order", ["for number in {16, 8, 0}", "for number in [*{16, 8, 0}]"])
def test_a_constant_set_keeps_its_order(sandbox, capsys, order):
    source = f"def show():\n    print([number {order}])\nshow()\n"
    exec(source, {})
    expected = capsys.readouterr().out
    exec(marshal.loads(marshal.dumps(compile(source, "", "exec"))), {})
    if capsys.readouterr().out == expected:
        pytest.fail("marshal keeps this order, so the example proves nothing")
    assert output(sandbox, bundle(source + FIRST_LEGAL)) == expected


def test_a_set_that_is_only_searched_does_not_stop_the_compiling():
    assert list(compile_bundle(bundle("print(1 in {16, 8, 0})"), "/bot")) == ["bot.py"]


def test_a_warning_still_reaches_the_console(sandbox):
    assert "SyntaxWarning" in output(sandbox, bundle(f"same = 1 is 1{FIRST_LEGAL}"))


def test_a_broken_file_that_is_never_imported_does_no_harm(sandbox):
    bot = bundle(WHAT_WAS_COMPILED + FIRST_LEGAL, {"helper.py": "", "notes.py": "not python!"})
    assert output(sandbox, bot) == "[]\n"


@pytest.mark.slow
def test_compiling_is_held_to_the_bots_limits_and_the_fault_is_its_own(sandbox):
    bot = bundle("x = [1, 2, print]\n" * 100_000 + FIRST_LEGAL)
    (fault,) = faults(play_one_game(sandbox, bot, cpu_seconds=0.1).console.entries())
    assert fault.reason in ("time", "memory")


def test_bytecode_that_is_too_large_is_not_kept(sandbox, monkeypatch):
    from engine.sandbox import player

    template = sandbox._template(Extras.NONE)
    size = len(player.compile_sealed(template, PLAIN, PlayLimits()))
    assert size > 0
    monkeypatch.setattr(player, "_MOST_BYTECODE", size - 1)
    assert player.compile_sealed(template, PLAIN, PlayLimits()) == b""
