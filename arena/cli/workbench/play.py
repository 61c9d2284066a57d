"""`arena play`."""

from typing import Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.cli.workbench.output import Report, print_table
from arena.lab._arguments import seats_or_fewest
from arena.lab._play import play_for_shares
from arena.lab._shares import Share, Shares
from bots import yardstick
from engine.errors import InputError
from engine.limits import PlayLimits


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
    no_luck: shared_flags.NoLuck = False,
    no_sandbox: shared_flags.NoSandbox = False,
) -> None:
    """Play some deals at one table."""
    seats = len(bots)
    if seats == 1:
        raise InputError(
            f"A table has at least {seats_or_fewest(game, None)} seats. "
            f"Add an opponent, such as house:{yardstick(game)}."
        )
    series = shared_flags.start_series(game, bots, seats, option, time, no_sandbox, seed, jobs)
    report = Report(series, show_prints=True)
    with report.following(log):
        shares = play_for_shares(series, deals, luck=not no_luck)
    if as_json:
        report.print_json([_fields(shares, bot) for bot in range(seats)])
        return
    report.print_heading()
    rows = (
        [
            bot.given,
            f"{tally.wins:,.1f}",
            *_cells(shares.plain(place)),
            *_cells(shares.adjusted(place)),
            f"{tally.mean_score:.1f}",
            f"{tally.faults:,}",
        ]
        for place, (bot, tally) in enumerate(zip(series.bots, series.tallies, strict=True))
    )
    adjusted = ["Without luck", "95% interval"] * shares.has_luck
    print_table(["Bot", "Wins", "Share", "95% interval", *adjusted, "Mean score", "Faults"], rows)


def _fields(shares: Shares, bot: int) -> dict[str, object]:
    _, low, high = shares.plain(bot)
    fields: dict[str, object] = {"share_low": low, "share_high": high}
    if adjusted := shares.adjusted(bot):
        fields |= {f"adjusted_{name}": value for name, value in adjusted._asdict().items()}
    return fields


def _cells(figures: Share | None) -> list[str]:
    if figures is None:
        return []
    share, low, high = (min(max(figure, 0), 1) for figure in figures)
    return [f"{share:.1%}", f"{low:.1%}-{high:.1%}"]
