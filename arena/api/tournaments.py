"""Tournaments and challenges."""

from dataclasses import replace
from typing import Any

import django_filters
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import (
    LARGEST,
    Collection,
    IdFilter,
    Input,
    MatchSettingsInput,
    MomentField,
    file_of,
    person,
    route,
    validated,
)
from arena.api.ratings import RowSerializer
from arena.models import Bot, Tournament
from arena.models.tournaments import TournamentQuerySet
from arena.services.common.downloads import attachment
from arena.services.matches import logs
from arena.services.ratings import head_to_head
from arena.services.tournaments import scheduling, seasons, series


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    creator = serializers.SerializerMethodField()
    rated = serializers.BooleanField()
    bots = serializers.SerializerMethodField(help_text="Null for every ready bot, or a contest's.")
    seed = serializers.CharField(source="shown_seed", allow_null=True, help_text="Once it is over.")
    series = serializers.IntegerField(
        allow_null=True, help_text="If it recurs, the id of its first occurrence."
    )

    class Meta:
        model = Tournament
        fields = (
            "id name kind creator contest game seats deals options time_limit bots max_games "
            "starts_at time_zone repeat seed rated unrated_because status problem games_total "
            "games_played ended_at description series"
        ).split()

    def get_creator(self, tournament: Tournament) -> str | None:
        return tournament.creator_name if tournament.creator else None

    def get_bots(self, tournament: Tournament) -> list[int] | None:
        return [bot.pk for bot in tournament.invited.all()] or None


class TournamentInput(MatchSettingsInput):
    bots = serializers.ListField(
        child=serializers.IntegerField(), required=False, allow_null=True, max_length=10_000
    )
    starts_at = MomentField(required=False, allow_null=True)
    repeat = serializers.ChoiceField(Tournament.Repeat.choices, required=False, allow_blank=True)
    seed = serializers.CharField(required=False, allow_null=True, allow_blank=True)
    max_games = serializers.IntegerField(required=False, allow_null=True, max_value=LARGEST)


class ForecastSerializer(serializers.Serializer[Any]):
    bots = serializers.IntegerField()
    tables = serializers.IntegerField()
    games = serializers.IntegerField()
    seconds = serializers.FloatField()
    unrated_because = serializers.CharField(allow_blank=True)


class CrossRowSerializer(RowSerializer):
    shares = serializers.ListField(
        child=serializers.FloatField(allow_null=True),
        help_text="How often it finished ahead of each row of this page, a tie counting half.",
    )

    class Meta(RowSerializer.Meta):
        fields = ["rank", "bot", "name", "version", "shares"]


def _with_shares(page: list[Any]) -> list[Any]:
    for rating, row in zip(page, head_to_head.cross_table(page), strict=True):
        rating.shares = [record and record.share for record in row]
    return page


class NextRunSerializer(serializers.Serializer[Any]):
    starts_at = serializers.DateTimeField()
    tournament = serializers.IntegerField(
        source="occurrence.pk", allow_null=True, help_text="Null until the running one has ended."
    )


class SeasonSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    tournaments = serializers.SerializerMethodField(help_text="Its occurrences so far.")
    previous = serializers.IntegerField(
        source="previous.pk", allow_null=True, help_text="An occurrence of the season before."
    )
    following = serializers.IntegerField(
        source="following.pk", allow_null=True, help_text="An occurrence of the season after."
    )

    def get_tournaments(self, season: seasons.Season) -> list[int]:
        return [each.pk for each in season.occurrences]


class SeriesSerializer(serializers.Serializer[Any]):
    next_run = NextRunSerializer(allow_null=True, help_text="Null once the series has ended.")
    season = SeasonSerializer(allow_null=True, help_text="Null for a contest's practice rounds.")


class SeasonResultSerializer(serializers.Serializer[Any]):
    tournament = serializers.IntegerField(source="tournament_id")
    place = serializers.IntegerField()
    points = serializers.IntegerField(source="season_points")


class SeasonRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    bot = serializers.IntegerField(source="bot.pk")
    name = serializers.CharField(source="bot.name")
    owner = serializers.CharField(source="bot.owner_name")
    points = serializers.IntegerField()
    wins = serializers.IntegerField()
    results = SeasonResultSerializer(source="played", many=True)


class ChallengeInput(Input):
    bot = serializers.IntegerField(help_text="Yours.")
    opponent = serializers.IntegerField()
    deals = serializers.IntegerField(default=50, max_value=LARGEST)


class TournamentFilter(django_filters.FilterSet):  # type: ignore[misc]
    game = django_filters.CharFilter()
    status = django_filters.ChoiceFilter(choices=Tournament.Status.choices)
    kind = django_filters.ChoiceFilter(choices=Tournament.Kind.choices)
    contest = IdFilter("contest_id")
    series = IdFilter(method="in_series")

    def in_series(self, rows: TournamentQuerySet, _: str, first: int) -> QuerySet[Tournament]:
        return rows.in_series(first)


class TournamentViewSet(Collection[Tournament]):
    """Tournaments, newest first. Challenges and the rounds of contests are tournaments too."""

    queryset = Tournament.objects.none()
    serializer_class = TournamentSerializer
    filterset_class = TournamentFilter

    def get_queryset(self) -> QuerySet[Tournament]:
        visible = Tournament.objects.visible_to(self.request.user)
        if self.action in ("standings", "csv", "cross_table", "logs", "series", "season"):
            return visible
        invited = Prefetch("invited", Bot.objects.only("pk"))
        return visible.select_related("creator").prefetch_related(invited)

    @extend_schema(request=TournamentInput, responses={201: TournamentSerializer})
    def create(self, request: Request) -> Response:
        """Schedules a round robin, for now or for `starts_at`."""
        draft = scheduling.Draft(**validated(TournamentInput, request))
        return self.answer(scheduling.schedule(user=person(request), draft=draft), status=201)

    @extend_schema(request=TournamentInput)
    def partial_update(self, request: Request, pk: str) -> Response:
        """Changes a round robin that has not started."""
        tournament, changes = self.get_object(), validated(TournamentInput, request, partial=True)
        draft = replace(scheduling.as_draft(tournament), **changes)
        scheduling.change(user=person(request), tournament=tournament, draft=draft)
        return self.answer(tournament)

    @route("POST", takes=TournamentInput, gives=ForecastSerializer, detail=False)
    def forecast(self, request: Request) -> Response:
        """What scheduling this would mean. Nothing is saved."""
        draft = scheduling.Draft(**validated(TournamentInput, request))
        forecast = scheduling.forecast(user=person(request), draft=draft)
        return Response(ForecastSerializer(forecast).data)

    @route("POST")
    def cancel(self, request: Request, pk: str) -> Response:
        """Games already played stay counted."""
        tournament = self.get_object()
        scheduling.cancel(user=person(request), tournament=tournament)
        return self.answer(tournament)

    @route("POST")
    def retry(self, request: Request, pk: str) -> Response:
        """Plays again the matches that the arena kept failing to play."""
        tournament = self.get_object()
        scheduling.retry(user=person(request), tournament=tournament)
        return self.answer(tournament)

    @route("GET", gives=SeriesSerializer)
    def series(self, request: Request, pk: str) -> Response:
        """When a recurring tournament runs next, and the season that this occurrence is in."""
        tournament = self.get_object()
        if tournament.series is None:
            raise NotFound("This tournament does not recur.")
        season = seasons.season_of(tournament) if tournament.has_seasons else None
        found = {"next_run": series.next_run(tournament), "season": season}
        return Response(SeriesSerializer(found).data)

    @route("POST", url_path="end-series")
    def end_series(self, request: Request, pk: str) -> Response:
        """Ends the series, given any of its occurrences. One that is running plays to its end."""
        tournament = self.get_object()
        series.end(user=person(request), tournament=tournament)
        return self.answer(tournament)

    @route("GET", gives=SeasonRowSerializer(many=True))
    def season(self, request: Request, pk: str) -> Response:
        """The table of the season that this occurrence is in, by points and then by wins."""
        season = seasons.season_of(self.get_object())
        return self.paged(season.totals(), SeasonRowSerializer, season.rows)

    @route("GET", gives=RowSerializer(many=True))
    def standings(self, request: Request, pk: str) -> Response:
        """Ratings from this tournament's games alone, with a mean of 1500."""
        return self.paged(head_to_head.standings(self.get_object()), RowSerializer)

    @route("GET", gives=file_of("text/csv"))
    def csv(self, request: Request, pk: str) -> HttpResponseBase:
        """The standings, for a spreadsheet."""
        return attachment(head_to_head.standings_csv(self.get_object()))

    @route("GET", gives=CrossRowSerializer(many=True), url_path="cross-table")
    def cross_table(self, request: Request, pk: str) -> Response:
        """The rows of one page of the standings, against each other."""
        standings = head_to_head.standings(self.get_object())
        return self.paged(standings, CrossRowSerializer, _with_shares)

    @route("GET", gives=file_of("application/zip"))
    def logs(self, request: Request, pk: str) -> HttpResponseBase:
        """One `.jsonl` for each match that has finished."""
        return attachment(logs.tournament_logs(self.get_object()))


class Challenges(views.APIView):
    @extend_schema(request=ChallengeInput, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Plays one of your bots against another, unrated."""
        challenge = scheduling.challenge(user=person(request), **validated(ChallengeInput, request))
        return Response(TournamentSerializer(challenge).data, status=201)
