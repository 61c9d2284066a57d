"""Reviews one bot's moves in a log. `bots.review` does the grading."""

import os
from dataclasses import dataclass, field
from typing import Any

from arena.lab._arguments import path_of_log, whole_number
from arena.lab._review.findings import Habit, Luck, Mistake
from engine.errors import InputError

MOST_EFFORT = 100


@dataclass(frozen=True)
class Review:
    """What `arena review --json` prints."""

    name: str
    games: int
    decisions: int  # moves with a real choice
    unclear: int  # those of them about which it cannot tell
    faults: int
    methods: dict[str, str]  # by game: "expert" or "sampling"
    luck: Luck | None  # None if no game has an estimate of it
    habits: list[Habit]  # the costliest in all comes first
    mistakes: list[Mistake] = field(repr=False)  # by game, and in each the costliest first


def review(
    log: str | os.PathLike[str],
    name: str | None = None,
    *,
    top: int = 3,
    game: int | None = None,
    seat: int | None = None,
    effort: float = 1,
    luck: bool = True,
    jobs: int | None = None,
) -> Review:
    """Grades a bot's moves in a log by what it could see, and keeps each game's `top` costliest."""
    from arena.lab._review.reviewer import Reviewer  # here, as it loads numpy

    if not isinstance(name, str | None):
        raise InputError(f"name must be a bot's name in the log, not {name!r:.40}.")
    reviewer = Reviewer(
        path_of_log(log),
        name,
        top=_at_least(0, "top", top),
        game=None if game is None else _at_least(1, "game", game),
        seat=None if seat is None else _at_least(0, "seat", seat),
        effort=checked_effort(effort),
        luck=luck,
        jobs=None if jobs is None else _at_least(1, "jobs", jobs),
    )
    mistakes = [mistake for costliest in reviewer.run() for mistake in costliest]
    return Review(**reviewer.summary(), mistakes=mistakes)


def checked_effort(effort: Any) -> float:
    if not (isinstance(effort, int | float) and 0 < effort <= MOST_EFFORT):
        raise InputError(f"effort must be above 0 and at most {MOST_EFFORT}, not {effort!r:.40}.")
    return float(effort)


def _at_least(least: int, name: str, given: Any) -> int:
    if (number := whole_number(name, given)) < least:
        raise InputError(f"{name} must be at least {least}, not {number}.")
    return number
