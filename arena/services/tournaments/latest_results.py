"""The latest results that everyone may know, as the feed gives them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, Q, Window
from django.db.models.functions import Coalesce, RowNumber

from arena.models import Rating, Tournament

Kind = Tournament.Kind

MOST = 50
LEADERS = 3


@dataclass(frozen=True)
class Result:
    tournament: Tournament
    at: datetime  # when it became public
    field_size: int
    leaders: list[Rating]  # the first rows of its standings


def newest() -> list[Result]:
    """Finished round robins and public contests' published finals, the newest first."""
    is_public = Q(kind=Kind.ROUND_ROBIN, contest=None) | Q(
        kind=Kind.FINAL, contest__private=False, contest__published_at__isnull=False
    )
    finished = Tournament.objects.filter(is_public, status=Tournament.Status.FINISHED)
    dated = finished.annotate(at=Coalesce("contest__published_at", "ended_at"))
    latest = list(dated.defer("description").order_by("-at", "-pk")[:MOST])
    ranked = (
        Rating.objects.filter(board__tournament__in=latest)
        .listed()
        .annotate(
            row=Window(RowNumber(), partition_by="board", order_by=[F("rank"), F("version")]),
            field_size=Window(Count("pk"), partition_by="board"),
        )
    )
    leaders, sizes = defaultdict[int | None, list[Rating]](list), {}
    for rating in ranked.filter(row__lte=LEADERS):
        leaders[rating.board.tournament_id].append(rating)
        sizes[rating.board.tournament_id] = rating.field_size
    return [Result(each, each.at, sizes.get(each.pk, 0), leaders[each.pk]) for each in latest]
