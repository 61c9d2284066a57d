"""The arena itself: its games, what it gives a bot, and how it is doing."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import person
from arena.services.operations import health, workbench
from engine.game import Game
from engine.games import BUILT_IN, GAMES, code_of


class AboutSerializer(serializers.Serializer[Any]):
    python = serializers.CharField()
    workbench = serializers.CharField(help_text="The name of its wheel, under /workbench/.")
    numpy = serializers.CharField()
    modules = serializers.ListField(child=serializers.CharField())
    packages = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        help_text="The version of each of `modules` that the operator has added.",
    )
    limits = serializers.DictField(child=serializers.FloatField())


class FindingSerializer(serializers.Serializer[Any]):
    part = serializers.CharField()
    level = serializers.CharField()
    detail = serializers.CharField()
    remedy = serializers.CharField(allow_blank=True)


class About(views.APIView):
    @extend_schema(responses=AboutSerializer)
    def get(self, request: Request) -> Response:
        """The Python, modules and limits that a bot gets here."""
        return Response(workbench.about())


class Status(views.APIView):
    @extend_schema(responses=FindingSerializer(many=True))
    def get(self, request: Request) -> Response:
        """How each part of the service is doing, for administrators."""
        return Response(FindingSerializer(health.status_for(person(request)), many=True).data)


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
    code = serializers.SerializerMethodField(help_text="A digest of a plug-in's code, or null.")

    def get_code(self, game: Game) -> str | None:
        return None if game.name in BUILT_IN else code_of(game.name)


class GameList(generics.ListAPIView[Any]):
    """The games, with their seat counts and rule options."""

    serializer_class = GameSerializer
    filter_backends = []

    def get_queryset(self) -> Any:
        return list(GAMES.values())
