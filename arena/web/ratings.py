"""The leaderboards."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from arena.models import Board
from arena.services.ratings import leaderboards
from arena.web.common.actions import game_or_404
from arena.web.common.lists import searched
from bots import yardstick
from engine.errors import InputError

_SEARCHED = ["version__bot__name", "version__bot__owner_name"]


def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    rule_set = game_or_404(game)
    try:
        seats = leaderboards.read_seats(rule_set, request.GET.get("seats"))
    except InputError:
        raise Http404 from None
    context = {
        "game": rule_set,
        "seats": seats,
        "yardstick": yardstick(game),
        "sizes": Board.objects.leaderboards().filter(game=game).values_list("seats", flat=True),
        **searched(request, leaderboards.rows(rule_set, seats), _SEARCHED),
        "ladder": settings.ARENA_LADDER and (game, seats) in settings.ARENA_LADDER_BOARDS,
    }
    return render(request, "ratings/leaderboard.html", context)
