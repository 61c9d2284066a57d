"""Season tables: points for the places in a recurring tournament's occurrences."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, F, Q, QuerySet, Sum, Window
from django.db.models.functions import Rank

from arena.models import Bot, Entry, Tournament
from arena.services.common.refusals import RefusalError
from arena.services.ratings import head_to_head
from engine.stats.ranks import season_points

LENGTH = 12  # occurrences


def award_points(tournament: Tournament) -> None:
    """Stores each entry's place and points, once its standings are final."""
    if not tournament.has_seasons:
        return
    ranked = [row for row in head_to_head.standings(tournament) if not row.version.bot.deleted]
    points = season_points([(row.rank or 0, _owner_of(row.version.bot)) for row in ranked])
    ids = dict(tournament.entries.values_list("version", "pk"))
    scored = (
        Entry(pk=ids[row.version_id], place=row.rank, season_points=won)
        for row, won in zip(ranked, points, strict=True)
    )
    Entry.objects.bulk_update(scored, ["place", "season_points"], batch_size=200)


def _owner_of(bot: Bot) -> Hashable:
    """Whose bots count as one. An entry stands alone, or the points would tell whose it is."""
    return ("bot", bot.pk) if bot.is_house or bot.shows_pseudonym else ("user", bot.owner_id)


@dataclass(frozen=True)
class Row:
    rank: int
    bot: Bot
    points: int
    wins: int
    results: list[Entry | None]  # for each of the season's `counted`; None where it had no place

    @property
    def played(self) -> list[Entry]:
        return [entry for entry in self.results if entry]


@dataclass(frozen=True)
class Season:
    """Up to `LENGTH` occurrences in a row. Those that did not finish are part of it too."""

    number: int
    occurrences: list[Tournament]
    previous: Tournament | None  # the last occurrence of the season before
    following: Tournament | None  # the first of the season after

    @cached_property
    def counted(self) -> list[Tournament]:
        return [each for each in self.occurrences if each.status == Tournament.Status.FINISHED]

    def totals(self) -> QuerySet[Any, Any]:
        """Each bot's rank, by points and then by wins. Pass a page of them to `rows`."""
        by_bot = self._scored().values(bot=F("version__bot"))
        sums = by_bot.annotate(points=Sum("season_points"), wins=Count("pk", filter=Q(place=1)))
        ranked = sums.annotate(rank=Window(Rank(), order_by=["-points", "-wins"]))
        return ranked.order_by("-points", "-wins", "bot")

    def rows(self, totals: Sequence[dict[str, int]]) -> list[Row]:
        ids = [total["bot"] for total in totals]
        bots = Bot.objects.select_related("owner").in_bulk(ids)
        results = defaultdict[int, dict[int, Entry]](dict)
        theirs = self._scored().filter(version__bot__in=ids).select_related("version")
        for entry in theirs.defer("version__console"):
            results[entry.version.bot_id][entry.tournament_id] = entry
        return [
            Row(
                rank=total["rank"],
                bot=bots[total["bot"]],
                points=total["points"],
                wins=total["wins"],
                results=[results[total["bot"]].get(each.pk) for each in self.counted],
            )
            for total in totals
        ]

    def _scored(self) -> QuerySet[Entry]:
        return Entry.objects.filter(tournament__in=self.counted, place__isnull=False)


def season_of(tournament: Tournament) -> Season:
    """The season that this occurrence is part of."""
    if not tournament.has_seasons:
        raise RefusalError("Only a recurring round robin has a season.", status=404)
    # The one that was cancelled to end the series must not open a season of its own.
    never_ran = Q(status=Tournament.Status.CANCELLED, board=None)
    series = Tournament.objects.in_series(tournament.series or 0).exclude(never_ran).order_by("pk")
    earlier_seasons = max(series.filter(pk__lte=tournament.pk).count() - 1, 0) // LENGTH
    start = earlier_seasons * LENGTH
    found = list(series.defer("description")[max(start - 1, 0) : start + LENGTH + 1])
    previous = found.pop(0) if start else None
    following = found.pop() if len(found) > LENGTH else None
    return Season(earlier_seasons + 1, found, previous, following)
