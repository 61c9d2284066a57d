"""Tells whether edited code still plays the same game.

A new comment, sentence or picture changes no play. So the test is play itself: stored games must
replay to their results, and seeded games must go as they went when they were first sampled.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from engine.chance import Label, SeededChance, T, pick
from engine.errors import GameError, InputError
from engine.game import Game, State, View
from engine.options import Option, Options
from engine.play.match import deal_seed
from engine.play.record import GameRecord, unpack_moves
from engine.play.referee import final_ranks
from engine.play.rules_guard import watched

NOT_AS_STORED = (
    "This game no longer replays to the result that was stored, so it is not shown. Its rules have "
    "been edited since, or they take chance from outside the seed."
)

_MOVES_A_TABLE, _MOVES_A_VARIANT = 1500, 300
_NOT_RULES = ("_history", "events", "options", "time_left")  # of a view. Events may hold wording
_PLAY = "the play"  # no attribute of a view can have this name


class Sample(msgspec.Struct):
    """How seeded games went at one table. It is stored, so add fields only with defaults."""

    seats: int
    options: Options  # those that are not the defaults
    defaults: Options
    moves: int
    digests: dict[str, str]  # of the play, and of each attribute of the views


def take_samples(game: Game) -> list[Sample]:
    """Plays the smallest and largest tables, and a variant for each option."""
    tables: list[tuple[int, Options, int]]
    tables = [(seats, {}, _MOVES_A_TABLE) for seats in sorted({game.seats[0], game.seats[-1]})]
    tables += [(game.seats[0], _variant(option), _MOVES_A_VARIANT) for option in game.options]
    samples = []
    with suppress(GameError):  # then mending that failure will not count as a change
        for seats, options, moves in tables:
            digests = _digests(game, seats, options, moves)
            samples.append(Sample(seats, options, game.resolve_options({}), moves, digests))
    return samples


def change_since(game: Game, samples: Sequence[Sample]) -> str:
    """How the game now plays otherwise than it did in the samples, or an empty string.

    A further option, table size or attribute of the view is no change.
    """
    defaults = game.resolve_options({})
    for sample in samples:
        for name, value in sample.defaults.items():
            if defaults.get(name) != value:
                return f"the option {name} has gone, or has another default"
        try:
            game.check_seats(sample.seats)
            now = _digests(game, sample.seats, sample.options, sample.moves)
        except (GameError, InputError) as error:
            return f"a table that it could play now fails ({error})"
        if now[_PLAY] != sample.digests[_PLAY]:
            return "the same seeds now give other cards, choices or scores"
        for name, digest in sample.digests.items():
            if now.get(name) != digest:
                return f"a seat now sees something else in view.{name}"
    return ""


def ends_as_stored(state: State[View], record: GameRecord) -> bool:
    """Whether a game that has been replayed came to the result that was stored."""
    faulted = [seat for _, seat, _ in record.faults]
    ending = state.to_move, tuple(state.scores()), final_ranks(state, faulted)
    return ending == (None, record.scores, record.ranks)


def replays_alike(game: Game, options: Mapping[str, object], seed: str, record: GameRecord) -> bool:
    """Whether a stored game's moves are legal, and lead to its result."""
    with suppress(Exception):  # of whatever kind the rules raise
        chance = SeededChance(deal_seed(seed, record.deal))
        state = game.start(len(record.positions), game.resolve_options(options), chance)
        for action in unpack_moves(game, record.moves):
            state.apply(action)
        return ends_as_stored(state, record)
    return False


def _variant(option: Option) -> Options:
    if option.is_switch:
        return {option.name: not option.default}
    near = option.choices or (option.default - 1, option.default + 1)
    others = [n for n in near if n != option.default and option.least <= n <= option.greatest]
    return {option.name: others[0]} if others else {}


def _digests(game: Game, seats: int, options: Options, moves: int) -> dict[str, str]:
    hashes = defaultdict[str, Any](hashlib.sha256)
    resolved, number = game.resolve_options(options), 0
    while moves > 0:
        with watched(game):
            for name, value in _happenings(game, seats, resolved, f"sample {number}", moves):
                moves -= name == _PLAY
                hashes[name].update(_as_bytes(value))
        number += 1
    return {name: each.hexdigest()[:16] for name, each in hashes.items()}


def _happenings(
    game: Game, seats: int, options: Options, seed: str, most_moves: int
) -> Iterator[tuple[str, object]]:
    """Plays one game at random, and yields each decision and each view, under a name."""
    chance = _NotedChance(seed)
    state = game.start(seats, options, chance)
    for move in range(most_moves):
        if (seat := state.to_move) is None:
            break
        legal, view = state.legal(), state.view(seat)
        yield _PLAY, (chance.shuffles, seat, [(game.action_codes[a], a) for a in legal])
        for name in view.__struct_fields__:
            if name not in _NOT_RULES:
                yield name, getattr(view, name)
        chance.shuffles.clear()
        state.apply(legal[pick(len(legal), seed, "move", move)])
    yield _PLAY, (state.to_move, state.scores(), state.ranks())


def _as_bytes(value: object) -> bytes:
    """The same in every process, which `repr` is not for a set or a plain object."""
    try:
        return msgspec.msgpack.encode(value, order="deterministic")
    except TypeError:  # such as a dict whose keys cannot be sorted
        try:
            return msgspec.msgpack.encode(value)
        except TypeError:
            return type(value).__name__.encode()


class _NotedChance(SeededChance):
    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self.shuffles: list[object] = []

    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        shuffled = super().shuffle(cards, *label)
        self.shuffles.append(tuple(shuffled))
        return shuffled
