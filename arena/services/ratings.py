"""Fitting a board's ratings to its totals."""

import time
from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from arena.models import HOUSE, Board, Bot, Rating, RatingPoint, Tournament, Version
from arena.services import ladder
from bots import YARDSTICK
from engine.stats import elo
from engine.stats.totals import Totals
from engine.tally import Tally

_LEAST_REST = timedelta(seconds=1)
_REST_PER_SECOND_FITTING = 10  # so a large board takes at most a tenth of the scheduler's time
_GROWTH_PER_POINT = 1.2  # a version's history gains a point each time its games grow this much

Table = tuple[list[int], Totals]


def refit_stale() -> None:
    for board in Board.objects.stale().filter(refit_after__lte=timezone.now()):
        refit(board)


def refit(board: Board) -> None:
    """`board.revision` must have been read before the totals are, as a fresh row's is."""
    started = time.monotonic()
    # Read before the totals too: a match that finishes in between must be in one or the other.
    waiting = ladder.waiting_tables(board)
    tables, tallies = _read(board)
    anchor = None if board.tournament else _yardstick(board.game)
    fitted = elo.fit(tables, anchor=anchor)
    if board.tournament is None:
        rows = _rows(board, fitted, tallies, listed=_active_versions(board.game))
    elif board.tournament.kind == Tournament.Kind.LATE:
        rows = _late_rows(board, board.tournament, tables, tallies)
    else:
        rows = _rows(board, fitted, tallies, listed=tallies.keys())
    next_tables = ladder.choose(board, fitted, rows, anchor, waiting)

    rest = max(
        _LEAST_REST, timedelta(seconds=time.monotonic() - started) * _REST_PER_SECOND_FITTING
    )
    with transaction.atomic():
        # Of two schedulers, the one with the older totals must not write last.
        newest = Board.objects.filter(pk=board.pk, fitted_revision__lt=board.revision)
        if newest.update(fitted_revision=board.revision, refit_after=timezone.now() + rest):
            board.ratings.all().delete()
            Rating.objects.bulk_create(rows)
            if board.tournament is None:
                _extend_history(board, rows)
                ladder.enqueue(board, next_tables)


def _read(board: Board) -> tuple[list[Table], dict[int, Tally]]:
    """A disqualified entry's tables are left out whole."""
    left_out: set[int] = set()
    if board.tournament and board.tournament.contest_id:
        entries = Version.objects.filter(bot__entrant__contest=board.tournament.contest_id)
        left_out.update(
            entries.exclude(bot__entrant__disqualified_for="").values_list("pk", flat=True)
        )
    tables, tallies = [], defaultdict[int, Tally](Tally)
    for row in list(board.totals.all()):
        versions = row.version_ids
        if left_out.isdisjoint(versions):
            totals, own_tallies = row.read()
            tables.append((versions, totals))
            for version, tally in zip(versions, own_tallies, strict=True):
                tallies[version] += tally
    return tables, tallies


def _rows(
    board: Board, fitted: elo.Ratings, tallies: dict[int, Tally], listed: Collection[int]
) -> list[Rating]:
    rows = [_row(board, rating, tallies[rating.bot]) for rating in fitted.rows]
    shown = [row for row in rows if row.version_id in listed]
    for rank, row in enumerate(shown, start=1):
        row.rank = rank
        below = shown[rank] if rank < len(shown) else None
        row.close_to_next = bool(below and not fitted.told_apart(row.version_id, below.version_id))
    return rows


def _late_rows(
    board: Board, late: Tournament, tables: Sequence[Table], tallies: dict[int, Tally]
) -> list[Rating]:
    """The newcomer alone, on the final's scale, at the rank that it would have taken there."""
    newcomer = late.entries.get(opponent=False).version_id
    finals = Tournament.objects.filter(contest=late.contest_id, kind=Tournament.Kind.FINAL)
    final = finals.latest("pk").board
    field = elo.fit(_read(final)[0])
    usable = [table for table in tables if all(v == newcomer or v in field for v in table[0])]
    if not usable:
        return []
    rating = elo.rate_against(field, newcomer, usable)
    row = _row(board, rating, tallies[newcomer])
    row.rank = 1 + sum(other.elo > rating.elo for other in field.rows)
    return [row]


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
