"""`arena compare`."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Annotated

import typer

from arena.cli.workbench import flags
from arena.cli.workbench.session import Session, Table
from arena.lab._bots import HOUSE_PREFIX
from bots import YARDSTICK
from engine.chance import SeededChance
from engine.errors import InputError
from engine.limits import PlayLimits
from engine.play.record import GameRecord, ranks_by_deal
from engine.stats.sprt import DEFAULT_MARGIN, Comparison
from engine.stats.totals import Totals

NEW, OLD = 0, 1  # their places among the session's bots; the field comes after

_LEAST_MARGIN, _MOST_MARGIN = 1, 100
_DEALS_PER_CAPTION = 20


def compare(
    game: flags.GameName,
    new: Annotated[str, flags.bot_argument("NEW", "The changed bot")],
    old: Annotated[str, flags.bot_argument("OLD", "The bot to beat")],
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT",
            help="Play each of the two against this field instead. Give it once for each bot.",
            autocompletion=flags.complete_bot,
        ),
    ] = None,
    seats: flags.Seats = 2,
    margin: Annotated[
        float, typer.Option(metavar="ELO", help="The least difference that matters to you.")
    ] = DEFAULT_MARGIN,
    deals: Annotated[int, typer.Option(min=1, help="Give up after this many.")] = 5000,
    seed: flags.Seed = None,
    option: flags.RuleOptions = None,
    time: flags.Time = PlayLimits.cpu_seconds,
    jobs: flags.Jobs = None,
    log: flags.LogFile = None,
    as_json: flags.Json = False,
    no_sandbox: flags.NoSandbox = False,
) -> None:
    """Play until the evidence says whether NEW is better than OLD."""
    if not _LEAST_MARGIN <= margin <= _MOST_MARGIN:
        raise InputError(f"--margin must be from {_LEAST_MARGIN} to {_MOST_MARGIN} Elo.")
    field = against or [HOUSE_PREFIX + YARDSTICK] * (seats > 2)
    session = Session(game, [new, old, *field], seats, seed, option, time, jobs, log, no_sandbox)
    comparison, tables_per_deal = Comparison(margin), 2 if field else 1
    tables = _tables(session.seed, deals, seats, field=range(2, 2 + len(field)))
    shares = []
    with closing(session.play(tables, count=deals * tables_per_deal, games=None)) as results:
        for _, records in results:
            shares.append(_share_beaten(records))
            if len(shares) < tables_per_deal:
                continue
            comparison.add(*shares)
            shares.clear()
            if comparison.verdict != "undecided":
                break
            # An interval takes as long to work out as a short game takes to play.
            if comparison.deals < _DEALS_PER_CAPTION or comparison.deals % _DEALS_PER_CAPTION == 0:
                session.caption = f"{session.games:,} games: {_figures(comparison)}"

    if as_json:
        elo, low, high = comparison.elo()
        session.print_json(verdict=comparison.verdict, elo=elo, low=low, high=high)
    else:
        _print_answer(session, comparison, margin)


def _tables(seed: str, deals: int, seats: int, field: Sequence[int]) -> Iterator[Table]:
    """A deal at a time, so that the test stops at the same one however many cores play."""
    for deal in range(deals):
        if not field:
            yield Table([NEW, OLD], seed, range(deal, deal + 1))
            continue
        drawn = SeededChance(seed).shuffle(field, "field", deal)
        opponents = (drawn * seats)[: seats - 1]  # a small field fills the table with copies
        for version in (NEW, OLD):
            yield Table([version, *opponents], seed, range(deal, deal + 1))


def _share_beaten(records: list[GameRecord]) -> float:
    """Of its opponents, by the table's first bot. A tie counts half."""
    seats = len(records)
    totals = Totals.from_deals(ranks_by_deal(records, range(seats)))
    return sum(totals.half_points(0, other) for other in range(1, seats)) / (
        2 * seats * (seats - 1)
    )


def _figures(comparison: Comparison) -> str:
    elo, low, high = map(round, comparison.elo())
    if side := comparison.unbounded_side():  # after a clean sweep, or nearly one
        return f"at least {low:+} Elo" if side > 0 else f"at most {high:+} Elo"
    return f"{elo:+} Elo, between {low:+} and {high:+}"


def _print_answer(session: Session, comparison: Comparison, margin: float) -> None:
    new, old = session.bots[NEW].given, session.bots[OLD].given
    sentences = {
        "better": f"{new} is better than {old}.",
        "worse": f"{new} is worse than {old}.",
        "same": f"{new} is about the same as {old}: they differ by less than {margin:g} Elo.",
        "undecided": f"It is too early to say whether {new} is better than {old}. Raise --deals.",
    }
    session.print_heading()
    print(sentences[comparison.verdict], f"The estimate is {_figures(comparison)}.", sep="\n")
    for bot, tally in zip(session.bots, session.tallies, strict=True):
        if tally.faults:
            print(f"{bot.given} had a fault in {tally.faults:,} games, and came last in each.")
