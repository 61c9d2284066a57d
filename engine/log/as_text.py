"""A replayed game, told for a person."""

from collections.abc import Iterable, Iterator

from engine.log.replay import Replay
from engine.picture import Area, Card
from engine.text import one_line


def tell(replay: Replay) -> Iterator[str]:
    game, names = replay.game, distinct_names(replay.names)
    options = ", ".join(f"{name}={str(value).lower()}" for name, value in replay.options.items())
    yield f"{game.title}: {', '.join(names)}" + f" ({options})" * bool(options)
    for sentence in game.tell(replay.opening, names):
        yield f"      {sentence}"
    for step in replay.steps:
        if step.fault:
            yield f"      {describe_fault(names[step.seat], step.fault)}"
        for index, sentence in enumerate(game.tell(step.events, names)):
            yield f"{'' if index else step.move:>4}  {sentence}"
    for rank, score, name in sorted(zip(replay.ranks, replay.scores, names, strict=True)):
        yield f"Rank {rank}: {name}, with {score}"


def describe_fault(name: str, reason: str) -> str:
    return f"{name} has a fault ({reason}). A stand-in plays on."


def distinct_names(names: list[str]) -> list[str]:
    """The names, safe to print, with the seat added to any that is there twice."""
    return [
        one_line(name if names.count(name) == 1 else f"{name} (seat {seat})")
        for seat, name in enumerate(names)
    ]


def draw_as_text(areas: Iterable[Area]) -> list[str]:
    """A picture of the table as lines: `?` is a face-down card, and `.` a gap in a grid."""
    lines = []
    for area in areas:
        heading = one_line(area.title + f" ({area.note})" * bool(area.note))
        faces = list(map(_face, area.cards))
        if area.columns:
            lines.append(f"{heading}:")
            width = max(map(len, faces), default=0)
            for start in range(0, len(faces), area.columns):
                row = faces[start : start + area.columns]
                slots = f"slots {start}-{start + len(row) - 1}"
                lines.append(f"  {' '.join(face.rjust(max(width, 2)) for face in row)}   {slots}")
        elif shown := [face for face in faces if face != "."]:
            lines.append(f"{heading}: {' '.join(shown)}")
        elif area.note:
            lines.append(heading)
    return lines


def _face(card: Card) -> str:
    return {"down": "?", "gone": "."}.get(card.look) or one_line(card.text)
