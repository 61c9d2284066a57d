"""The game that plays on the home page."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import views
from rest_framework.exceptions import NotFound
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from arena.services.home import showcase
from engine.errors import InputError
from engine.games import find_game


class Showcase(views.APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, game: str) -> HttpResponse:
        """The opening of a recent public match, as pictures. Until there is one, of a sample."""
        try:
            rule_set = find_game(game)
        except InputError as error:
            raise NotFound(str(error)) from None
        return HttpResponse(showcase.as_json(rule_set), content_type="application/json")
