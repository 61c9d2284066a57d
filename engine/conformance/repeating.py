"""A game is the same when it is played again: here, in another process, and from its log."""

import datetime
import io
import os
import random
import sys
import time
import traceback
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType
from typing import Any

from engine.chance import RecordedChance
from engine.conformance.findings import BrokenRuleError, require, short
from engine.conformance.lines import changes, first_own_line
from engine.conformance.playing import Playout
from engine.game import Game, State
from engine.log.replay import replay_log
from engine.log.write import write_log
from engine.play.record import GameRecord, pack_moves

_ADVICE = "All chance must come from the game's shuffles."
_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_OUTSIDE = {
    **{getattr(time, name + unit): "the clock" for name in _CLOCKS for unit in ("", "_ns")},
    **dict.fromkeys((time.localtime, datetime.datetime.now, datetime.date.today), "the clock"),
    **dict.fromkeys((random.random, random.getrandbits), "the module random"),
    os.urandom: "the system's randomness",
}


@contextmanager
def _refusing_outside_chance(game: Game) -> Iterator[None]:
    """Notices the calls themselves, since two quick games may well read one time off a clock."""
    found: list[tuple[str, str]] = []

    def profile(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and function in _OUTSIDE and not found:
            stack = [(f.f_code.co_filename, number) for f, number in traceback.walk_stack(frame)]
            if not any("importlib" in file for file, _ in stack):  # a library that sets itself up
                found.append((_OUTSIDE[function], first_own_line(game, stack)))

    profiler = sys.getprofile()
    sys.setprofile(profile)
    try:
        yield
    finally:
        sys.setprofile(profiler)
    if found:
        raise BrokenRuleError("repeats", f"The rules use {found[0][0]}. {_ADVICE}", found[0][1])


def check_second_play(played: Playout, closely: set[int]) -> State[Any]:
    """Plays it again and counts its cards. The moves in `closely` are watched call by call."""
    game, chance, played.move = played.game, RecordedChance(played.chance()), 0
    with _refusing_outside_chance(game):
        state = played.start(chance)
    deck, known = Counter(state.all_cards()), 0
    for _, order in chance.shuffles:
        if Counter(order) > deck:  # a shuffle need not be of cards, so only a whole deck counts
            lost = list((Counter(order) - deck).elements())
            raise BrokenRuleError("cards", f"The deal loses {short(lost)}.")
    for move, action in enumerate([None, *played.actions]):
        played.move = move
        if action is not None:
            if action not in state.legal():
                raise _differs(f"{action!r} was legal", "it is not")
            if played.move in closely:
                with _refusing_outside_chance(game):
                    state.apply(action)
            else:
                state.apply(action)
        first, again = played.events_of(played.move), state.events[known:]
        if first != again:
            pairs = zip([*first, "no more"], [*again, "no more"], strict=False)
            one, other = next((a, b) for a, b in pairs if a != b)
            raise _differs(f"there was {short(one)}", f"there is {short(other)}")
        known = len(state.events)
        if Counter(state.all_cards()).items() != deck.items():
            raise _miscounted(played, deck, Counter(state.all_cards()))
    return state


def _differs(first: str, second: str) -> BrokenRuleError:
    return BrokenRuleError(
        "repeats",
        f"The first time {first}, and the second time {second}. {_ADVICE} One game must leave "
        "nothing behind for the next, in a global or a class attribute.",
    )


def _miscounted(played: Playout, deck: Counter[Any], now: Counter[Any]) -> BrokenRuleError:
    action = played.actions[played.move - 1]
    step: Callable[[], None] = partial(played.before(played.move).apply, action)
    counts = changes(played.game, step, lambda state: Counter(state.all_cards()))
    # A card may be out of every place for a moment. The line to blame began the lasting loss.
    right = max((index for index, (count, _) in enumerate(counts) if count == deck), default=0)
    parts = (("loses", deck - now), ("makes", now - deck))
    told = " and ".join(f"{verb} {short(list(cards.elements()))}" for verb, cards in parts if cards)
    line = counts[right + 1][1] if counts[right + 1 :] else ""
    return BrokenRuleError("cards", f"{action!r} {told}.", line)


def digests(played: Playout) -> list[int]:
    """A number for each move, which another process can compare with its own."""
    moves = enumerate([None, *played.actions])
    return [zlib.crc32(repr((action, played.events_of(move))).encode()) for move, action in moves]


def check_digests(played: Playout, elsewhere: list[int]) -> None:
    pairs = zip([*digests(played), None], [*elsewhere, None], strict=False)
    for move, (ours, theirs) in enumerate(pairs):
        played.move = move
        require(
            ours == theirs,
            "repeats",
            "It goes another way in another process. The usual cause is the order of a set, or "
            "hash() or id(), which change from run to run. Use sorted() on the set.",
        )


def check_log(played: Playout, end: State[Any]) -> None:
    game, seats = played.game, tuple(range(end.players))
    record = GameRecord(
        0, 0, seats, pack_moves(game, played.actions), (), end.scores(), end.ranks()
    )
    bots = [{"name": f"Bot{seat}"} for seat in seats]
    log = b"".join(write_log(game, played.options, played.case.seed, bots, [record]))
    (replay,) = replay_log(io.BytesIO(log))
    events = [*replay.opening, *(event for step in replay.steps for event in step.events)]
    require(events == played.events, "replays", "Its log's shuffles and moves give other events.")
