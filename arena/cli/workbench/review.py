"""`arena review`."""

import heapq
import json
import shutil
import sys
import tempfile
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.lab._bots import as_typed
from arena.lab._review import Review, checked_effort
from arena.lab._review.findings import Luck, Mistake
from engine.text import one_line, printable

if TYPE_CHECKING:
    from arena.lab._review.reviewer import Reviewer

HABITS_SHOWN = 5  # of each game, with their advice. The rest get one line each

_METHODS = {
    "expert": "The house expert judged each move from what the bot could see.",
    "sampling": "In this game, each move was played out from samples of what "
    "the bot could see. Only differences that are clear of their noise count.",
}


def review(
    log: shared_flags.Log,
    name: Annotated[
        str | None, typer.Option(help="The bot's name in the log, if that cannot be guessed.")
    ] = None,
    seat: Annotated[int | None, typer.Option(min=0, help="Only this seat, from 0.")] = None,
    game: Annotated[int | None, typer.Option(min=1, help="Only this game of the log.")] = None,
    top: Annotated[
        int,
        typer.Option(min=0, metavar="N", help="Moves to show: in all, or with --json, per game."),
    ] = 3,
    effort: Annotated[
        float, typer.Option(metavar="X", help="Multiplies the playouts, in games that are sampled.")
    ] = 1,
    no_luck: Annotated[bool, typer.Option("--no-luck", help="Do not measure the luck.")] = False,
    jobs: shared_flags.Jobs = None,
    as_json: shared_flags.Json = False,
) -> None:
    """Find a bot's costliest moves and habits in a log, and how lucky it was."""
    from arena.lab._review.reviewer import Reviewer  # here, as it loads numpy

    reviewer = Reviewer(
        log,
        None if name is None else as_typed(name),
        top=top,
        game=game,
        seat=seat,
        effort=checked_effort(effort),
        luck=not no_luck,
        jobs=jobs,
    )
    mistakes = chain.from_iterable(_with_progress(reviewer.run()))
    if as_json:
        _print_json(reviewer, mistakes)
        return
    # At least 1, or `nlargest` would not run the review at all.
    costliest = heapq.nlargest(max(top, 1), mistakes, key=lambda mistake: mistake.cost)
    found = Review(**reviewer.summary(), mistakes=costliest)
    print(printable("\n".join(_tell(found))), flush=True)


def _with_progress(games: Iterator[list[Mistake]]) -> Iterator[list[Mistake]]:
    if not sys.stderr.isatty():
        yield from games
        return
    from rich.console import Console  # here, as it is slow to import

    with Console(stderr=True).status("Reviewing") as status:
        for done, mistakes in enumerate(games, start=1):
            status.update(f"Reviewing: {_count(done, 'game')} done")
            yield mistakes


def _print_json(reviewer: "Reviewer", mistakes: Iterable[Mistake]) -> None:
    """The mistakes wait on disk: they may outgrow memory, and a bad log must print nothing."""
    with tempfile.SpooledTemporaryFile(1 << 20, "w+") as waiting:
        for place, mistake in enumerate(mistakes):
            waiting.write(", " * bool(place) + json.dumps(vars(mistake)))
        waiting.seek(0)
        summary = json.dumps(reviewer.summary(), default=asdict)
        sys.stdout.write(summary.removesuffix("}") + ', "mistakes": [')
        shutil.copyfileobj(waiting, sys.stdout)
        print("]}", flush=True)


def _tell(found: Review) -> Iterator[str]:
    from bots.review import in_points

    yield f"{found.name}: {_count(found.games, 'game')}, {_count(found.decisions, 'decision')}."
    for method in dict.fromkeys(found.methods.values()):
        yield _wrapped(_METHODS[method])
    if found.unclear:
        yield f"It cannot tell about {found.unclear:,} of them. A higher --effort may."
    if found.faults:
        yield _wrapped(
            f"It had {_count(found.faults, 'fault')}. A fault loses the game, so mend that first: "
            "arena debug stops at it. The stand-in's moves are not graded."
        )
    if found.mistakes:
        yield "\nCostliest moves"
    for mistake in found.mistakes:
        cost = in_points(mistake.cost)
        yield f"\n  Game {mistake.game}, move {mistake.move}: {cost}, for {mistake.habit}"
        yield from (f"    {line}" for line in mistake.position)
        yield f"    Played: {one_line(mistake.played_label)}"
        yield f"    Better: {one_line(mistake.better_label)}"
        yield f"    {mistake.debug}"
    if found.decisions and not found.habits:
        yield "\nNo move was clearly a mistake."
    for game in found.methods:
        yield from _tell_habits(found, game)
    yield "\nLuck\n"
    yield _wrapped(_tell_luck(found.luck), "  ")


def _tell_habits(found: Review, game: str) -> Iterator[str]:
    from bots.review import describe_habit, in_points

    for place, habit in enumerate(habit for habit in found.habits if habit.of == game):
        if not place:
            yield f"\nHabits{f' in {game}' * (len(found.methods) > 1)}, the costliest first"
        line = describe_habit(habit.name, habit.times, habit.each)
        yield "\n" * (place <= HABITS_SHOWN) + f"  {line} ({in_points(habit.per_game)} a game)"
        if place < HABITS_SHOWN:
            yield _wrapped(habit.advice, "    ")
            yield f"    {habit.debug}"


def _tell_luck(luck: Luck | None) -> str:
    if luck is None:
        return "Not measured: the game has no estimate of luck, or --no-luck was given."
    earned = min(max(luck.adjusted_wins, 0), luck.games)  # a short log's can lie outside
    effect = "gave it" if earned <= luck.wins else "cost it"
    return (
        f"It won {round(luck.wins, 1):,g} of {_count(luck.games, 'game')}. The cards {effect} "
        f"{abs(earned - luck.wins):,.1f} wins: with even luck it would have about {earned:,.1f}."
    )


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 100, initial_indent=indent, subsequent_indent=indent)
