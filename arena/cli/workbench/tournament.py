"""`arena tournament`."""

from collections.abc import Iterable
from dataclasses import asdict
from itertools import zip_longest
from typing import Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.cli.workbench.output import Report, print_table
from arena.lab._arguments import seats_or_fewest
from arena.lab._series import Series
from arena.lab._tournament import DEFAULT_DEALS, Standings, rated_bots, run_round_robin
from engine.errors import InputError
from engine.limits import PlayLimits


def tournament(
    game: shared_flags.GameName,
    bots: Annotated[list[str], shared_flags.bot_argument("BOT...", "The field")],
    seats: shared_flags.Seats = None,
    deals: Annotated[int, typer.Option(min=1, help="At each table.")] = DEFAULT_DEALS,
    seed: shared_flags.Seed = None,
    option: shared_flags.RuleOptions = None,
    time: shared_flags.Time = PlayLimits.cpu_seconds,
    jobs: shared_flags.Jobs = None,
    log: shared_flags.LogFile = None,
    as_json: shared_flags.Json = False,
    no_sandbox: shared_flags.NoSandbox = False,
) -> None:
    """Play a round robin, and rate the bots."""
    seats = seats_or_fewest(game, seats)
    series = shared_flags.start_series(game, bots, seats, option, time, no_sandbox, seed, jobs)
    if len(bots) < seats:
        raise InputError(f"A table of {seats} needs {seats} bots. Add some, or lower --seats.")
    report = Report(series)
    with report.following(log):
        standings = run_round_robin(series, deals)
    if as_json:
        report.print_json([asdict(bot) for bot in rated_bots(series, standings)])
        return
    report.print_heading()
    labels = {bot: f"{rank}. {series.bots[bot].given}" for bot, rank in standings.ranks.items()}
    print_table(
        ["Bot", "Elo", "95% interval", "Games", "Share", "Faults", ""],
        _rating_rows(series, standings, labels),
    )
    print("\nHow often the row finished ahead of the column:")
    print_table(["", *map(str, standings.ranks.values())], _cross_rows(standings, labels))


def _rating_rows(
    series: Series, standings: Standings, labels: dict[int, str]
) -> Iterable[list[str]]:
    ratings = standings.ratings
    for row, below in zip_longest(ratings.rows, ratings.rows[1:]):
        tally = series.tallies[row.bot]
        is_close = below is not None and not ratings.told_apart(row.bot, below.bot)
        notes = ["provisional"] * row.provisional + ["too close to the next"] * is_close
        yield [
            labels[row.bot],
            f"{row.elo:.0f}",
            f"{row.low:.0f} to {row.high:.0f}",
            f"{row.games:,}",
            f"{tally.wins / tally.games:.1%}",
            f"{tally.faults:,}",
            ", ".join(notes),
        ]


def _cross_rows(standings: Standings, labels: dict[int, str]) -> Iterable[list[str]]:
    for bot, label in labels.items():
        shares = (standings.shares.get((bot, other)) for other in labels)
        yield [label, *("-" if share is None else f"{share:.0%}" for share in shares)]
