"""`arena compare`."""

from typing import Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.cli.workbench.output import Report
from arena.lab._arguments import seats_or_fewest
from arena.lab._compare import (
    DEFAULT_DEALS,
    bots_to_compare,
    check_margin,
    run_comparison,
)
from arena.lab._series import Series
from engine.limits import PlayLimits
from engine.stats.lead import Lead
from engine.stats.sprt import DEFAULT_MARGIN, Comparison
from engine.versus import NEW, OLD

_DEALS_PER_CAPTION = 20


def compare(
    game: shared_flags.GameName,
    new: Annotated[str, shared_flags.bot_argument("NEW", "The changed bot")],
    old: Annotated[str, shared_flags.bot_argument("OLD", "The bot to beat")],
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT",
            help="Play each of the two against this field instead. Give it once for each bot.",
            autocompletion=shared_flags.complete_bot,
        ),
    ] = None,
    seats: shared_flags.Seats = None,
    margin: Annotated[
        float, typer.Option(metavar="ELO", help="The least difference that matters to you.")
    ] = DEFAULT_MARGIN,
    deals: Annotated[int, typer.Option(min=1, help="Give up after this many.")] = DEFAULT_DEALS,
    seed: shared_flags.Seed = None,
    option: shared_flags.RuleOptions = None,
    time: shared_flags.Time = PlayLimits.cpu_seconds,
    jobs: shared_flags.Jobs = None,
    log: shared_flags.LogFile = None,
    as_json: shared_flags.Json = False,
    no_luck: shared_flags.NoLuck = False,
    no_sandbox: shared_flags.NoSandbox = False,
) -> None:
    """Play until the evidence says whether NEW is better than OLD."""
    check_margin("--margin", margin)
    seats = seats_or_fewest(game, seats)
    bots = bots_to_compare(game, new, old, against or [], seats)
    series = shared_flags.start_series(game, bots, seats, option, time, no_sandbox, seed, jobs)
    report = Report(series)

    def show_estimate(so_far: Comparison) -> None:
        # Not after every deal: an interval takes as long to work out as a short game to play.
        if so_far.deals < _DEALS_PER_CAPTION or so_far.deals % _DEALS_PER_CAPTION == 0:
            report.set_caption(f"{series.games:,} games: {Lead.of(so_far)}")

    with report.following(log):
        comparison = run_comparison(series, margin, deals, show_estimate, luck=not no_luck)
    if as_json:
        elo, low, high = comparison.elo()
        verdict, adjusted = comparison.verdict, comparison.adjusted
        report.print_json(verdict=verdict, elo=elo, low=low, high=high, adjusted=adjusted)
    else:
        report.print_heading()
        _print_answer(series, comparison, margin)


def _print_answer(series: Series, comparison: Comparison, margin: float) -> None:
    new, old = series.bots[NEW].given, series.bots[OLD].given
    lead = Lead.of(comparison)
    sentences = {
        "better": f"{new} is better than {old}.",
        "worse": f"{new} is worse than {old}.",
        "same": f"{new} is about the same as {old}: {lead.how_close(margin)}.",
        "undecided": f"It is too early to say whether {new} is better than {old}. Raise --deals.",
    }
    figures = f"with luck taken out, {lead}." if comparison.adjusted else f"{lead}."
    print(sentences[comparison.verdict], figures[0].upper() + figures[1:], sep="\n")
    for bot, tally in zip(series.bots, series.tallies, strict=True):
        if tally.faults:
            print(f"{bot.given} had a fault in {tally.faults:,} games, and came last in each.")
