"""Fitting a board's ratings to its totals."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import pairwise

from django.db import transaction
from django.db.models import F, Max, Q
from django.utils import timezone

from arena.models import HOUSE, Board, Bot, Rating, RatingPoint, Tournament, Version
from arena.services.games import availability
from arena.services.matches import table_totals
from arena.services.matches.table_totals import TableResults
from arena.services.ratings import ladder
from bots import RANDOM, YARDSTICK
from engine.play.tally import Tally
from engine.stats import elo
from engine.stats.ranks import LEAST_RANKED_DEALS, shared_ranks
from engine.stats.totals import Totals

_LEAST_REST = timedelta(seconds=1)
_REST_WITH_NO_LADDER_WAITING = timedelta(seconds=3)  # then only readers want the news
_REST_PER_SECOND_FITTING = 10  # so a large board takes at most a tenth of a core
_GROWTH_PER_POINT = 1.2  # a version's history gains a point each time its games grow this much


def due() -> list[Board]:
    """The boards that have news, and have rested since their last fit."""
    # A leaderboard keeps its news while its game is away, so that its ladder starts again after.
    boards = Board.objects.filter(
        Q(availability.playable(), tournament=None) | Q(tournament__isnull=False)
    )
    return list(boards.stale().filter(refit_after__lte=timezone.now()))


def refit(board: Board) -> None:
    """Fits the board's ratings and stores them, with the ladder's next matches.

    `board.revision` must have been read before the totals are, as a fresh row's is.
    """
    started = time.thread_time()
    # Read before the totals too: a match that finishes in between must be in one or the other.
    waiting = ladder.waiting_tables(board)
    plan, shift = ladder.Plan(), 0.0
    if board.tournament is None:
        anchor, fitted, tallies, shift = _fit_leaderboard(board)
        rows = _rows(board, tallies, fitted, _leaderboard_ranks(board, fitted))
        plan = ladder.plan(board, fitted, rows, anchor, waiting, _rest(started))
    elif board.tournament.kind == Tournament.Kind.LATE:
        rows = _late_rows(board, board.tournament, _read(board))
    else:
        barred = _disqualified(board.tournament)
        tables, fitted = _fit_without(barred, _read(board))
        ranks = _ranks(_ranked_in(board.tournament, fitted, barred))
        rows = _rows(board, _tallies(tables), fitted, ranks)

    with transaction.atomic():
        # Of two schedulers, the one with the older totals must not write last.
        row = Board.objects.filter(pk=board.pk)
        if row.filter(fitted_revision__lt=board.revision).update(fitted_revision=board.revision):
            board.ratings.all().delete()
            Rating.objects.bulk_create(rows)
            if board.tournament is None:
                _extend_history(board, rows, shift)
                ladder.carry_out(board, plan)
            least = _LEAST_REST if waiting or plan.new else _REST_WITH_NO_LADDER_WAITING
            row.update(refit_after=timezone.now() + max(least, _rest(started)))


def _fit_leaderboard(board: Board) -> tuple[int | None, elo.Ratings, Mapping[int, Tally], float]:
    """Gives the anchor, the fit, each version's tally, and how far the scale has just moved.

    When a game gains a `steady`, or a new one, the old anchor holds until that is well measured.
    """

    def fit(anchor: int | None) -> elo.Ratings:
        tallies.clear()
        return elo.fit(_adding_up(table_totals.read(board.totals.all()), tallies), anchor=anchor)

    tallies, wanted = defaultdict[int, Tally](Tally), _yardstick(board.game)
    fixed = board.ratings.filter(
        low=F("high"), elo=elo.BASE_ELO, version__bot__owner__username=HOUSE
    )
    anchor = fixed.values_list("version", flat=True).first() or wanted
    fitted = fit(anchor)
    if wanted == anchor or wanted is None or wanted not in fitted:
        return anchor, fitted, tallies, 0.0
    if fitted[wanted].group or fitted[wanted].deals < LEAST_RANKED_DEALS:
        return anchor, fitted, tallies, 0.0
    return wanted, fit(wanted), tallies, elo.BASE_ELO - fitted[wanted].elo


def _rest(started: float) -> timedelta:
    """How long to wait before the next fit. It goes by CPU time, so waiting is not multiplied."""
    spent = timedelta(seconds=time.thread_time() - started)
    return max(_LEAST_REST, spent * _REST_PER_SECOND_FITTING)


def _read(board: Board) -> list[TableResults]:
    return list(table_totals.read(board.totals.all()))


def _fit(tables: Sequence[TableResults]) -> elo.Ratings:
    return elo.fit([(table.versions, table.totals) for table in tables])


def _disqualified(tournament: Tournament) -> set[int]:
    if tournament.contest_id is None:
        return set()
    entries = Version.objects.filter(bot__entrant__contest=tournament.contest_id)
    return set(entries.exclude(bot__entrant__disqualified_for="").values_list("pk", flat=True))


def _fit_without(
    barred: set[int], tables: list[TableResults]
) -> tuple[list[TableResults], elo.Ratings]:
    """Fits without the tables of barred versions, since one seat can help or hinder the others.

    In a small field that can leave someone with no rating, or none that compares with the rest.
    Then every table stays, and the barred versions serve as unranked opponents.
    """
    kept = [table for table in tables if barred.isdisjoint(table.versions)]
    fitted = _fit(kept)
    others = {version for table in tables for version in table.versions} - barred
    if len(kept) == len(tables) or all(v in fitted and fitted[v].group == 0 for v in others):
        return kept, fitted
    return tables, _fit(tables)


def _ranks(rows: Sequence[elo.Rating], after: int = 0) -> dict[int, int]:
    """Each version's rank, in the order of `rows`."""
    ranks = shared_ranks([row.elo for row in rows])
    return {row.bot: after + rank for row, rank in zip(rows, ranks, strict=True)}


def _leaderboard_ranks(board: Board, fitted: elo.Ratings) -> dict[int, int]:
    """The active versions by Elo, with those that have too few deals after all the others."""
    active = set(Bot.objects.ready(board.game).values_list("active_version", flat=True))
    listed = [row for row in fitted.rows if row.bot in active]
    known = [row for row in listed if row.deals >= LEAST_RANKED_DEALS]
    new = [row for row in listed if row.deals < LEAST_RANKED_DEALS]
    return _ranks(known) | _ranks(new, after=len(known))


def _ranked_in(tournament: Tournament, fitted: elo.Ratings, barred: set[int]) -> list[elo.Rating]:
    """The rows that get a rank: not `barred`, nor house bots that only fill a final's tables."""
    fillers = tournament.entries.filter(opponent=True, tournament__kind=Tournament.Kind.FINAL)
    unranked = barred.union(fillers.values_list("version", flat=True))
    return [row for row in fitted.rows if row.bot not in unranked]


def _rows(
    board: Board, tallies: Mapping[int, Tally], fitted: elo.Ratings, ranks: Mapping[int, int]
) -> list[Rating]:
    rows = {rating.bot: _row(board, rating, tallies[rating.bot]) for rating in fitted.rows}
    for version, rank in ranks.items():
        rows[version].rank = rank
    for version, below in pairwise(ranks):
        rows[version].close_to_next = not fitted.told_apart(version, below)
    return list(rows.values())


def _late_rows(board: Board, late: Tournament, tables: list[TableResults]) -> list[Rating]:
    """The newcomer alone, on the final's scale, at the rank that it would have taken there."""
    newcomer, barred = late.entries.get(opponent=False).version, _disqualified(late)
    if newcomer.pk in barred or not tables or late.contest is None:
        return []
    final = late.contest.rounds.final()
    final_tables = _read(final.board)
    field = _fit_without(barred, final_tables)[1]
    if not (usable := _within(field, newcomer.pk, tables)):
        field = _fit(final_tables)  # it met a disqualified entry at every table
        if not (usable := _within(field, newcomer.pk, tables)):
            return []
    rating = elo.rate_against(field, newcomer.pk, [(t.versions, t.totals) for t in usable])
    row = _row(board, rating, _tallies(usable)[newcomer.pk])
    # With an extension, its own earlier version may be in the final, and is no rival.
    own = set(newcomer.bot.versions.values_list("pk", flat=True))
    rivals = _ranked_in(final, field, barred | own)
    row.rank = _ranks([*rivals, rating])[newcomer.pk]
    return [row]


def _within(
    field: elo.Ratings, newcomer: int, tables: Sequence[TableResults]
) -> list[TableResults]:
    return [table for table in tables if all(v == newcomer or v in field for v in table.versions)]


def _adding_up(
    tables: Iterable[TableResults], tallies: defaultdict[int, Tally]
) -> Iterator[tuple[list[int], Totals]]:
    """Passes the tables on to a fit, and adds to each version's tally as they go by."""
    for table in tables:
        for version, tally in zip(table.versions, table.tallies, strict=True):
            tallies[version] += tally
        yield table.versions, table.totals


def _tallies(tables: Sequence[TableResults]) -> dict[int, Tally]:
    tallies = defaultdict[int, Tally](Tally)
    list(_adding_up(tables, tallies))
    return tallies


def _row(board: Board, rating: elo.Rating, tally: Tally) -> Rating:
    return Rating(
        board=board,
        version_id=rating.bot,
        elo=rating.elo,
        low=rating.low,
        high=rating.high,
        games=tally.games,
        provisional=rating.provisional,
        group=rating.group,
        close_to_next=False,
        wins=tally.wins,
        mean_score=tally.mean_score,
        faults=tally.faults,
    )


def _extend_history(board: Board, rows: Sequence[Rating], shift: float) -> None:
    if shift:  # so that a new anchor does not look like a change in every bot's strength
        board.ratingpoints.update(**{name: F(name) + shift for name in ("elo", "low", "high")})
    recorded = dict(board.ratingpoints.order_by().values_list("version").annotate(Max("games")))
    RatingPoint.objects.bulk_create(
        RatingPoint(
            board=board, version_id=r.version_id, elo=r.elo, low=r.low, high=r.high, games=r.games
        )
        for r in rows
        if r.games >= _GROWTH_PER_POINT * recorded.get(r.version_id, 0)
    )


def _yardstick(game: str) -> int | None:
    house = Bot.objects.ready(game).filter(owner__username=HOUSE)
    versions = dict(house.values_list("name", "active_version"))
    return versions.get(YARDSTICK) or versions.get(RANDOM)
