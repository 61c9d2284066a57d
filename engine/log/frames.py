"""A game as a run of pictures with a sentence for each, for a browser to play back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Any

import msgspec

from engine.chance import Chance
from engine.errors import InputError
from engine.game import Event, Game, State, View, seen_by
from engine.log.as_text import describe_fault
from engine.log.results import Result, result_of, totals_in
from engine.log.second_person import YOU, addressed, addressed_area
from engine.options import Options
from engine.picture import Area
from engine.play.replay import StoredMove, replay_moves

MOST_MOVES = 12_000


class Entry(msgspec.Struct):
    """One move or one deal, in words."""

    move: int  # the last one made; 0 for the deal
    round: int
    actor: int | None  # whose move it was
    said: list[str]
    result: Result | None  # if it ends a round that is scored, or the game


class Frame(Entry):
    areas: list[int]  # places in the animation's list
    totals: tuple[int, ...] | None  # by seat, if the game tells them


class Animation(msgspec.Struct):
    frames: list[Frame]
    areas: list[Area]  # each once, since a move changes few of them


@dataclass(frozen=True, slots=True)
class Moment:
    entry: Entry
    view: View  # at a round's end, its `events` are those of the whole round


def animate(
    game: Game,
    options: Options,
    chance: Chance,
    names: Sequence[str],
    moves: Sequence[StoredMove],
    *,
    seat: int | None,
) -> Animation:
    """Draws the whole game as `seat` saw it, or with None, with nothing hidden."""
    _check_length(len(moves))
    state, film = game.start(len(names), options, chance), _Film()
    for moment in moments(game, state, names, moves, seat):
        film.add(moment, game.draw(moment.view, state if seat is None else None, names))
    return Animation(film.frames, list(film.areas))


def tell_player(
    game: Game,
    state: State[Any],
    names: Sequence[str],
    moves: Sequence[StoredMove],
    *,
    seat: int,
    since: int = 0,
    whole_turn: bool = False,
) -> tuple[Animation, list[Entry]]:
    """Plays the moves on a new `state`, and words the game for the person in `seat`, as "you".

    It gives pictures from their last move on, and the entries from move `since` on. With
    `whole_turn`, pictures in the middle of a turn go back to the end of their turn before.
    """
    names, film, history = names_for_player(names, seat), _Film(), []
    recent: list[Moment] = []
    for moment in moments(game, state, names, moves, seat):
        entry = moment.entry
        _address(entry)
        if entry.move >= since:
            history.append(entry)
        if entry.actor != seat:
            if recent and recent[-1].entry.actor == seat:
                del recent[:-1]
        elif whole_turn:
            # A round's scores are left behind, since the person has moved on from them.
            recent = list(takewhile(lambda each: not each.entry.result, reversed(recent)))[::-1]
        else:
            recent.clear()
        recent.append(moment)
    for moment in recent:
        film.add(moment, game.draw(moment.view, None, names))
    return Animation(film.frames, list(map(addressed_area, film.areas))), history


def names_for_player(names: Sequence[str], seat: int) -> list[str]:
    """The names to give a game, so that what it says can be `addressed` to that seat."""
    return [YOU if place == seat else name for place, name in enumerate(names)]


def addressed_animation(animation: Animation) -> Animation:
    """Words an animation that was drawn with `names_for_player` for that person, as "you"."""
    for frame in animation.frames:
        _address(frame)
    return Animation(animation.frames, list(map(addressed_area, animation.areas)))


def moments(
    game: Game,
    state: State[Any],
    names: Sequence[str],
    moves: Iterable[StoredMove],
    seat: int | None,
) -> Iterator[Moment]:
    """Plays the moves on a new `state`, and yields the deal, each move, and each later deal."""
    observer = game.observer(seat or 0, state.players, state.options)
    totals, this_round = game.first_totals(state.players), list[Event]()
    is_first = True
    for piece in _pieces(state, names, moves):
        seen = seen_by(seat or 0, piece.events)
        observer.see_all(seen)
        this_round += seen
        view = observer.view(tuple(this_round) if piece.ends_round else (), 0, False)
        result = None
        if piece.ends_round:
            result = result_of(game, view, totals, names, is_first=is_first)
            is_first = is_first and result is None
            totals, this_round = totals_in(view) or totals, []
        said = [*piece.preface, *game.tell(piece.events if seat is None else seen, names)]
        yield Moment(Entry(piece.move, view.round, piece.actor, said, result), view)


@dataclass(frozen=True, slots=True)
class _Piece:
    """The events of one frame."""

    move: int
    actor: int | None
    preface: list[str]
    events: Sequence[Event]
    ends_round: bool


def _pieces(
    state: State[Any], names: Sequence[str], moves: Iterable[StoredMove]
) -> Iterator[_Piece]:
    """A round's end gets a piece of its own, or its cards would be gone before they were seen."""
    yield _Piece(0, None, [], list(state.events), state.to_move is None)
    for step in replay_moves(state, moves):
        events, actor = step.events, step.seat
        preface = [describe_fault(names[actor], step.fault)] if step.fault else []
        cuts = [place for place, event in enumerate(events) if event.kind == "round_started"]
        first, *later = pairwise([0, *cuts, len(events)])
        is_over = state.to_move is None
        yield _Piece(step.move, actor, preface, events[: first[1]], bool(cuts) or is_over)
        for start, end in later:
            yield _Piece(step.move, None, [], events[start:end], end < len(events) or is_over)


class _Film:
    def __init__(self) -> None:
        self.frames: list[Frame] = []
        self.areas: dict[Area, int] = {}

    def add(self, moment: Moment, drawn: Iterable[Area]) -> None:
        places = [self.areas.setdefault(area, len(self.areas)) for area in drawn]
        entry = moment.entry
        told = entry.move, entry.round, entry.actor, entry.said, entry.result
        self.frames.append(Frame(*told, places, totals_in(moment.view)))


def _address(entry: Entry) -> None:
    entry.said = list(map(addressed, entry.said))
    entry.result = entry.result and _addressed_result(entry.result)


def _addressed_result(result: Result) -> Result:
    rows = [msgspec.structs.replace(row, why=addressed(row.why)) for row in result.rows]
    return msgspec.structs.replace(result, rows=rows, note=addressed(result.note))


def _check_length(moves: int) -> None:
    if moves > MOST_MOVES:
        raise InputError(f"This game is too long to draw: the limit is {MOST_MOVES:,} moves.")
