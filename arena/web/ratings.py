"""The home page and the leaderboards."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from arena.models import Board
from arena.services.ratings import leaderboards
from arena.web.common.actions import game_or_404
from arena.web.common.lists import searched
from arena.web.courses.agenda import agenda_context
from engine.errors import InputError
from engine.games import GAMES

_ROWS_AT_HOME = 5
_DUE_AT_HOME = 10
_SEARCHED = ["version__bot__name", "version__bot__owner_name"]


@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    boards = [(game, list(leaderboards.rows(game, 2)[:_ROWS_AT_HOME])) for game in GAMES.values()]
    context = {"boards": boards, "ladder": settings.ARENA_LADDER}
    return render(
        request, "ratings/home.html", context | agenda_context(request, None, _DUE_AT_HOME)
    )


def leaderboard(request: HttpRequest, game: str) -> HttpResponse:
    rule_set = game_or_404(game)
    try:
        seats = leaderboards.read_seats(rule_set, request.GET.get("seats"))
    except InputError:
        raise Http404 from None
    context = {
        "game": rule_set,
        "seats": seats,
        "sizes": Board.objects.leaderboards().filter(game=game).values_list("seats", flat=True),
        **searched(request, leaderboards.rows(rule_set, seats), _SEARCHED),
        "ladder": settings.ARENA_LADDER and (game, seats) in settings.ARENA_LADDER_BOARDS,
    }
    return render(request, "ratings/leaderboard.html", context)
