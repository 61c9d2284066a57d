"""The home page."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from arena.models import Rating
from arena.services.home import next_step
from arena.services.home.game_art import Art, art_of
from arena.services.ratings import leaderboards
from arena.web.courses.agenda import agenda_context
from bots import house_bots
from engine.game import Game
from engine.games import BUILT_IN, GAMES

_LEADERS = 3
_DUE = 10


@dataclass(frozen=True)
class GameCard:
    game: Game
    art: Art
    leaders: list[Rating]

    @property
    def awaits_leaders(self) -> bool:
        """Whether it has none yet, and the ladder will find some before any user has a bot."""
        name, seats = self.game.name, self.game.seats[0]
        is_played = settings.ARENA_LADDER and (name, seats) in settings.ARENA_LADDER_BOARDS
        if self.leaders or not is_played:
            return False
        return name in BUILT_IN or len(house_bots(name)) >= seats


@cache_control(private=True, no_cache=True)
def page(request: HttpRequest) -> HttpResponse:
    leaders = leaderboards.leaders(_LEADERS)
    cards = [GameCard(game, art_of(game), leaders.get(name, [])) for name, game in GAMES.items()]
    context = agenda_context(request, None, _DUE)
    step = next_step.for_visitor(request.user, context.get("agenda", ()))
    return render(request, "home/page.html", context | {"cards": cards, "step": step})
