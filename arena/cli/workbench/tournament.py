"""`arena tournament`."""

import math
from collections.abc import Sequence
from typing import Annotated

import typer

from arena.cli.workbench import flags
from arena.cli.workbench.session import Session, Table
from arena.cli.workbench.tables import print_table
from engine.chance import derive
from engine.errors import InputError
from engine.limits import PlayLimits
from engine.play.record import ranks_by_deal
from engine.stats.ranks import shared_ranks
from engine.stats.totals import Totals, head_to_head

_MOST_TABLES = 1000  # past this, only as many are played as it takes for every pair to meet


def tournament(
    game: flags.GameName,
    bots: Annotated[list[str], flags.bot_argument("BOT...", "The field")],
    seats: flags.Seats = 2,
    deals: Annotated[int, typer.Option(min=1, help="At each table.")] = 30,
    seed: flags.Seed = None,
    option: flags.RuleOptions = None,
    time: flags.Time = PlayLimits.cpu_seconds,
    jobs: flags.Jobs = None,
    log: flags.LogFile = None,
    as_json: flags.Json = False,
    no_sandbox: flags.NoSandbox = False,
) -> None:
    """Play a round robin, and rate the bots."""
    from engine.stats import elo, pairing  # here, as they bring in numpy

    session = Session(game, bots, seats, seed, option, time, jobs, log, no_sandbox)
    if len(bots) < seats:
        raise InputError(f"A table of {seats} needs {seats} bots. Add some, or lower --seats.")
    wanted = math.comb(len(bots), seats)
    if wanted > _MOST_TABLES:
        wanted = pairing.tables_to_meet(len(bots), seats)
    tables = (
        Table(table, derive(session.seed, "table", number), part)
        for number, table in enumerate(pairing.schedule(len(bots), seats, wanted))
        for part in session.split(deals)
    )
    played = [
        (table.bots, Totals.from_deals(ranks_by_deal(records, range(seats))))
        for table, records in session.play(
            tables, count=wanted * deals, games=wanted * deals * seats
        )
    ]
    ratings, records = elo.fit(played), head_to_head(played)
    order = [row.bot for row in ratings.rows]
    ranks = dict(zip(order, shared_ranks([row.elo for row in ratings.rows]), strict=True))

    def shares(bot: int, columns: Sequence[int]) -> list[float | None]:
        return [records[bot, other].share if (bot, other) in records else None for other in columns]

    if as_json:
        field = range(len(bots))
        names = ("elo", "low", "high", "games", "provisional")
        rated = [{name: getattr(ratings[bot], name) for name in names} for bot in field]
        session.print_json(
            [{"rank": ranks[bot], **rated[bot], "shares": shares(bot, field)} for bot in field]
        )
        return

    session.print_heading()
    labels, rows = [f"{ranks[bot]}. {session.bots[bot].given}" for bot in order], []
    for label, row, below in zip(labels, ratings.rows, [*order[1:], None], strict=True):
        tally = session.tallies[row.bot]
        is_close = below is not None and not ratings.told_apart(row.bot, below)
        notes = ["provisional"] * row.provisional + ["too close to the next"] * is_close
        figures = [f"{row.elo:.0f}", f"{row.low:.0f} to {row.high:.0f}", f"{row.games:,}"]
        rows.append(
            [
                label,
                *figures,
                f"{tally.wins / tally.games:.1%}",
                f"{tally.faults:,}",
                ", ".join(notes),
            ]
        )
    print_table(["Bot", "Elo", "95% interval", "Games", "Share", "Faults", ""], rows)
    print("\nHow often the row finished ahead of the column:")
    print_table(
        ["", *(str(ranks[bot]) for bot in order)],
        (
            [label, *("-" if share is None else f"{share:.0%}" for share in shares(bot, order))]
            for label, bot in zip(labels, order, strict=True)
        ),
    )
