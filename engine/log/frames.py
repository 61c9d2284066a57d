"""A game as a run of pictures with a sentence for each, for a browser to play back."""

from collections.abc import Sequence

import msgspec

from engine.chance import Chance
from engine.errors import InputError
from engine.game import Event, Game, seen_by
from engine.log.as_text import describe_fault
from engine.options import Options
from engine.picture import Area
from engine.play.replay import StoredMove, replay_moves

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
    moves: Sequence[StoredMove],
    *,
    seat: int | None,
    first_move: int = 0,
) -> Animation:
    """Draws the game from `first_move` on, as `seat` saw it, or with None, with nothing hidden."""
    if len(moves) - first_move > MOST_MOVES:
        raise InputError(f"This game is too long to draw: the limit is {MOST_MOVES:,} moves.")
    state = game.start(len(names), options, chance)
    observer = game.observer(seat or 0, len(names), options)
    frames: list[Frame] = []
    areas: dict[Area, int] = {}

    def show(events: Sequence[Event], move: int, actor: int | None, preface: list[str]) -> None:
        seen = seen_by(seat or 0, events)
        observer.see_all(seen)
        if move >= first_move:
            view = observer.view((), 0, False)
            told = events if seat is None else seen
            drawn = game.draw(view, state if seat is None else None, names)
            said = [*preface, *game.tell(told, names)]
            places = [areas.setdefault(area, len(areas)) for area in drawn]
            frames.append(Frame(move, view.round, actor, said, places))

    show(state.events, 0, None, [])
    for step in replay_moves(state, moves):
        events = step.events
        preface = [describe_fault(names[step.seat], step.fault)] if step.fault else []
        # A round's end gets a frame of its own, or its cards would be gone before they were seen.
        cut = next(
            (i for i, event in enumerate(events) if event.kind == "round_started"), len(events)
        )
        show(events[:cut], step.move, step.seat, preface)
        if events[cut:]:
            show(events[cut:], step.move, None, [])
    return Animation(frames, list(areas))
