"""Elo ratings: the Bradley-Terry model, fitted to all results at once.

Strengths are in logits. Inside this module bots are numbered from 0, in the order of their ids.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from engine.stats.likelihood import (
    Flags,
    Floats,
    Ints,
    chances_ahead,
    fit_one_strength,
    fit_strengths,
    information_in,
    logistic,
    with_prior,
)
from engine.stats.totals import Totals

BASE_ELO = 1500.0
ELO_PER_LOGIT = 400 / math.log(10)
Z_95 = 1.959964

# With less than either of these, a bot's own results say too little about their spread.
SETTLED_DEALS = 30
SETTLED_INFORMATION = 10.0

# `prior=False` keeps this trace of the virtual draw, or an unbeaten bot would have no rating.
_FAINT_PRIOR = 1e-6
_ELO_DECIMALS = 6  # any smaller gap is rounding error


@dataclass(frozen=True)
class Rating:
    bot: int
    elo: float
    low: float  # the 95% interval, for the difference from the anchor or else from the mean
    high: float
    games: int
    deals: int
    provisional: bool
    group: int  # no chain of games links bots of different groups


class Ratings:
    """A fitted board. `rows` has the best first and the provisional ones last."""

    def __init__(self, rows: Sequence[Rating], covariance: Floats) -> None:
        """`covariance` is in logits, and in the same order as `rows`."""
        self._index = {row.bot: index for index, row in enumerate(rows)}
        self._row = {row.bot: row for row in rows}
        self._covariance = covariance
        self.rows = sorted(
            rows, key=lambda row: (row.provisional, -round(row.elo, _ELO_DECIMALS), row.bot)
        )

    def __contains__(self, bot: int) -> bool:
        return bot in self._row

    def __getitem__(self, bot: int) -> Rating:
        return self._row[bot]

    def covariance(self, bots: Sequence[int]) -> Floats:
        """The covariance of these bots' ratings, in logits and in the order given."""
        indices = np.array([self._index[bot] for bot in bots], np.int64)
        return self._covariance[np.ix_(indices, indices)]

    def difference(self, a: int, b: int) -> tuple[float, float]:
        """How much Elo bot `a` is above bot `b`, and the 95% margin of that figure."""
        i, j = self._index[a], self._index[b]
        variance = self._covariance[i, i] + self._covariance[j, j] - 2 * self._covariance[i, j]
        return self._row[a].elo - self._row[b].elo, _margin(variance)

    def told_apart(self, a: int, b: int) -> bool:
        """Whether the results show, at 95%, that one of the two is the stronger."""
        elo, margin = self.difference(a, b)
        linked = self._row[a].group == self._row[b].group
        return linked and round(abs(elo), _ELO_DECIMALS) > margin


def fit(
    tables: Iterable[tuple[Sequence[int], Totals]],
    *,
    anchor: int | None = None,
    prior: bool = True,
) -> Ratings:
    """Rate every bot in `tables`, each of which is the bots' ids by position and their totals.

    The bot `anchor` is put at 1500. If it has not played, the mean is.
    """
    played = [(bots, totals) for bots, totals in tables if totals.deals]
    ids = sorted({bot for bots, _ in played for bot in bots})
    if not ids:
        return Ratings([], np.zeros((0, 0)))
    number = {bot: index for index, bot in enumerate(ids)}
    origin = None if anchor is None else number.get(anchor)
    batches = _batches(played, number)
    points, deals, games = _tally(batches, len(ids))

    draws = 1.0 if prior else _FAINT_PRIOR
    strengths, information = fit_strengths(points, virtual_draws=draws)
    provisional = _is_provisional(deals, information)
    groups = _groups(points + points.T > 0, origin)
    del points  # a board's memory is these matrices: 800 MB each at 10,000 bots

    # The sandwich estimate: how far the points may be off, times how far that moves a rating.
    np.fill_diagonal(information, with_prior(information.diagonal(), strengths, draws))
    response = _from_origin(np.linalg.inv(information), origin)
    del information
    noise = _points_noise(batches, strengths, provisional)
    np.fill_diagonal(noise, noise.diagonal() + draws * _prior_noise(strengths, provisional))
    covariance = response @ noise @ response.T

    elos = BASE_ELO + ELO_PER_LOGIT * _from_origin(strengths, origin)
    rows = []
    for index, bot in enumerate(ids):
        elo, margin = float(elos[index]), _margin(covariance[index, index])
        rows.append(
            Rating(
                bot=bot,
                elo=elo,
                low=elo - margin,
                high=elo + margin,
                games=int(games[index]),
                deals=int(deals[index]),
                provisional=bool(provisional[index]),
                group=int(groups[index]),
            )
        )
    return Ratings(rows, covariance)


def rate_against(
    field: Ratings, newcomer: int, tables: Iterable[tuple[Sequence[int], Totals]]
) -> Rating:
    """Rate `newcomer` from its own `tables`, on the scale of a `field` that does not move.

    Everyone else at those tables must be in the field. The interval allows for the luck of the
    newcomer's deals and for the errors in its opponents' ratings.
    """
    played = [(bots, totals) for bots, totals in tables if totals.deals and newcomer in bots]
    opponents = sorted({bot for bots, _ in played for bot in bots} - {newcomer})
    if not opponents:
        raise ValueError(f"Bot {newcomer} has not played a whole deal.")
    if unrated := [bot for bot in opponents if bot not in field]:
        raise ValueError(f"These opponents have no rating in the field: {unrated}.")
    number = {bot: index for index, bot in enumerate([newcomer, *opponents])}
    batches = _batches(played, number)
    points, deals, games = _tally(batches, len(number))

    # Strength 0, which the virtual draw is against, is the middle of the field.
    middle = float(np.mean([row.elo for row in field.rows]))
    theirs = (np.array([field[bot].elo for bot in opponents]) - middle) / ELO_PER_LOGIT
    own = fit_one_strength(won=points[0, 1:], lost=points[1:, 0], opponents=theirs)
    strengths = np.append(own, theirs)

    information = information_in(points + points.T, chances_ahead(strengths))
    provisional = np.zeros(len(number), np.bool_)
    provisional[0] = _is_provisional(deals, information)[0]
    luck = _points_noise(batches, strengths, provisional)[0, 0]
    luck += _prior_noise(strengths, provisional)[0]
    inherited = information[0, 1:] @ field.covariance(opponents) @ information[0, 1:]
    curvature = with_prior(information.diagonal(), strengths, 1.0)[0]
    margin = _margin((luck + inherited) / curvature**2)

    elo = middle + ELO_PER_LOGIT * own
    return Rating(
        bot=newcomer,
        elo=elo,
        low=elo - margin,
        high=elo + margin,
        games=int(games[0]),
        deals=int(deals[0]),
        provisional=bool(provisional[0]),
        group=min(field[bot].group for bot in opponents),
    )


def pair_weight(seats: int) -> float:
    """What one pair's result is worth. The pairs of one game are not independent."""
    return 3 / (seats + 1)


@dataclass(frozen=True)
class _Batch:
    """All the tables of one size, as arrays whose axes are table, position and position."""

    seats: int
    bots: Ints
    deals: Ints
    half_points: Ints
    deal_products: Ints

    @property
    def weight(self) -> float:
        return pair_weight(self.seats)

    @property
    def cells(self) -> tuple[Ints, Ints]:
        """Where each table's pairs of positions fall in a matrix of all bots."""
        return self.bots[:, :, None], self.bots[:, None, :]


def _batches(
    tables: Iterable[tuple[Sequence[int], Totals]], number: dict[int, int]
) -> list[_Batch]:
    by_size: defaultdict[int, dict[tuple[int, ...], Totals]] = defaultdict(dict)
    for ids, totals in tables:
        if not len(ids) == len(set(ids)) == totals.seats:
            raise ValueError(f"A table of {totals.seats} needs as many different bots: {ids}.")
        merged, bots = by_size[totals.seats], tuple([number[bot] for bot in ids])
        merged[bots] = merged[bots] + totals if bots in merged else totals
    return [_batch(seats, by_size[seats]) for seats in sorted(by_size)]


def _batch(seats: int, tables: dict[tuple[int, ...], Totals]) -> _Batch:
    # Sums of floats depend on their order, so the tables are sorted before any is taken.
    bots = sorted(tables)
    totals = [tables[table] for table in bots]
    deals = np.array([table.deals for table in totals], np.int64)

    half_points = np.zeros((len(bots), seats, seats), np.int64)
    i, j = np.triu_indices(seats, 1)
    half_points[:, i, j] = [table.pair_half_points for table in totals]
    half_points[:, j, i] = 2 * seats * deals[:, None] - half_points[:, i, j]

    products = np.zeros_like(half_points)
    i, j = np.triu_indices(seats)
    products[:, i, j] = [table.deal_products for table in totals]
    products[:, j, i] = products[:, i, j]
    return _Batch(seats, np.array(bots, np.int64), deals, half_points, products)


def _tally(batches: list[_Batch], bots: int) -> tuple[Floats, Ints, Ints]:
    """The weighted points that each bot took from each other, and each bot's deals and games."""
    points = np.zeros((bots, bots))
    deals = np.zeros(bots, np.int64)
    games = np.zeros(bots, np.int64)
    for batch in batches:
        np.add.at(points, batch.cells, batch.half_points * (batch.weight / 2))
        np.add.at(deals, batch.bots, batch.deals[:, None])
        np.add.at(games, batch.bots, batch.deals[:, None] * batch.seats)
    return points, deals, games


def _is_provisional(deals: Ints, information: Floats) -> Flags:
    return (deals < SETTLED_DEALS) | (information.diagonal() < SETTLED_INFORMATION)


def _points_noise(batches: list[_Batch], strengths: Floats, provisional: Flags) -> Floats:
    """The covariance of the bots' points. A deal is one sample, as its games share their cards."""
    noise = np.zeros((len(strengths), len(strengths)))
    for batch in batches:
        deals = batch.deals[:, None, None]
        ahead = chances_ahead(strengths[batch.bots])
        expected = batch.seats * (ahead.sum(axis=2) - 0.5)  # less the half against itself
        mean = batch.half_points.sum(axis=2) / (2 * batch.deals[:, None])
        scatter = batch.deal_products / 4 - deals * _outer(mean)
        observed = batch.weight**2 * (scatter + deals * _outer(mean - expected))
        # A few deals, or deals that all went one way, show almost no spread, so the model's own
        # is used. Totals cannot split the spread by pair, so this goes for the whole table.
        modelled = information_in(batch.weight * batch.seats * deals, ahead)
        unsettled = provisional[batch.bots].any(axis=1).reshape(-1, 1, 1)
        np.add.at(noise, batch.cells, np.where(unsettled, modelled, observed))
    return noise


def _prior_noise(strengths: Floats, provisional: Flags) -> Floats:
    """The variance of each bot's virtual draw.

    For a settled bot it includes the square of the draw's pull towards 0, which makes it 1/4 at
    any strength. Otherwise that pull alone would tell a strong bot from its exact copy.
    """
    return np.where(provisional, logistic(strengths) * logistic(-strengths), 0.25)


def _groups(met: Flags, origin: int | None) -> Ints:
    """Number the sets of bots that games link: the anchor's first, then the largest."""
    found: list[Flags] = []
    unplaced = np.ones(len(met), np.bool_)
    while unplaced.any():
        members = newest = np.arange(len(met)) == unplaced.argmax()
        while newest.any():
            newest = met[newest].any(axis=0) & ~members
            members = members | newest
        found.append(members)
        unplaced &= ~members
    found.sort(key=lambda members: (origin is not None and not members[origin], -members.sum()))
    groups: Ints = np.argmax(found, axis=0)
    return groups


def _from_origin(values: Floats, origin: int | None) -> Floats:
    """Each bot's value, or row of values, less the anchor's or else the mean."""
    relative: Floats = values - (values.mean(axis=0) if origin is None else values[origin])
    return relative


def _outer(vectors: Floats) -> Floats:
    return vectors[:, :, None] * vectors[:, None, :]


def _margin(variance: float) -> float:
    return Z_95 * ELO_PER_LOGIT * math.sqrt(max(variance, 0.0))  # rounding can dip below 0
