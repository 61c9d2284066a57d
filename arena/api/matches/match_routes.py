"""Matches, their logs and their consoles."""

from typing import Any

import django_filters
from django.db.models import QuerySet
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from arena.api.common.base import ID, Collection, IdFilter, NamesAVersion, file_of, route
from arena.models import Console, Match, Seat
from arena.models.matches import MatchQuerySet, SeatQuerySet
from arena.services.common.downloads import attachment
from arena.services.matches import consoles, logs


class SeatSerializer(NamesAVersion, serializers.ModelSerializer[Seat]):
    class Meta:
        model = Seat
        fields = ["bot", "name", "owner", "version", "wins", "mean_score", "faults"]


class MatchSerializer(serializers.ModelSerializer[Match]):
    games = serializers.IntegerField()
    bots = SeatSerializer(source="table", many=True)

    class Meta:
        model = Match
        fields = (
            "id tournament game seats deals games options time_limit rated status finished_at bots"
        ).split()


class MatchFilter(django_filters.FilterSet):  # type: ignore[misc]
    """Filters matches. A bot's are found from its seats, so each filter must suit seats too."""

    tournament = IdFilter("tournament_id")
    bot = IdFilter(method="_seats_of")
    status = django_filters.ChoiceFilter(choices=Match.Status.choices, method="_with_status")

    def filter_queryset(self, queryset: Any) -> Any:
        if self.form.cleaned_data["bot"] is None:
            return super().filter_queryset(queryset)
        return super().filter_queryset(Seat.objects.visible_to(self.request.user)).match_ids()

    def _seats_of(self, seats: SeatQuerySet, name: str, bot: int) -> SeatQuerySet:
        return seats.of_bot(bot)

    def _with_status(self, rows: MatchQuerySet | SeatQuerySet, name: str, status: str) -> Any:
        return rows.with_status(status)


class MatchViewSet(Collection[Match]):
    """Matches, newest first. A ladder match has no tournament."""

    queryset = Match.objects.none()
    serializer_class = MatchSerializer
    filterset_class = MatchFilter

    def get_queryset(self) -> QuerySet[Match]:
        return Match.objects.visible_to(self.request.user).with_bots()

    def filter_queryset(self, queryset: Any) -> Any:
        return super().filter_queryset(queryset) if self.action == "list" else queryset

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset) or []
        return Match.objects.filter(pk__in=page).with_bots() if queryset.model is Seat else page

    @route("GET", gives=file_of("application/jsonl"))
    def log(self, request: Request, pk: str) -> HttpResponseBase:
        """Every game of a finished match."""
        return attachment(logs.match_log(self.get_object()))

    @route("GET", gives=file_of("text/plain"), url_path=f"consoles/(?P<bot>{ID})")
    def console(self, request: Request, pk: str, bot: str) -> HttpResponseBase:
        """What one of your bots printed, and its tracebacks."""
        own = Console.objects.visible_to(request.user).filter(seat__match=self.get_object())
        return attachment(consoles.download(get_object_or_404(own, bot=bot)))
