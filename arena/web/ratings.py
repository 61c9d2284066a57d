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
from bots import house_bots, yardstick
from engine.errors import InputError
from engine.game import Game
from engine.games import BUILT_IN, GAMES

_ROWS_AT_HOME = 5
_DUE_AT_HOME = 10
_SEARCHED = ["version__bot__name", "version__bot__owner_name"]


@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    boards = [
        (game, list(leaderboards.rows(game, game.seats[0])[:_ROWS_AT_HOME]), _house_can_play(game))
        for game in GAMES.values()
    ]
    context = {"boards": boards}
    return render(
        request, "ratings/home.html", context | agenda_context(request, None, _DUE_AT_HOME)
    )


def _house_can_play(game: Game) -> bool:
    """Whether the ladder starts before any user has a bot."""
    has_enough = game.name in BUILT_IN or len(house_bots(game.name)) >= game.seats[0]
    return settings.ARENA_LADDER and has_enough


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
