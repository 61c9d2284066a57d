"""Adding results to the boards' totals, from which ratings are fitted."""

from collections.abc import Iterable, Sequence
from operator import add

from django.db import transaction

from arena.models import Board, Match, TableTotal
from engine.record import GameRecord, ranks_by_deal
from engine.stats.totals import Totals
from engine.tally import Tally


def count_match(
    boards: Iterable[int], versions: Sequence[int], records: Sequence[GameRecord]
) -> None:
    """`versions` are by position. Call this in a transaction that has touched the boards."""
    positions = sorted(range(len(versions)), key=versions.__getitem__)
    totals = Totals.from_deals(ranks_by_deal(records, positions))
    tallies = [Tally.of(records, position) for position in positions]
    for board in boards:
        _add(board, sorted(versions), totals, tallies)


def merge(source: Board, into: int) -> None:
    """Call this in a transaction that has touched the board."""
    for row in source.totals.iterator():
        _add(into, row.version_ids, *row.read())


@transaction.atomic
def rebuild(board: Board) -> None:
    """Counts a board again from its matches alone."""
    Board.objects.filter(pk=board.pk).touch()
    board.totals.all().delete()
    finished = Match.objects.filter(status=Match.Status.FINISHED)
    if board.tournament_id:
        finished = finished.filter(tournament=board.tournament_id)
    else:
        finished = finished.filter(game=board.game, seats=board.seats, rated=True)
    for match in finished.select_related("result").prefetch_related("table").iterator(200):
        versions = [seat.version_id for seat in match.table.all()]
        count_match([board.pk], versions, match.result.records)


def _add(board: int, versions: list[int], totals: Totals, tallies: list[Tally]) -> None:
    key = ",".join(map(str, versions))
    if row := TableTotal.objects.filter(board=board, key=key).first():
        totals_before, tallies_before = row.read()
        row.write(totals_before + totals, list(map(add, tallies_before, tallies)))
        row.save(update_fields=["packed"])
    else:
        row = TableTotal(board_id=board, key=key)
        row.write(totals, tallies)
        row.save()
        row.versions.add(*versions)
