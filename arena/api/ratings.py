"""Leaderboards."""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, serializers
from rest_framework.exceptions import NotFound

from arena.api.common.base import NamesAVersion
from arena.models import Rating
from arena.services.ratings import leaderboards
from engine.errors import InputError
from engine.games import find_game

SEATS = OpenApiParameter("seats", int, description="By default, the game's smallest table.")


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


@extend_schema(parameters=[SEATS])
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
