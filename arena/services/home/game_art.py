"""A few cards that stand for a game. They come from its own picture, so a plug-in has some too."""

from dataclasses import dataclass
from functools import partial

from django.core.cache import cache

from arena.services.home import showcase
from engine.errors import GameError
from engine.game import Game
from engine.games import code_of
from engine.picture import Area, Card

_IN_A_FAN = 5
_GRID_ROWS, _GRID_COLUMNS = 2, 5
_LONGEST_TEXT = 3  # that fits so small a card
_BACK = Card("down", "", "")


@dataclass(frozen=True)
class Art:
    cards: list[Card]
    is_grid: bool = False  # of two rows. Otherwise they are a fan


def art_of(game: Game) -> Art:
    """A corner of a seat's grid, a fan of the cards dealt, or else the title's first letters."""
    key = f"art:{game.name}:{code_of(game.name)}"
    art: Art = cache.get_or_set(key, partial(_choose, game), timeout=None)  # type: ignore[assignment]
    return art


def _choose(game: Game) -> Art:
    areas = _dealt(game)
    for area in areas:
        columns = min(area.columns, _GRID_COLUMNS)
        cards = [
            card
            for row in range(_GRID_ROWS)
            for card in area.cards[row * area.columns :][:columns]
            if _fits(card)
        ]
        if columns and len(cards) == _GRID_ROWS * columns:
            return Art([_BACK if n % 3 == 1 else card for n, card in enumerate(cards)], True)
    different = {card.text: card for area in areas for card in area.cards if _fits(card)}
    if len(different) > 1:
        return Art(list(different.values())[:_IN_A_FAN])
    letters = [letter.upper() for letter in game.title if letter.isalnum()][:_IN_A_FAN]
    return Art([Card("scarlet" if n % 2 else "black", text, "") for n, text in enumerate(letters)])


def _dealt(game: Game) -> list[Area]:
    """The table after a deal, with every card face up and the seats' areas first."""
    try:
        film = showcase.sample(game, moves=0, seat=None).film
    except GameError:  # its own pages say so, and the home page must not fail with it
        return []
    return sorted((film.areas[n] for n in film.frames[0].areas), key=lambda area: area.seat is None)


def _fits(card: Card) -> bool:
    return card.look not in ("down", "gone") and 0 < len(card.text) <= _LONGEST_TEXT
