import math
import random
from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy import sparse

from benchmarks.ladder import Board, late_entry_covered
from engine.stats import Z_95, likelihood
from engine.stats.elo import ELO_PER_LOGIT, Rating, Ratings, fit, rate_against
from engine.stats.ranks import shared_ranks
from engine.stats.totals import Totals

Table = tuple[tuple[int, ...], Totals]

WIN, TIE, LOSS = [1, 2], [1, 1], [2, 1]
DEALS_BY_HALF_POINTS = [[LOSS, LOSS], [LOSS, TIE], [WIN, LOSS], [WIN, TIE], [WIN, WIN]]

# The American League East in 1987, from Agresti (2002): row beat column, Baltimore last.
# The strengths and errors are those of the BradleyTerry2 package, relative to Baltimore.
BASEBALL = [
    [0, 7, 9, 7, 7, 9, 11],
    [6, 0, 7, 5, 11, 9, 9],
    [4, 6, 0, 7, 7, 8, 12],
    [6, 8, 6, 0, 6, 7, 10],
    [6, 2, 6, 7, 0, 7, 12],
    [4, 4, 5, 6, 6, 0, 6],
    [2, 4, 1, 3, 1, 7, 0],
]
BASEBALL_STRENGTHS = [1.5814, 1.4364, 1.2945, 1.2476, 1.1077, 0.6839, 0]
BASEBALL_ERRORS = [0.3433, 0.3396, 0.3367, 0.3359, 0.3339, 0.3319]


def duel(a: int, b: int, *counts: int) -> Table:
    """`counts` are the numbers of deals in which `a` scored 0, 1/2, 1, 3/2 and 2 points."""
    deals = [deal for deal, n in zip(DEALS_BY_HALF_POINTS, counts, strict=True) for _ in range(n)]
    return (a, b), Totals.from_deals(deals)


def simulate(
    chance: np.random.Generator, strengths: list[float], seats: int, deals: int, luck: str
) -> list[Table]:
    """Every table of a field whose pairs follow the model exactly, with luck shared in a deal.

    Most games reuse their deal's luck. It stays with the `seat`, as cards do, so that rotation
    cancels it, or with the `bot`, as when a deal suits a style, so that it adds up.
    """
    tables = []
    for bots in combinations(range(len(strengths)), seats):
        shared = chance.gumbel(size=(deals, seats))
        turn = 1 if luck == "seat" else 0
        dealt = np.stack([np.roll(shared, game * turn, axis=1) for game in range(seats)], axis=1)
        reused = chance.random((deals, seats, 1)) < 0.8
        form = np.where(reused, dealt, chance.gumbel(size=dealt.shape)) + np.take(strengths, bots)
        tables.append((bots, Totals.from_deals((-form).argsort().argsort().tolist())))
    return tables


def by_bot(ratings: Ratings) -> dict[int, Rating]:
    return {row.bot: row for row in ratings.rows}


def test_published_baseball_strengths() -> None:
    # 13 games are not whole deals, so each is counted twice, which leaves the best fit as it is.
    tables = [
        duel(i, j, BASEBALL[j][i], 0, 0, 0, BASEBALL[i][j]) for i, j in combinations(range(7), 2)
    ]
    rows = fit(tables, anchor=6, prior=False).rows
    assert [row.bot for row in rows] == [*range(7)]
    strengths = [(row.elo - 1500) / ELO_PER_LOGIT for row in rows]
    assert strengths == pytest.approx(BASEBALL_STRENGTHS, abs=5e-5)


def test_published_baseball_errors() -> None:
    season = likelihood.Likelihood(sparse.csr_array(np.array(BASEBALL, float)))
    strengths = season.peak(virtual_draws=0)
    errors = np.sqrt(np.linalg.inv(season.information(strengths).toarray()[:6, :6]).diagonal())
    assert strengths - strengths[6] == pytest.approx(BASEBALL_STRENGTHS, abs=5e-5)
    assert errors == pytest.approx(BASEBALL_ERRORS, abs=5e-5)


def test_published_chess_result_with_ties_and_paired_games() -> None:
    # From the progress table of the Reckless chess engine.
    ratings = fit([duel(1, 2, 59, 1751, 4800, 3267, 169)], prior=False)
    assert ratings.difference(1, 2) == pytest.approx((30.09, 2.56), abs=0.005)
    assert ratings.difference(2, 1) == pytest.approx((-30.09, 2.56), abs=0.005)


def test_an_unbeaten_bot_is_provisional_with_a_wide_interval() -> None:
    winner = by_bot(fit([duel(1, 2, 0, 0, 0, 0, 500)], anchor=2))[1]
    assert (winner.games, winner.deals, winner.provisional) == (1000, 500, True)
    assert (winner.high - winner.elo, winner.elo - winner.low) == pytest.approx((487, 487), abs=0.5)


def test_pairs_at_a_table_of_four_weigh_three_fifths() -> None:
    # All ties: each pair carries 3/5 * 40 games / 4 of information, and each prior 1/4.
    ratings = fit([((1, 2, 3, 4), Totals.from_deals([[[1] * 4] * 4] * 10))])
    margin = Z_95 * ELO_PER_LOGIT * math.sqrt(2 / (4 * 6 + 0.25))
    assert ratings.difference(1, 2) == pytest.approx((0, margin))


@pytest.mark.slow
@pytest.mark.parametrize("luck", ["seat", "bot"])
@pytest.mark.parametrize(("seats", "deals"), [(2, 25), (4, 20)])
def test_intervals_cover_the_truth_95_times_in_100(seats: int, deals: int, luck: str) -> None:
    chance = np.random.default_rng(seats)
    strengths = [0.0, -0.6, -0.2, 0.3, 0.7]
    covered = []
    for _ in range(300):
        rows = fit(simulate(chance, strengths, seats, deals, luck), anchor=0).rows
        assert not any(row.provisional for row in rows)
        covered += [
            row.low <= 1500 + strengths[row.bot] * ELO_PER_LOGIT <= row.high
            for row in rows
            if row.bot != 0
        ]
    assert 0.92 <= np.mean(covered) <= 0.98


def test_neither_order_nor_splitting_changes_a_single_bit() -> None:
    chance = np.random.default_rng(1)
    strengths = chance.normal(size=7).tolist()
    tables = [t for seats in (2, 3, 4, 3) for t in simulate(chance, strengths, seats, 3, "seat")]
    expected = fit(tables)
    for seed in range(5):
        random.Random(seed).shuffle(tables)
        assert fit(iter(tables)).rows == expected.rows
        assert fit(tables).difference(2, 5) == expected.difference(2, 5)

    merged: dict[tuple[int, ...], Totals] = {}
    for bots, totals in tables:
        merged[bots] = merged[bots] + totals if bots in merged else totals
    assert fit(merged.items()).rows == expected.rows


def test_the_anchor_is_1500_and_otherwise_the_mean_is() -> None:
    tables = [duel(0, 20, 5, 5, 10, 10, 20), duel(20, 30, 5, 5, 10, 10, 20)]
    anchor = by_bot(fit(tables, anchor=0))[0]
    assert (anchor.low, anchor.elo, anchor.high) == (1500, 1500, 1500)
    assert np.mean([row.elo for row in fit(tables).rows]) == pytest.approx(1500)
    assert fit(tables, anchor=99).rows == fit(tables).rows
    assert fit(tables, anchor=0).difference(0, 30) == pytest.approx(fit(tables).difference(0, 30))


def test_rows_are_in_order_of_elo_and_a_tie_shares_its_rank() -> None:
    tables = [duel(bot, 1, 5, 5, 10, 5, 5) for bot in (9, 7, 8)]
    tables += [duel(5, 1, 5, 5, 5, 5, 10), duel(3, 1, 2, 0, 5, 0, 22)]
    rows = fit(tables).rows
    assert [(row.bot, row.deals) for row in rows if row.provisional] == [(3, 29)]
    assert [row.bot for row in rows] == [3, 5, 7, 8, 9, 1]
    assert shared_ranks([row.elo for row in rows]) == [1, 2, 3, 3, 3, 6]


def test_bots_with_overlapping_intervals_can_be_told_apart() -> None:
    ratings = fit([duel(1, 2, 100, 0, 200, 0, 200), duel(2, 3, 10, 0, 10, 0, 10)], anchor=3)
    rows = by_bot(ratings)
    assert rows[1].low < rows[2].elo < rows[1].high
    assert ratings.told_apart(1, 2)
    assert ratings.told_apart(2, 1)
    assert not ratings.told_apart(2, 3)
    assert not ratings.told_apart(2, 2)


@pytest.mark.parametrize("prior", [True, False])
@pytest.mark.parametrize("others", [0, 1, 8])
def test_copies_that_draw_every_deal_are_not_told_apart(prior: bool, others: int) -> None:
    # A ladder of weaker bots lifts the copies to where the prior pulls hardest.
    ladder = [duel(bot, bot + 1, 10, 0, 0, 0, 90) for bot in range(2, 2 + others)]
    ratings = fit([duel(1, 2, 0, 0, 500, 0, 0), *ladder], prior=prior)
    assert not ratings.told_apart(1, 2)
    assert ratings.difference(1, 2) == pytest.approx((0, 0), abs=1)


@pytest.mark.parametrize("prior", [True, False])
def test_lopsided_and_unlinked_results_stay_finite(prior: bool) -> None:
    many = 10**7
    chain = [((bot, bot + 1), Totals(2, many, (4 * many,), (16 * many, 0, 0))) for bot in range(20)]
    ratings = fit([*chain, duel(50, 51, 0, 0, 40, 0, 0)], anchor=0, prior=prior)
    assert np.isfinite([(row.low, row.elo, row.high) for row in ratings.rows]).all()
    assert np.isfinite(ratings.difference(0, 50)).all()
    assert [row.bot for row in ratings.rows if row.group == 0] == [*range(21)]


def test_groups_are_numbered_from_the_anchor_and_then_by_size() -> None:
    tables = [duel(a, b, 1, 0, 1, 0, 1) for a, b in [(1, 2), (3, 4), (5, 6), (7, 6)]]

    def groups(anchor: int | None) -> list[int]:
        return [row.group for _, row in sorted(by_bot(fit(tables, anchor=anchor)).items())]

    assert groups(None) == [1, 1, 2, 2, 0, 0, 0]
    assert groups(4) == [2, 2, 0, 0, 1, 1, 1]


def test_bots_of_different_groups_are_never_told_apart() -> None:
    ladders = [duel(bot, bot + 1, 10, 0, 0, 0, 90) for bot in [*range(10), *range(20, 30)]]
    ratings = fit(ladders)
    elo, margin = ratings.difference(0, 30)
    assert elo > margin
    assert not ratings.told_apart(0, 30)


def test_no_tables_give_no_rows() -> None:
    assert fit([], anchor=1).rows == []


@pytest.mark.parametrize("bots", [(1,), (1, 1), (1, 2, 3)])
def test_the_bots_must_match_the_table(bots: tuple[int, ...]) -> None:
    with pytest.raises(ValueError, match="different bots"):
        fit([(bots, Totals.from_deals([[WIN, LOSS]]))])


def test_a_late_entry_is_rated_on_the_scale_of_the_field() -> None:
    field = fit([duel(1, 2, 100, 0, 200, 0, 700)])
    # Three games in four are 191 Elo. Tables without the newcomer are not its business.
    tables = [duel(9, 1, 100, 0, 300, 0, 600), duel(1, 2, 50, 0, 0, 0, 0)]
    row = rate_against(field, 9, tables)
    assert row.elo == pytest.approx(field[1].elo + 400 * math.log10(3), abs=0.5)
    assert (row.bot, row.games, row.deals, row.provisional) == (9, 2000, 1000, False)
    assert rate_against(field, 9, [duel(1, 9, 600, 0, 300, 0, 100)]) == row


def test_a_late_entry_is_no_surer_than_its_opponent() -> None:
    field = fit([duel(1, 2, 10, 0, 20, 0, 10)])
    row = rate_against(field, 9, [duel(9, 1, 2500, 0, 5000, 0, 2500)])
    assert row.high - row.elo == pytest.approx(field[1].high - field[1].elo, rel=0.02)


def test_an_unbeaten_late_entry_is_provisional_with_a_wide_interval() -> None:
    row = rate_against(fit([duel(1, 2, 10, 0, 20, 0, 10)]), 9, [duel(9, 1, 0, 0, 0, 0, 500)])
    assert row.provisional
    assert 2000 < row.low < row.high - 600 < 3000


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4])
def test_late_entry_intervals_cover_the_truth(seats: int) -> None:
    covered = [
        late_entry_covered(seats, seed, bots=6, field_deals=10, deals=30) for seed in range(250)
    ]
    assert 0.92 <= np.mean(covered) <= 0.98


def test_a_late_entry_needs_deals_against_rated_opponents() -> None:
    field = fit([duel(1, 2, 1, 0, 1, 0, 1)])
    with pytest.raises(ValueError, match="has not played"):
        rate_against(field, 9, [])
    with pytest.raises(ValueError, match=r"no rating in the field: \[3\]"):
        rate_against(field, 9, [duel(9, 3, 1, 0, 1, 0, 1)])


def neighbourly_board(seats: int, seed: int, bots: int = 150) -> Board:
    """Each bot has met only those near it in strength, so errors are inherited along a chain."""
    board = Board(seats, seed, bots)
    order = np.argsort(board.true_elos)
    for start in [*range(bots - 12)] * 4:
        board.play(board.chance.choice(order[start : start + 13], seats, replace=False).tolist())
    return board


@pytest.mark.parametrize(("seats", "anchor"), [(2, 0), (4, 0), (2, None)])
def test_a_large_board_is_fitted_as_a_small_one_is(monkeypatch, seats, anchor) -> None:
    tables = [*neighbourly_board(seats, seed=1).totals.items(), duel(900, 901, 3, 0, 2, 0, 1)]
    exact = fit(tables, anchor=anchor)
    monkeypatch.setattr(likelihood, "MOST_SOLVED_EXACTLY", 0)
    sampled = fit(tables, anchor=anchor)
    assert fit(reversed(tables), anchor=anchor).rows == sampled.rows

    bots = [row.bot for row in exact.rows]
    assert [row.elo for row in sampled.rows] == pytest.approx([r.elo for r in exact.rows], abs=1e-4)
    assert [sampled[b].margin for b in bots] == pytest.approx([exact[b].margin for b in bots], 0.15)
    for pair in pairwise(bots):
        assert sampled.difference(*pair) == pytest.approx(exact.difference(*pair), 0.15, 1e-4)
    assert sampled.covariance(bots[::7]) == pytest.approx(exact.covariance(bots[::7]), abs=2e-3)


@pytest.mark.slow
def test_a_large_boards_intervals_cover_the_truth(monkeypatch) -> None:
    monkeypatch.setattr(likelihood, "MOST_SOLVED_EXACTLY", 0)
    boards = [Board(2, seed, bots=60) for seed in range(25)]
    for board in boards:
        for bot in [*range(1, 60)] * 3:
            board.play((bot, 0))
            board.play((bot, (bot + int(board.chance.integers(1, 60))) % 60))
    assert 0.92 <= np.mean([board.coverage() for board in boards]) <= 0.98
