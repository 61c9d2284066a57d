"""A game as a run of pictures with a sentence for each, for a browser to play back."""

from collections.abc import Mapping, Sequence

import msgspec

from engine.chance import Chance
from engine.errors import InputError
from engine.game import Action, Event, Game
from engine.log.story import describe_fault
from engine.options import Options
from engine.picture import Area

MOST_MOVES = 12_000


class Frame(msgspec.Struct):
    move: int  # the last one made; 0 for the deal
    round: int
    actor: int | None  # whose move it was
    said: list[str]
    areas: list[int]  # places in the animation's list


class Animation(msgspec.Struct):
    frames: list[Frame]
    areas: list[Area]  # each once, since a move changes few of them


def animate(
    game: Game,
    options: Options,
    chance: Chance,
    names: Sequence[str],
    moves: Sequence[Action],
    *,
    seat: int | None,
    faults: Mapping[int, str],
    first_move: int = 0,
) -> Animation:
    """What `seat` knew, or with None, everything. `faults` gives reasons by move."""
    if len(moves) - first_move > MOST_MOVES:
        raise InputError(f"This game is too long to draw: the limit is {MOST_MOVES:,} moves.")
    state = game.start(len(names), options, chance)
    observer = game.observer(seat or 0, len(names), options)
    frames: list[Frame] = []
    areas: dict[Area, int] = {}

    def show(events: Sequence[Event], move: int, actor: int | None, preface: list[str]) -> None:
        for event in events:
            observer.see(event.seen_by(seat or 0))
        if move >= first_move:
            view = observer.view((), 0, False)
            told = events if seat is None else [event.seen_by(seat) for event in events]
            drawn = game.draw(view, state if seat is None else None, names)
            said = [*preface, *(game.describe(event, names) for event in told)]
            places = [areas.setdefault(area, len(areas)) for area in drawn]
            frames.append(Frame(move, view.round, actor, said, places))

    show(state.events, 0, None, [])
    for move, action in enumerate(moves, start=1):
        actor, before = state.to_move, len(state.events)
        state.apply(action)
        events, preface = state.events[before:], []
        if move in faults:
            preface = [describe_fault(names[actor or 0], faults[move])]
        # A round's end gets a frame of its own, or its cards would be gone before they were seen.
        cut = next(
            (i for i, event in enumerate(events) if event.kind == "round_started"), len(events)
        )
        show(events[:cut], move, actor, preface)
        if events[cut:]:
            show(events[cut:], move, None, [])
    return Animation(frames, list(areas))
