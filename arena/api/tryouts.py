"""Try: a few games of some code against a house bot, which make no version and no entry."""

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from arena.api.common.base import LARGEST, Input, person, private_answer, validated
from arena.api.matches.watch_and_play import SeatInput
from arena.models import Contest, Tryout
from arena.services.bots import tryout_reports, tryouts
from arena.services.contests import entrants


class ContestTryoutInput(Input):
    source = serializers.CharField(  # type: ignore[assignment]  # a field, despite `Field.source`
        trim_whitespace=False,
        allow_blank=True,  # the service says more about that
        help_text="The text of one Python file.",
    )
    opponent = serializers.CharField(
        required=False, help_text="A house bot's name. By default `steady`, or else `random`."
    )
    same_deals_as = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=LARGEST,
        help_text="An earlier try of yours, whose deals are played again.",
    )


class TryoutInput(ContestTryoutInput):
    game = serializers.CharField()


class _SignedIn(views.APIView):
    permission_classes = [IsAuthenticated]


class NewTryout(_SignedIn):
    @extend_schema(request=TryoutInput, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request) -> Response:
        """Starts a try. It takes the place of any try of yours that is still waiting."""
        tryout = tryouts.start(user=person(request), **validated(TryoutInput, request))
        return private_answer(tryout_reports.report(tryout), status=201)


class NewContestTryout(_SignedIn):
    @extend_schema(request=ContestTryoutInput, responses={201: OpenApiTypes.OBJECT})
    def post(self, request: Request, pk: int) -> Response:
        """Starts a try on the settings of a contest that you may enter. It is not an entry."""
        contest = get_object_or_404(Contest.objects.visible_to(request.user), pk=pk)
        given = validated(ContestTryoutInput, request)
        tryout = entrants.try_entry(user=person(request), contest=contest, **given)
        return private_answer(tryout_reports.report(tryout), status=201)


class OneTryout(_SignedIn):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int) -> Response:
        """Your try's result or fault, and its console, once `status` is `finished`."""
        return private_answer(tryout_reports.report(_own(request, pk)))


class TryoutReplay(_SignedIn):
    @extend_schema(parameters=[SeatInput], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, pk: int, game: int) -> Response:
        """One game of your finished try, as pictures and sentences."""
        tryout, given = _own(request, pk), validated(SeatInput, request)
        return private_answer(tryout_reports.replay(tryout, game=game, **given))


def _own(request: Request, pk: int) -> Tryout:
    own = Tryout.objects.visible_to(request.user).select_related("opponent__bot")
    return get_object_or_404(own.defer("packed_code"), pk=pk)
