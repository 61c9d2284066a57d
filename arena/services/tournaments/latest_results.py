"""The latest results that everyone may know, as the feed gives them."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, Window
from django.db.models.functions import RowNumber

from arena.models import Rating, Tournament

MOST = 50
LEADERS = 3


@dataclass(frozen=True)
class Result:
    tournament: Tournament
    field_size: int
    leaders: list[Rating]  # the first rows of its standings


def newest(game: str | None = None) -> list[Result]:
    """The round robins that finished last, of one game or of all."""
    finished = Tournament.objects.public_results().defer("description")
    if game:
        finished = finished.filter(game=game)
    latest = list(finished.order_by("-ended_at", "-pk")[:MOST])
    standings = Rating.objects.filter(board__tournament__in=latest).listed()
    numbered: Any = standings.annotate(
        row=Window(RowNumber(), partition_by="board", order_by=[F("rank"), F("version")]),
        field_size=Window(Count("pk"), partition_by="board"),
    )
    leaders, sizes = defaultdict[int | None, list[Rating]](list), {}
    for rating in numbered.filter(row__lte=LEADERS):
        leaders[rating.board.tournament_id].append(rating)
        sizes[rating.board.tournament_id] = rating.field_size
    return [Result(each, sizes.get(each.pk, 0), leaders[each.pk]) for each in latest]
