"""A round's points, put down to the moves that brought them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.game import Event
from engine.kit import _events as ev
from engine.kit._sentences import Sentences, capital
from engine.picture import Part

_MOST_PARTS = 6


class _Change(NamedTuple):
    """One change of the totals."""

    events: list[Event]  # that led to it, from the last decision on
    points: list[int]  # by seat
    is_count: bool  # several seats are scored as the round ends, so its last move is no reason


class Scores(Sentences):
    """Each view here is of a round's end, and its `events` are those of the whole round."""

    def ending(self, options: Any) -> str:
        """When the game ends, as a sentence."""
        return ""

    def round_points(self, view: Any) -> list[int]:
        """By seat, what the round added to its total."""
        return [now - then for now, then in zip(view.totals, _opening_totals(view), strict=True)]

    def explain(self, view: Any, seat: int, names: Sequence[str]) -> Sequence[Part]:
        """What the seat's points in this round are for, as pairs of a few words and points."""
        points, times = Counter[str](), Counter[str]()
        for change in _changes_of_totals(view):
            if change.points[seat]:
                reason = self._reason(change, seat, names).removeprefix(f"{names[seat]} ")
                reason = capital(reason).rstrip(".!")
                points[reason] += change.points[seat]
                times[reason] += 1
        parts = [(text + f" ({n} times)" * (n > 1), points[text]) for text, n in times.items()]
        if len(parts) <= _MOST_PARTS:
            return parts
        parts.sort(key=lambda part: -abs(part[1]))
        kept, rest = parts[: _MOST_PARTS - 1], parts[_MOST_PARTS - 1 :]
        return [*kept, (f"{len(rest)} smaller scores", sum(each for _, each in rest))]

    def sum_up(self, view: Any, names: Sequence[str]) -> str:
        """A sentence or two about the whole round."""
        counts = [each.events for each in _changes_of_totals(view) if each.is_count]
        said = [event for events in counts[-1:] for event in events if isinstance(event, ev.Said)]
        return " ".join(self.describe(event, names) for event in said[-2:])

    def _reason(self, change: _Change, seat: int, names: Sequence[str]) -> str:
        """The sentence that best tells why the seat's total changed."""
        said = [event for event in reversed(change.events) if isinstance(event, ev.Said)]
        number = re.compile(rf"(?<!<seat )\b{abs(change.points[seat])}\b")
        likely: list[Event] = [
            e for e in said if f"<seat {seat}>" in e.text and number.search(e.text)
        ]
        if not change.is_count:
            likely += [*said, *(e for e in change.events if isinstance(e, ev.Chose))]
        sentences = (self.describe(event, names) for event in likely)
        return next(filter(None, sentences), "Counted at the end" if change.is_count else "In play")


def _opening_totals(view: Any) -> Any:
    opening = next(event for event in view.events if isinstance(event, ev.RoundStarted))
    return dict(opening.variables)["totals"]


def _changes_of_totals(view: Any) -> Iterator[_Change]:
    asked = [place for place, event in enumerate(view.events) if isinstance(event, ev.Asked)]
    totals, last_asked, move = _opening_totals(view), max(asked, default=0), list[Event]()
    for place, event in enumerate(view.events):
        if isinstance(event, ev.Changed) and event.name == "totals":
            after: Any = event.value
            points = [now - then for now, then in zip(after, totals, strict=True)]
            yield _Change(move.copy(), points, place > last_asked and sum(map(bool, points)) > 1)
            totals = after
        elif isinstance(event, ev.Asked):
            move.clear()
        else:
            move.append(event)
