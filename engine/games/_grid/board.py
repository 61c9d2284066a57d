"""The table as a picture. A card's colour tells its points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from engine.game import Action, unhandled
from engine.games._grid.actions import Draw, Flip, Keep, Reject, Take
from engine.games._grid.layout import Layout
from engine.games._grid.rules import State
from engine.games._grid.text import a_card, card_name
from engine.games._grid.view import View
from engine.options import Options
from engine.picture import Area, Card, Choice, Look, count_of

_LOOKS: tuple[tuple[int, Look], ...] = ((-1, "blue"), (0, "teal"), (4, "green"), (8, "yellow"))

_PROMPTS = {
    "flip": "Before the turns begin, pick one of your cards to turn up.",
    "turn": "Draw from the pile. Or pick the top discard, then the card it replaces.",
    "drawn": "Pick the card it replaces. Or pick the discards to drop it, then a card to turn up.",
}


@dataclass(frozen=True)
class Board:
    layout: Callable[[Options], Layout[Any]]
    points: Callable[[Any], int]  # of a card
    face_up_score: Callable[[Any], int]  # of a grid

    def draw(
        self, view: View[Any], secrets: State[Any, Any] | None, names: Sequence[str]
    ) -> list[Area]:
        in_hand = Card("gone", "", "No drawn card")
        if view.phase == "drawn":
            in_hand = self._card(secrets._pile[-1] if secrets else view.drawn, "Drawn")
        pile = self._card(None, "Draw pile", "pile")
        discard = self._card(view.discards[-1], "Discard pile", "discards")
        return [
            Area("Draw pile", count_of(view.pile_size), (pile,)),
            Area("Discards", count_of(len(view.discards)), (discard,)),
            Area("Drawn", "", (in_hand,)),
            *(self._grid(view, secrets, seat, name) for seat, name in enumerate(names)),
        ]

    def _grid(self, view: View[Any], secrets: State[Any, Any] | None, seat: int, name: str) -> Area:
        layout, grid, cards = self.layout(view.options), view.grids[seat], []
        for slot in layout.slots:
            place, key = f"Slot {slot}", f"slot {slot}" if seat == view.seat else ""
            if slot not in grid:
                cards.append(Card("gone", "", f"{place}: removed"))
            elif grid[slot] is None and secrets:
                cards.append(self._card(secrets._grids[seat][slot], place, secret=True))
            else:
                cards.append(self._card(grid[slot], place, key))
        closed = ", closed" * (seat == view.closer)
        note = f"Total {view.totals[seat]}, showing {self.face_up_score(grid)}{closed}"
        return Area(name, note, tuple(cards), seat, len(layout.columns))

    def _card(self, card: object, place: str, key: str = "", secret: bool = False) -> Card:
        if card is None:
            return Card("down", "", f"{place}: face down", key)
        look: Look = next((look for most, look in _LOOKS if self.points(card) <= most), "red")
        return Card(look, card_name(card), f"{place}: {card}{', face down' * secret}", key, secret)


def prompt(view: View[Any]) -> str:
    if view.phase == "drawn":
        return f"You drew {a_card(view.drawn)}. {_PROMPTS['drawn']}"
    return "Your last turn of the round. " * (view.closer is not None) + _PROMPTS[view.phase]


def offer(action: Action, names: Sequence[str]) -> Choice:
    match action:
        case Flip(slot):
            return Choice(f"Turn up slot {slot}", (f"slot {slot}",))
        case Take(slot):
            return Choice(f"Take the discard into slot {slot}", ("discards", f"slot {slot}"))
        case Keep(slot):
            return Choice(f"Keep it in slot {slot}", (f"slot {slot}",))
        case Reject(slot):
            return Choice(f"Discard it and turn up slot {slot}", ("discards", f"slot {slot}"))
        case Draw():
            return Choice("Draw", ("pile",))
    raise unhandled(action)
