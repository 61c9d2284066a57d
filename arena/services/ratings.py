"""Fitting a board's ratings to its totals."""

import time
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from arena.models import HOUSE, Board, Bot, Rating, RatingPoint, Tournament, Version
from arena.services import ladder, totals
from arena.services.totals import Table
from bots import YARDSTICK
from engine.stats import elo
from engine.tally import Tally

_LEAST_REST = timedelta(seconds=1)
_REST_WITH_NO_LADDER_WAITING = timedelta(seconds=3)  # then only readers want the news
_REST_PER_SECOND_FITTING = 10  # so a large board takes at most a tenth of a core
_GROWTH_PER_POINT = 1.2  # a version's history gains a point each time its games grow this much
_TIE_DECIMALS = 6  # any smaller gap is rounding error


def due() -> list[Board]:
    """The boards that have news, and have rested since their last fit."""
    return list(Board.objects.stale().filter(refit_after__lte=timezone.now()))


def refit(board: Board) -> None:
    """`board.revision` must have been read before the totals are, as a fresh row's is."""
    started = time.thread_time()
    # Read before the totals too: a match that finishes in between must be in one or the other.
    waiting = ladder.waiting_tables(board)
    tables = _read(board)
    next_tables: list[tuple[int, ...]] = []
    if board.tournament is None:
        anchor = _yardstick(board.game)
        fitted = _fit(tables, anchor)
        active = _active_versions(board.game)
        rows = _rows(board, tables, fitted, [r.bot for r in fitted.rows if r.bot in active])
        next_tables = ladder.choose(board, fitted, rows, anchor, waiting, _rest(started))
    elif board.tournament.kind == Tournament.Kind.LATE:
        rows = _late_rows(board, board.tournament, tables)
    else:
        barred = _disqualified(board.tournament)
        tables, fitted = _fit_without(barred, tables)
        rows = _rows(board, tables, fitted, _by_elo(fitted, barred))

    with transaction.atomic():
        # Of two schedulers, the one with the older totals must not write last.
        row = Board.objects.filter(pk=board.pk)
        if row.filter(fitted_revision__lt=board.revision).update(fitted_revision=board.revision):
            board.ratings.all().delete()
            Rating.objects.bulk_create(rows)
            if board.tournament is None:
                _extend_history(board, rows)
                ladder.enqueue(board, next_tables, rows)
            least = _LEAST_REST if waiting or next_tables else _REST_WITH_NO_LADDER_WAITING
            row.update(refit_after=timezone.now() + max(least, _rest(started)))


def _rest(started: float) -> timedelta:
    """By CPU time, or a wait for a core or a lock would be paid for ten times over."""
    spent = timedelta(seconds=time.thread_time() - started)
    return max(_LEAST_REST, spent * _REST_PER_SECOND_FITTING)


def _read(board: Board) -> list[Table]:
    return totals.read(board.totals.all())


def _fit(tables: Sequence[Table], anchor: int | None = None) -> elo.Ratings:
    return elo.fit([(table.versions, table.totals) for table in tables], anchor=anchor)


def _disqualified(tournament: Tournament) -> set[int]:
    if tournament.contest_id is None:
        return set()
    entries = Version.objects.filter(bot__entrant__contest=tournament.contest_id)
    return set(entries.exclude(bot__entrant__disqualified_for="").values_list("pk", flat=True))


def _fit_without(barred: set[int], tables: list[Table]) -> tuple[list[Table], elo.Ratings]:
    """Their tables go whole, since one seat can help or hinder the others.

    In a small field that can leave someone with no rating, or none that compares with the rest.
    Then every table stays, and the barred versions serve as unranked opponents.
    """
    kept = [table for table in tables if barred.isdisjoint(table.versions)]
    fitted = _fit(kept)
    others = {version for table in tables for version in table.versions} - barred
    if len(kept) == len(tables) or all(v in fitted and fitted[v].group == 0 for v in others):
        return kept, fitted
    return tables, _fit(tables)


def _by_elo(fitted: elo.Ratings, barred: set[int]) -> list[int]:
    """Not with provisional rows last, as on a leaderboard: an unbeaten winner is provisional."""
    rows = sorted(fitted.rows, key=lambda row: (-round(row.elo, _TIE_DECIMALS), row.bot))
    return [row.bot for row in rows if row.bot not in barred]


def _rows(
    board: Board, tables: Sequence[Table], fitted: elo.Ratings, ranked: Sequence[int]
) -> list[Rating]:
    tallies = _tallies(tables)
    rows = {rating.bot: _row(board, rating, tallies[rating.bot]) for rating in fitted.rows}
    for rank, version in enumerate(ranked, start=1):
        rows[version].rank = rank
    for version, below in pairwise(ranked):
        rows[version].close_to_next = not fitted.told_apart(version, below)
    return list(rows.values())


def _late_rows(board: Board, late: Tournament, tables: list[Table]) -> list[Rating]:
    """The newcomer alone, on the final's scale, at the rank that it would have taken there."""
    newcomer, barred = late.entries.get(opponent=False).version, _disqualified(late)
    if newcomer.pk in barred or not tables or late.contest is None:
        return []
    final_tables = _read(late.contest.final.board)
    field = _fit_without(barred, final_tables)[1]
    if not (usable := _within(field, newcomer.pk, tables)):
        field = _fit(final_tables)  # it met a disqualified entry at every table
        if not (usable := _within(field, newcomer.pk, tables)):
            return []
    rating = elo.rate_against(field, newcomer.pk, [(t.versions, t.totals) for t in usable])
    row = _row(board, rating, _tallies(usable)[newcomer.pk])
    # With an extension, its own earlier version may be in the final, and is no rival.
    own = set(newcomer.bot.versions.values_list("pk", flat=True))
    leads = (field[rival].elo - rating.elo for rival in _by_elo(field, barred | own))
    row.rank = 1 + sum(round(lead, _TIE_DECIMALS) >= 0 for lead in leads)
    return [row]


def _within(field: elo.Ratings, newcomer: int, tables: Sequence[Table]) -> list[Table]:
    return [table for table in tables if all(v == newcomer or v in field for v in table.versions)]


def _tallies(tables: Sequence[Table]) -> dict[int, Tally]:
    tallies = defaultdict[int, Tally](Tally)
    for table in tables:
        for version, tally in zip(table.versions, table.tallies, strict=True):
            tallies[version] += tally
    return tallies


def _row(board: Board, rating: elo.Rating, tally: Tally) -> Rating:
    return Rating(
        board=board,
        version_id=rating.bot,
        elo=rating.elo,
        low=rating.low,
        high=rating.high,
        games=rating.games,
        provisional=rating.provisional,
        group=rating.group,
        close_to_next=False,
        wins=tally.wins,
        mean_score=tally.mean_score,
        faults=tally.faults,
    )


def _extend_history(board: Board, rows: Sequence[Rating]) -> None:
    recorded = dict(board.ratingpoints.order_by().values_list("version").annotate(Max("games")))
    RatingPoint.objects.bulk_create(
        RatingPoint(
            board=board, version_id=r.version_id, elo=r.elo, low=r.low, high=r.high, games=r.games
        )
        for r in rows
        if r.games >= _GROWTH_PER_POINT * recorded.get(r.version_id, 0)
    )


def _active_versions(game: str) -> set[int]:
    return set(Bot.objects.ready(game).values_list("active_version", flat=True))


def _yardstick(game: str) -> int | None:
    steady = Bot.objects.filter(owner__username=HOUSE, game=game, name=YARDSTICK)
    return steady.values_list("active_version", flat=True).first()
