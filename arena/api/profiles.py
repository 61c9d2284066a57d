"""Public profiles."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers, viewsets
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import NamesAVersion, route
from arena.api.ratings import LeaderboardRowSerializer
from arena.models import Bot, User
from arena.services.profiles import public_profiles


class BoardRatingSerializer(LeaderboardRowSerializer):
    game = serializers.CharField(source="board.game")
    seats = serializers.IntegerField(source="board.seats")

    class Meta(LeaderboardRowSerializer.Meta):
        fields = ["game", "seats", *LeaderboardRowSerializer.Meta.fields]


class ProfileSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    bots = serializers.IntegerField()
    tournaments = serializers.IntegerField(help_text="The finished round robins that it was in.")
    wins = serializers.IntegerField(help_text="Those in which one of its bots came first.")
    best_ratings = BoardRatingSerializer(many=True, help_text="Its best on each leaderboard.")


class ProfileBotSerializer(serializers.ModelSerializer[Bot]):
    open_source = serializers.BooleanField(source="is_open_source")
    ratings = serializers.SerializerMethodField()

    class Meta:
        model = Bot
        fields = ["id", "name", "game", "description", "retired", "open_source", "ratings"]

    @extend_schema_field(BoardRatingSerializer(many=True))
    def get_ratings(self, bot: Any) -> Any:
        standing = bot.active_version.standing if bot.active_version else []
        return BoardRatingSerializer(standing, many=True).data


class ProfileResultSerializer(NamesAVersion):
    tournament = serializers.IntegerField(source="board.tournament_id")
    tournament_name = serializers.CharField(source="board.tournament.name")
    game = serializers.CharField(source="board.game")
    ended_at = serializers.DateTimeField(source="board.tournament.ended_at")
    rank = serializers.IntegerField()
    field_size = serializers.IntegerField()


@extend_schema(parameters=[OpenApiParameter("name", str, "path", description="As it is shown.")])
class ProfileViewSet(viewsets.GenericViewSet[User]):
    """What anyone may know of a person. Nothing of a contest or a course is in it."""

    queryset = User.objects.none()
    serializer_class = ProfileSerializer
    lookup_url_kwarg, lookup_value_regex = "name", "[^/]+"

    def get_object(self) -> User:
        if user := public_profiles.find(self.kwargs["name"], self.request.user):
            return user
        raise NotFound("There is no profile under this name.")

    def retrieve(self, request: Request, name: str) -> Response:
        return Response(ProfileSerializer(public_profiles.summary(self.get_object())).data)

    @route("GET", gives=ProfileBotSerializer(many=True))
    def bots(self, request: Request, name: str) -> Response:
        """Those in play come first, each with its active version's ratings."""
        page = self.paginate_queryset(public_profiles.bots_of(self.get_object()))
        return self.get_paginated_response(ProfileBotSerializer(page, many=True).data)

    @route("GET", gives=ProfileResultSerializer(many=True))
    def results(self, request: Request, name: str) -> Response:
        """Its bots' places in finished round robins, the newest first."""
        page = self.paginate_queryset(public_profiles.results_of(self.get_object()))
        return self.get_paginated_response(ProfileResultSerializer(page, many=True).data)
