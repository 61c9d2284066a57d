"""`arena play`."""

from typing import Annotated

import typer

from arena.cli.workbench import flags
from arena.cli.workbench.session import Session, Table
from arena.cli.workbench.tables import print_table
from bots import YARDSTICK
from engine.errors import InputError
from engine.limits import PlayLimits
from engine.play.tally import Tally
from engine.stats.share import share_interval


def play(
    game: flags.GameName,
    bots: Annotated[list[str], flags.bot_argument("BOT...", "One per seat")],
    deals: Annotated[int, typer.Option(min=1, help="Each is played once per seat.")] = 1,
    seed: flags.Seed = None,
    option: flags.RuleOptions = None,
    time: flags.Time = PlayLimits.cpu_seconds,
    jobs: flags.Jobs = None,
    log: flags.LogFile = None,
    as_json: flags.Json = False,
    no_sandbox: flags.NoSandbox = False,
) -> None:
    """Play some deals at one table."""
    seats = len(bots)
    if seats == 1:
        raise InputError(
            f"A table has at least 2 seats. Add an opponent, such as house:{YARDSTICK}."
        )
    session = Session(game, bots, seats, seed, option, time, jobs, log, no_sandbox)
    tables = (Table(range(seats), session.seed, part) for part in session.split(deals))
    shares: list[list[float]] = [[] for _ in bots]  # by bot, then by deal
    for _, records in session.play(tables, count=deals, games=deals * seats, show_prints=True):
        for first in range(0, len(records), seats):
            for position, own in enumerate(shares):
                own.append(Tally.of(records[first : first + seats], position).wins / seats)
    intervals = [share_interval(own) for own in shares]
    if as_json:
        session.print_json([{"share_low": low, "share_high": high} for low, high in intervals])
        return
    session.print_heading()
    rows = (
        [
            bot.given,
            f"{t.wins:,.1f}",
            f"{t.wins / t.games:.1%}",
            f"{low:.1%}-{high:.1%}",
            f"{t.mean_score:.1f}",
            f"{t.faults:,}",
        ]
        for bot, t, (low, high) in zip(session.bots, session.tallies, intervals, strict=True)
    )
    print_table(["Bot", "Wins", "Share", "95% interval", "Mean score", "Faults"], rows)
