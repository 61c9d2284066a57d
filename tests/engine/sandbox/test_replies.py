"""Whatever a bot sends back, the referee gets a legal action or a fault that is safe to show."""

import json
from contextlib import closing

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.bundle import Bundle
from engine.games import GAMES
from engine.limits import PlayLimits
from engine.play.console import Console
from engine.play.fault import CAUSE_LENGTH, REASONS, TRACEBACK_LENGTH, FaultError
from engine.play.referee import Referee
from engine.sandbox import wire
from engine.sandbox.watchdog import read_fault
from engine.text import printable

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)

texts = st.text(st.sampled_from("a\0\x1b\n\u202eé"), max_size=20) | st.builds(lambda: "\x1b" * 9000)
values = st.none() | st.booleans() | st.integers() | st.floats() | texts | st.lists(texts)
plausible = st.fixed_dictionaries(
    {"reason": st.sampled_from(REASONS), "cause": texts},
    optional={"file": texts, "line": st.integers(), "traceback": texts},
)
mistyped = st.dictionaries(st.sampled_from(["reason", "cause", "file", "line", "other"]), values)
reports = (
    (plausible | mistyped).map(lambda fields: json.dumps(fields).encode())
    | st.binary(max_size=40)
    | st.builds(lambda: b'{"x":' + b"[" * 30_000)
    | st.just(b'{"reason":"time","cause":"\\ud800"}')
)
replies = (
    st.binary(max_size=12)
    | st.builds(wire.REPLY.pack, st.integers(0, 5), st.integers(0, 65535))
    | reports.filter(lambda report: len(report) < 60_000).map(
        lambda report: wire.REPLY.pack(wire.FAILED, len(report)) + report
    )
)

RAW = f"""
import os

def act(view):
    os.write({wire.REPLIES_FD}, open("reply", "rb").read())
    os._exit(0)
""".encode()


def assert_safe(fault):
    assert fault.reason in REASONS
    assert len(fault.cause) <= CAUSE_LENGTH
    assert len(fault.traceback) <= TRACEBACK_LENGTH
    assert fault.line is None or 0 < fault.line < 2**31
    shown = f"{fault}{fault.traceback}"
    assert printable(shown) == shown


@SEEDED
@given(reports)
def test_any_report_becomes_a_safe_fault(report):
    assert_safe(read_fault(report))


@pytest.mark.slow
@SEEDED
@given(reply=replies)
@example(reply=wire.REPLY.pack(wire.CHOSE, 4))  # one past the last of the four suits
def test_any_bytes_on_the_pipe_are_a_legal_action_or_the_bots_own_fault(sandbox, reply):
    game = GAMES["expoker"]
    referee = Referee(game, game.resolve_options({}), 2, "seed")
    bundle, legal = Bundle("bot.py", {"bot.py": RAW, "reply": reply}), referee.state.legal()
    with closing(sandbox.seat(bundle, referee.seating(0), PlayLimits(), Console(0))) as player:
        try:
            assert player.choose(1, referee.state.view(0).events, legal) in legal
        except FaultError as error:
            assert_safe(error.fault)
