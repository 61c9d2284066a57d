"""Reviews of games, and a bot's habits. POST asks for one, and GET reads it when it is made."""

from typing import Any

import msgspec
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import views
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import person
from arena.models import Bot, Match, Play, Review
from arena.services.reviews import game_reviews, habits

_reads = extend_schema(responses=OpenApiTypes.OBJECT)
_asks = extend_schema(request=None, responses=dict.fromkeys([200, 202], OpenApiTypes.OBJECT))


class _OfAGame(views.APIView):
    permission_classes = [AllowAny]

    def find(self, request: Request, **address: Any) -> game_reviews.Reviewable:
        raise NotImplementedError

    @_reads
    def get(self, request: Request, **address: Any) -> Response:
        """The seat's mistakes, lucky cards and chance to win, once `status` is `finished`."""
        return _answer(request, self.find(request, **address).read())

    @_asks
    def post(self, request: Request, **address: Any) -> Response:
        """Has a worker make the review, unless it is made or under way."""
        seat = self.find(request, **address)
        seat.ask()
        return _answer(request, seat.read())


class MatchReview(_OfAGame):
    def find(self, request: Request, **address: Any) -> game_reviews.Reviewable:
        visible = Match.objects.visible_to(request.user).with_bots()
        match = get_object_or_404(visible, pk=address.pop("pk"))
        return game_reviews.in_match(request.user, match, **address)


class PlayReview(_OfAGame):
    def find(self, request: Request, **address: Any) -> game_reviews.Reviewable:
        return game_reviews.in_play(request.user, get_object_or_404(Play, **address))


class Habits(views.APIView):
    permission_classes = [IsAuthenticated]

    @_reads
    def get(self, request: Request, pk: int) -> Response:
        """The habits of your bot's active version, once `status` is `finished`."""
        return _answer(request, habits.read(request.user, _bot(request, pk)))

    @_asks
    def post(self, request: Request, pk: int) -> Response:
        """Has a worker find them, from a sample of that version's latest games."""
        habits.ask(user=person(request), bot=_bot(request, pk))
        return self.get(request, pk)


def _bot(request: Request, pk: int) -> Bot:
    return get_object_or_404(Bot.objects.visible_to(request.user), pk=pk)


def _answer(request: Request, review: game_reviews.GameReview | habits.BotHabits) -> Response:
    is_accepted = request.method == "POST" and review.status == Review.Status.WAITING
    headers = {"Cache-Control": "private, no-store"}
    return Response(msgspec.to_builtins(review), 202 if is_accepted else 200, headers=headers)
