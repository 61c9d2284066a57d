"""Replays, and a person's game against bots. Both are pictures for a browser to draw."""

from typing import Any

import msgspec
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import LARGEST, FileInput, Input, validated
from arena.models import Match, Play
from arena.services.matches import human_play, replays, scenes


class SeatInput(Input):
    seat = serializers.IntegerField(
        default=None, allow_null=True, help_text="Show only what this seat knew."
    )


class LogInput(FileInput, SeatInput):
    log = serializers.IntegerField(
        default=1, min_value=1, max_value=LARGEST, help_text="Which log of a zip, from 1."
    )
    game = serializers.IntegerField(default=1, help_text="Which game of the log, from 1.")


class PlayInput(Input):
    game = serializers.CharField()
    opponents = serializers.ListField(
        child=serializers.IntegerField(), max_length=20, help_text="House bots or your own, by id."
    )
    options = serializers.DictField(required=False)


class SceneInput(Input):
    since = serializers.IntegerField(
        default=0, min_value=0, max_value=LARGEST, help_text="The move at which `history` starts."
    )


class ReadInput(SceneInput):
    whole_turn = serializers.BooleanField(
        default=False, help_text="In mid-turn, start `film` at the end of your turn before."
    )


class HintInput(SceneInput):
    moves = serializers.IntegerField(
        default=None, max_value=LARGEST, help_text="As last given to you."
    )


class MoveInput(SceneInput):
    moves = serializers.IntegerField(max_value=LARGEST, help_text="As last given to you.")
    choice = serializers.IntegerField(max_value=LARGEST, help_text="A place in `choices`.")


class _Open(views.APIView):
    permission_classes = [AllowAny]


class MatchReplay(_Open):
    @extend_schema(parameters=[SeatInput], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int, game: int) -> Response:
        """One game of a finished match, as pictures and sentences."""
        match = get_object_or_404(Match.objects.visible_to(request.user).with_bots(), pk=pk)
        given = validated(SeatInput, request)
        return _plain(replays.of_match(request.user, match, game=game, **given))


class LogReplay(_Open):
    parser_classes = [MultiPartParser]

    @extend_schema(request=LogInput, responses=OpenApiTypes.OBJECT)
    def post(self, request: Request) -> Response:
        """One game of a log or a tournament's zip, as pictures and sentences. Nothing is stored."""
        try:
            return _plain(replays.of_log(**validated(LogInput, request)))
        except replays.LogInZipError as error:
            return Response({"file": [str(error)], "logs": error.logs}, error.status)


class NewPlay(_Open):
    @extend_schema(request=PlayInput, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request) -> Response:
        """Starts an unrated game of your own against bots. Keep its `key`."""
        play = human_play.start(viewer=request.user, **validated(PlayInput, request))
        return _plain(scenes.scene(play, request.user), status=201)


class OnePlay(_Open):
    @extend_schema(parameters=[ReadInput], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, key: str) -> Response:
        """What your seat can see, and its choices when it is your turn."""
        return _scene(request, key, **validated(ReadInput, request))

    @extend_schema(request=MoveInput, responses=OpenApiTypes.OBJECT, operation_id="plays_move")
    def post(self, request: Request, key: str) -> Response:
        """Makes your move."""
        play, given = get_object_or_404(Play, key=key), validated(MoveInput, request)
        human_play.move(play=play, moves=given["moves"], choice=given["choice"])
        return _scene(request, key, given["since"])


class PlayHint(_Open):
    @extend_schema(request=HintInput, responses=OpenApiTypes.OBJECT, operation_id="plays_hint")
    def post(self, request: Request, key: str) -> Response:
        """Asks a house bot what it would do. Read the game until its `hint` is ready."""
        play, given = get_object_or_404(Play, key=key), validated(HintInput, request)
        human_play.ask_for_hint(play=play, moves=given["moves"])
        return _scene(request, key, given["since"])


class PlayReplay(_Open):
    @extend_schema(parameters=[SeatInput], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, key: str, game: int) -> Response:
        """Your game, once it is over, as a replay. `game` is 1."""
        play = get_object_or_404(Play, key=key)
        return _plain(replays.of_play(play, game=game, **validated(SeatInput, request)))


def _scene(request: Request, key: str, since: int, whole_turn: bool = False) -> Response:
    play = get_object_or_404(Play, key=key)
    return _plain(scenes.scene(play, request.user, since=since, whole_turn=whole_turn))


def _plain(value: Any, status: int = 200) -> Response:
    return Response(
        msgspec.to_builtins(value), status, headers={"Cache-Control": "private, no-store"}
    )
