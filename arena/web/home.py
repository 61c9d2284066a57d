"""The home page."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from arena.models import Rating
from arena.services.home import next_step
from arena.services.home.game_art import Art, art_of
from arena.services.ratings import ladder, leaderboards
from arena.web.courses.agenda import agenda_context
from engine.game import Game
from engine.games import GAMES

_LEADERS = 3
_DUE = 10


@dataclass(frozen=True)
class GameCard:
    game: Game
    art: Art
    leaders: list[Rating]
    awaits_leaders: bool


@cache_control(private=True, no_cache=True)
def page(request: HttpRequest) -> HttpResponse:
    leaders = leaderboards.leaders(_LEADERS)
    awaited = ladder.played_by_the_house([GAMES[name] for name in GAMES if name not in leaders])
    cards = [
        GameCard(game, art_of(game), leaders.get(name, []), name in awaited)
        for name, game in GAMES.items()
    ]
    context = agenda_context(request, None, _DUE)
    step = next_step.for_visitor(request.user, context.get("agenda", ()))
    return render(request, "home/page.html", context | {"cards": cards, "step": step})
