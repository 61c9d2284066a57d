"""`arena play`."""

from typing import Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.cli.workbench.output import Report, print_table
from arena.lab._play import play_for_shares
from bots import yardstick
from engine.errors import InputError
from engine.limits import PlayLimits
from engine.stats.win_share_interval import share_interval


def play(
    game: shared_flags.GameName,
    bots: Annotated[list[str], shared_flags.bot_argument("BOT...", "One per seat")],
    deals: Annotated[int, typer.Option(min=1, help="Each is played once per seat.")] = 1,
    seed: shared_flags.Seed = None,
    option: shared_flags.RuleOptions = None,
    time: shared_flags.Time = PlayLimits.cpu_seconds,
    jobs: shared_flags.Jobs = None,
    log: shared_flags.LogFile = None,
    as_json: shared_flags.Json = False,
    no_sandbox: shared_flags.NoSandbox = False,
) -> None:
    """Play some deals at one table."""
    seats = len(bots)
    if seats == 1:
        raise InputError(
            f"A table has at least 2 seats. Add an opponent, such as house:{yardstick(game)}."
        )
    series = shared_flags.start_series(game, bots, seats, option, time, no_sandbox, seed, jobs)
    report = Report(series, show_prints=True)
    with report.following(log):
        shares = play_for_shares(series, deals)
    intervals = [share_interval(own) for own in shares]
    if as_json:
        report.print_json([{"share_low": low, "share_high": high} for low, high in intervals])
        return
    report.print_heading()
    rows = (
        [
            bot.given,
            f"{t.wins:,.1f}",
            f"{t.wins / t.games:.1%}",
            f"{low:.1%}-{high:.1%}",
            f"{t.mean_score:.1f}",
            f"{t.faults:,}",
        ]
        for bot, t, (low, high) in zip(series.bots, series.tallies, intervals, strict=True)
    )
    print_table(["Bot", "Wins", "Share", "95% interval", "Mean score", "Faults"], rows)
