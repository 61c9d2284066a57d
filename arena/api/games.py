"""Games and their leaderboards."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound

from arena.api.base import NamesAVersion
from arena.models import Rating
from arena.services import leaderboards
from engine.errors import InputError
from engine.game import Game
from engine.games import GAMES, find_game


class OptionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    help = serializers.CharField()
    default = serializers.JSONField()
    is_switch = serializers.BooleanField()
    least = serializers.IntegerField()
    greatest = serializers.IntegerField()
    choices = serializers.ListField(
        child=serializers.IntegerField(), help_text="If there are any, no other number is allowed."
    )


class GameSerializer(serializers.Serializer[Game]):
    name = serializers.CharField()
    title = serializers.CharField()
    rules = serializers.IntegerField()
    seats = serializers.ListField(child=serializers.IntegerField())
    options = OptionSerializer(many=True)


class RowSerializer(NamesAVersion, serializers.ModelSerializer[Rating]):
    class Meta:
        model = Rating
        fields = (
            "rank bot name owner version elo low high games provisional close_to_next group wins "
            "mean_score faults"
        ).split()


class LeaderboardRowSerializer(RowSerializer):
    paused = serializers.BooleanField(source="mostly_faults")

    class Meta(RowSerializer.Meta):
        fields = [*RowSerializer.Meta.fields, "paused"]


class GameList(generics.ListAPIView[Any]):
    """The games, with their seat counts and rule options."""

    serializer_class = GameSerializer
    filter_backends = []

    def get_queryset(self) -> Any:
        return list(GAMES.values())


@extend_schema(parameters=[OpenApiParameter("seats", int, default=2)])
class Leaderboard(generics.ListAPIView[Rating]):
    """Active versions, highest Elo first. Those with under 30 deals come last."""

    serializer_class = LeaderboardRowSerializer
    filter_backends = []

    def get_queryset(self) -> QuerySet[Rating]:
        try:
            game = find_game(self.kwargs["game"])
        except InputError as error:
            raise NotFound(str(error)) from None
        return leaderboards.rows(game, leaderboards.read_seats(game, self.request.GET.get("seats")))
