"""Skyjo as a picture."""

from collections.abc import Sequence

from engine.game import Action
from engine.games.skyjo._actions import Flip, Keep, Reject, Take
from engine.games.skyjo._cards import COLUMNS, SLOTS
from engine.games.skyjo._rules import State
from engine.games.skyjo._view import View
from engine.picture import Area, Card, Choice, Look, count_of

_LOOKS: tuple[tuple[int, Look], ...] = ((-1, "blue"), (0, "teal"), (4, "green"), (8, "yellow"))

_PROMPTS = {
    "flip": "Turn up one of your cards.",
    "turn": "Draw from the pile, or pick the discard and then a slot for it.",
    "drawn": "Pick a slot for the drawn card. Or pick the discard pile, then a card to turn up.",
}


def draw(view: View, secrets: State | None, names: Sequence[str]) -> list[Area]:
    drawn = view.drawn
    if secrets and view.phase == "drawn":
        drawn = secrets._pile[-1]
    in_hand = _card(drawn, "Drawn") if view.phase == "drawn" else Card("gone", "", "No drawn card")
    return [
        Area("Draw pile", count_of(view.pile_size), (_card(None, "Draw pile", "pile"),)),
        Area(
            "Discards",
            count_of(len(view.discards)),
            (_card(view.discards[-1], "Discard pile", "discards"),),
        ),
        Area("Drawn", "", (in_hand,)),
        *(_grid(view, secrets, seat, name) for seat, name in enumerate(names)),
    ]


def prompt(view: View) -> str:
    return _PROMPTS[view.phase]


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
    return Choice("Draw", ("pile",))


def _grid(view: View, secrets: State | None, seat: int, name: str) -> Area:
    grid, cards = view.grids[seat], []
    for slot in SLOTS:
        place, key = f"Slot {slot}", f"slot {slot}" if seat == view.seat else ""
        if slot not in grid:
            cards.append(Card("gone", "", f"{place}: removed"))
        elif grid[slot] is None and secrets:
            cards.append(_card(secrets._grids[seat][slot], place, secret=True))
        else:
            cards.append(_card(grid[slot], place, key))
    showing = sum(card or 0 for card in grid.values())
    note = f"Total {view.totals[seat]}, showing {showing}" + ", closed" * (seat == view.closer)
    return Area(name, note, tuple(cards), seat, len(COLUMNS))


def _card(value: int | None, place: str, key: str = "", secret: bool = False) -> Card:
    if value is None:
        return Card("down", "", f"{place}: face down", key)
    look: Look = next((look for most, look in _LOOKS if value <= most), "red")
    return Card(look, str(value), f"{place}: {value}{', face down' * secret}", key, secret)
