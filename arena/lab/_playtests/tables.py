"""Lays a playtest out as sentences and tables, which the terminal and the report both show."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from arena.lab._playtests.games import STAGES
from arena.lab._playtests.results import Stats, Variant
from engine import options as rule_options
from engine.games import find_game
from engine.stats.by_deal import Estimate
from engine.text import one_line, shown

NUMBERS = {
    "moves": "Moves",
    "rounds": "Rounds",
    "all": "Any seat's score",
    "winner": "The winner's score",
    "margin": "Margin over second",
}
_STAGE_WORDS = dict(zip(STAGES, ("a quarter", "half", "three quarters"), strict=True))


@dataclass(frozen=True)
class Table:
    header: list[str]  # its first cell says what the rows are
    rows: list[list[str]]


def heading(stats: Stats) -> str:
    title = f"{find_game(stats.game, stats.rules).title} for {len(stats.seats)} seats"
    return one_line(f"{title}, with {label}" if (label := _label(stats, stats.options)) else title)


def variant_label(stats: Stats) -> str:
    return _label(stats, {*stats.options, "seats"})


def _label(stats: Stats, names: Container[str]) -> str:
    """What was varied, among these names."""
    varied = stats.varied if isinstance(stats, Variant) else {}
    return ", ".join(f"{name}={str(it).lower()}" for name, it in varied.items() if name in names)


def sentences(stats: Stats) -> Iterator[str]:
    offered = find_game(stats.game, stats.rules).options
    if options := rule_options.describe(offered, stats.options):
        yield one_line(f"{options}.")
    counts = f"Games: {stats.games:,}. Deals: {stats.deals:,}."
    if stats.copies:
        counts += f" Copies of those games, which count once: {stats.copies:,}."
    if stats.faulted:
        counts += f" Left out because a bot had a fault: {stats.faulted:,}."
    yield counts
    clear = [f"Seat {seat.seat} is {seat.verdict}." for seat in stats.seats if seat.verdict]
    yield " ".join(clear) or "No seat is clearly ahead or behind."
    if not stats.balanced:
        yield "The bots did not sit in every seat equally often, so a seat's lead may be its bot's."
    if not stats.bots:
        yield "To see how far skill decides, seat bots of different strength."


def tables(stats: Stats) -> Iterator[Table]:
    yield Table(
        ["Seat", "Share of wins", "Mean score"],
        [
            [str(seat.seat), percent(Estimate(seat.share, seat.low, seat.high)), number(seat.score)]
            for seat in stats.seats
        ],
    )
    yield Table(
        ["In a game", "Mean", "Standard deviation", "Least", "Most"],
        [
            [NUMBERS[name], number(it.mean), number(it.deviation), f"{it.least:,}", f"{it.most:,}"]
            for name, it in {**stats.lengths, **stats.scores}.items()
        ],
    )
    outcomes = {
        "A tie for first": stats.ties,
        **{
            f"A seat that trails after {_STAGE_WORDS[stage]} of the moves wins": rate
            for stage, rate in stats.comebacks.items()
        },
        "The bot with the better record finishes ahead": stats.skill,
        **{f"{shown(name)} finishes ahead of another bot": it for name, it in stats.bots.items()},
    }
    yield Table(["Outcome", "How often"], [[what, percent(it)] for what, it in outcomes.items()])
    yield Table(
        ["Action", "Open", "Chosen", "Chosen when open"],
        [
            [kind, percent(it.open), percent(it.chosen), percent(it.chosen_when_open)]
            for kind, it in stats.actions.items()
        ],
    )


def table_of_changes(variants: Sequence[Stats]) -> Table | None:
    """Each later variant against the first. None if there is only one."""
    later = [variant for variant in variants[1:] if isinstance(variant, Variant)]
    names = dict.fromkeys(name for variant in later for name in variant.changes)
    rows = []
    for name in names:
        label = NUMBERS.get(name) or f"{name.replace('_', ' ').capitalize()}, percentage points"
        scale = 1 if name in NUMBERS else 100
        rows.append([label, *(_cell(v.changes.get(name), "+,.1f", scale) for v in later)])
    header = [f"Change from {variant_label(variants[0])}", *map(variant_label, later)]
    return Table(header, rows) if rows else None


def percent(estimate: Estimate | None) -> str:
    return _cell(estimate, ".1%")


def number(estimate: Estimate) -> str:
    return _cell(estimate, ",.2f" if abs(estimate.value) < 10 else ",.1f")


def _cell(estimate: Estimate | None, form: str, scale: int = 1) -> str:
    if estimate is None:
        return "-"
    value = format(estimate.value * scale, form)
    if estimate.low is None or estimate.high is None:
        return value
    return f"{value} ({estimate.low * scale:{form}} to {estimate.high * scale:{form}})"
