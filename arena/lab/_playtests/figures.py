"""Sums a playtest's games up. Each deal weighs the same, however often it was played."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from statistics import fmean

from arena.lab._playtests.games import STAGES, Games, Observed
from arena.lab._playtests.results import ActionStats, SeatStats, Spread, Stats
from engine.errors import InputError
from engine.play.record import win_share
from engine.stats.by_deal import ERROR_RATE, Estimate, Ratio

_Key = tuple[str, str | int]  # a figure, and the seat, stage, bot or kind of action that it is for
_Case = tuple[_Key, float, float]  # what one game adds: an amount, out of so many cases

_NUMBERS: dict[str, Callable[[Observed], Sequence[int]]] = {
    "moves": lambda game: [game.moves],
    "rounds": lambda game: [game.rounds],
    "all": lambda game: game.scores,
    "winner": lambda game: [game.scores[game.ranks.index(1)]],
    "margin": lambda game: [_margin(game)],
}


def sum_up(games: Games) -> Stats:
    if games.faulted == games.seen:
        raise InputError(
            "A bot had a fault in every game, so they say nothing about the game itself. "
            "`arena check` finds the cause."
        )
    kinds = list(dict.fromkeys(action.kind for action in games.game.actions))
    sums: defaultdict[_Key, Ratio] = defaultdict(Ratio)
    for _, deal in games.by_deal():
        # Who is favoured is settled before the deal is seen, so that luck cannot pass for skill.
        cases = [case for game in deal for case in (*_cases(game, kinds), *_meetings(game, sums))]
        for key, (amount, count) in _mean_per_game(cases, len(deal)).items():
            sums[key].add(amount, count)

    def rate(figure: str, which: str | int = "") -> Estimate | None:
        return sums[figure, which].rate() if (figure, which) in sums else None

    spreads, distinct = _spreads(games, sums), games.distinct()
    bots = {str(name): ratio.rate() for (figure, name), ratio in sums.items() if figure == "bot"}
    return Stats(
        game=games.game.name,
        rules=games.game.rules,
        options=games.options,
        games=distinct,
        deals=sums["ties", ""].deals,
        copies=games.seen - games.faulted - distinct,
        faulted=games.faulted,
        balanced=games.is_balanced(),
        seats=tuple(_seat(seat, games.seats, sums) for seat in range(games.seats)),
        lengths={name: spreads[name] for name in ("moves", "rounds")},
        scores={name: spreads[name] for name in ("all", "winner", "margin")},
        ties=sums["ties", ""].rate(),
        comebacks={stage: rate("comeback", stage) for stage in STAGES},
        skill=rate("skill"),
        bots=dict(sorted(bots.items(), key=lambda item: (-item[1].value, item[0]))),
        actions={
            kind: ActionStats(
                sums["open", kind].rate(), sums["chosen", kind].rate(), rate("taken", kind)
            )
            for kind in kinds
            if ("open", kind) in sums
        },
    )


def changes(first: Games, other: Games) -> dict[str, Estimate]:
    """How far `other` lies from `first`, deal by deal, since both were dealt from one seed."""
    sums: defaultdict[str, Ratio] = defaultdict(Ratio)
    theirs = other.by_deal()
    key, after = next(theirs)
    for wanted, before in first.by_deal():
        while key < wanted and (following := next(theirs, None)):
            key, after = following
        if key == wanted:
            old, new = _headlines(before), _headlines(after)
            for name in old:
                if first.seats == other.seats or not name.startswith("seat_"):
                    sums[name].add(new[name] - old[name])
    # A share is taken to have moved in one deal each way, or no change would pass for certain.
    return {name: ratio.mean(0 if name in _NUMBERS else 2) for name, ratio in sums.items()}


def _headlines(deal: Sequence[Observed]) -> dict[str, float]:
    seats = range(len(deal[0].ranks))
    return {
        **{f"seat_{seat}": fmean(win_share(game.ranks, seat) for game in deal) for seat in seats},
        "ties": fmean(game.ranks.count(1) > 1 for game in deal),
        **{name: fmean(fmean(of(game)) for game in deal) for name, of in _NUMBERS.items()},
    }


def _cases(game: Observed, kinds: Sequence[str]) -> Iterator[_Case]:
    for seat, score in enumerate(game.scores):
        yield ("share", seat), win_share(game.ranks, seat), 1
        yield ("score", seat), score, 1
    for name, of in _NUMBERS.items():
        yield ("mean", name), fmean(of(game)), 1
    yield ("ties", ""), game.ranks.count(1) > 1, 1
    for stage, ranks in game.ranks_at.items():
        if trailing := [seat for seat, rank in enumerate(ranks) if rank > 1]:
            yield ("comeback", stage), sum(win_share(game.ranks, seat) for seat in trailing), 1
    for kind in kinds:
        times_open, times_chosen = game.open.get(kind, 0), game.chosen.get(kind, 0)
        yield ("open", kind), times_open, game.moves
        yield ("chosen", kind), times_chosen, game.moves
        yield ("taken", kind), times_chosen, times_open


def _meetings(game: Observed, so_far: dict[_Key, Ratio]) -> Iterator[_Case]:
    """Who finished ahead, for each two seats with different bots."""
    pairs = [
        (one, other, 0.5 if rank == its_rank else float(rank < its_rank))
        for (one, rank), (other, its_rank) in combinations(
            zip(game.names, game.ranks, strict=True), 2
        )
        if one != other
    ]
    for one, other, ahead in pairs:
        weight = 1 / len(pairs)  # so that a game is one case, however many sit at it
        yield ("bot", one), ahead * weight, weight
        yield ("bot", other), (1 - ahead) * weight, weight
        records = [so_far.get(("bot", name)) for name in (one, other)]
        if records[0] and records[1]:
            lead = records[0].amount / records[0].cases - records[1].amount / records[1].cases
            if lead:
                yield ("skill", ""), (ahead if lead > 0 else 1 - ahead) * weight, weight


def _mean_per_game(cases: Sequence[_Case], games: int) -> dict[_Key, tuple[float, float]]:
    totals: dict[_Key, tuple[float, float]] = {}
    for key, amount, count in cases:
        before = totals.get(key, (0.0, 0.0))
        totals[key] = before[0] + amount, before[1] + count
    return {
        key: (amount / games, count / games) for key, (amount, count) in totals.items() if count
    }


def _margin(game: Observed) -> int:
    by_rank = [score for _, score in sorted(zip(game.ranks, game.scores, strict=True))]
    return abs(by_rank[0] - by_rank[1]) if len(by_rank) > 1 else 0


def _seat(seat: int, seats: int, sums: dict[_Key, Ratio]) -> SeatStats:
    share = sums["share", seat].rate()
    # Each further seat is another chance to be wrong. Two seats are mirror images, and so one.
    strict = sums["share", seat].rate(ERROR_RATE / (seats if seats > 2 else 1))
    is_ahead, is_behind = strict.low > 1 / seats, strict.high < 1 / seats
    return SeatStats(
        seat,
        share.value,
        share.low,
        share.high,
        "ahead" if is_ahead else "behind" if is_behind else None,
        sums["score", seat].mean(),
    )


def _spreads(games: Games, sums: dict[_Key, Ratio]) -> dict[str, Spread]:
    """A second pass, since a deviation is measured from the mean."""
    means = {name: sums["mean", name].mean() for name in _NUMBERS}
    squares = {name: Ratio() for name in _NUMBERS}
    counts: dict[str, defaultdict[int, float]] = {name: defaultdict(float) for name in _NUMBERS}
    for _, deal in games.by_deal():
        for name, of in _NUMBERS.items():
            values = [value for game in deal for value in of(game)]
            squares[name].add(fmean((value - means[name].value) ** 2 for value in values))
            for value, count in Counter(values).items():
                counts[name][value] += count / len(values)
    return {name: _spread(means[name], squares[name], counts[name]) for name in _NUMBERS}


def _spread(mean: Estimate, squares: Ratio, counts: dict[int, float]) -> Spread:
    variance = squares.mean()
    root = math.sqrt(variance.value)
    deviation = Estimate(root, variance.low, variance.high)
    if variance.high:  # on a log scale, since squares are skewed
        factor = math.exp((variance.high / variance.value - 1) / 2)
        deviation = Estimate(root, root / factor, root * factor)
    shares = {value: count / squares.deals for value, count in sorted(counts.items())}
    return Spread(mean, deviation, min(shares), max(shares), shares)
