"""Adding results to the boards' totals, from which ratings are fitted."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from operator import add
from typing import NamedTuple, Self

from django.db import transaction
from django.db.models import QuerySet

from arena.models import Board, Match, TableTotal
from engine.play.record import GameRecord, ranks_by_deal
from engine.play.tally import Tally
from engine.stats.totals import Totals

_BATCH = 400


class TableResults(NamedTuple):
    """What some versions have played together. Positions are by rising version id."""

    versions: list[int]
    totals: Totals
    tallies: list[Tally]

    @classmethod
    def of_match(cls, versions: Sequence[int], records: Sequence[GameRecord]) -> Self:
        """`versions` are by their position in the match."""
        distinct = sorted(set(versions))
        positions = [versions.index(version) for version in distinct]
        deals = ranks_by_deal(records, positions)
        if len(distinct) < len(versions):
            # A benchmark seats copies of one house bot, and is rated as a table without them. Such
            # a table has fewer games to a deal, so each rotation takes its turn to be among them.
            deals = [
                (games * 2)[record.deal % len(games) :][: len(distinct)]
                for games, record in zip(deals, records[:: len(versions)], strict=True)
            ]
        tallies = [Tally.of(records, place) for place in positions]
        return cls(distinct, Totals.from_deals(deals), tallies)


def read(rows: QuerySet[TableTotal]) -> Iterator[TableResults]:
    """Yields each table's results. Making a model of each row would take most of the time."""
    for key, packed in rows.values_list("key", "packed").iterator():
        yield TableResults(TableTotal.ids_in(key), *TableTotal.unpack(packed))


def read_without_tallies(rows: QuerySet[TableTotal]) -> list[tuple[list[int], Totals]]:
    """Each table's versions and totals, which takes half the time of `read`."""
    stored = rows.values_list("key", "packed")
    return [(TableTotal.ids_in(key), TableTotal.totals_in(packed)) for key, packed in stored]


def count(tables: Iterable[TableResults], boards: Sequence[int]) -> None:
    """Adds results to the boards' totals. Call this in a transaction that has touched them."""
    remaining = iter(tables)
    while batch := list(islice(remaining, _BATCH)):
        _count_batch(batch, boards)


@transaction.atomic
def rebuild(board: Board) -> None:
    """Counts a board again from its matches alone."""
    Board.objects.filter(pk=board.pk).touch()
    board.totals.all().delete()
    count(_from_matches(board), [board.pk])


def _from_matches(board: Board) -> Iterator[TableResults]:
    finished = Match.objects.filter(status=Match.Status.FINISHED)
    if board.tournament_id:
        finished = finished.filter(tournament=board.tournament_id)
    else:
        finished = finished.filter(rated=True, **Board.key_for(board))
    for match in finished.select_related("result").prefetch_related("table").iterator(_BATCH):
        yield TableResults.of_match(
            [seat.version_id for seat in match.table.all()], match.result.records
        )


def _count_batch(tables: Sequence[TableResults], boards: Sequence[int]) -> None:
    """Adds some tables' results in three queries at most, as workers wait for each other here."""
    keys = [TableTotal.key_of(table.versions) for table in tables]
    stored = TableTotal.objects.filter(board__in=boards, key__in=keys)
    sums = {
        (board, key): TableTotal.unpack(packed)
        for board, key, packed in stored.values_list("board", "key", "packed")
    }
    known = set(sums)
    for key, (_, totals, tallies) in zip(keys, tables, strict=True):
        for board in boards:
            before = sums.get((board, key))
            sums[board, key] = (
                (before[0] + totals, list(map(add, before[1], tallies)))
                if before
                else (totals, tallies)
            )
    rows = TableTotal.objects.bulk_create(
        [
            TableTotal(board_id=board, key=key, packed=TableTotal.pack(*summed))
            for (board, key), summed in sums.items()
        ],
        update_conflicts=True,
        unique_fields=["board", "key"],
        update_fields=["packed"],
    )
    link = TableTotal.versions.through
    link.objects.bulk_create(
        link(tabletotal_id=row.pk, version_id=version)
        for row in rows
        if (row.board_id, row.key) not in known
        for version in TableTotal.ids_in(row.key)
    )
