"""Expoker as a picture."""

from collections.abc import Sequence

from engine.game import Action, unhandled
from engine.games.expoker._actions import Bid, Capture, Discard, Give, Swap, Sweep, Target, Trade
from engine.games.expoker._cards import JOKER, rank, score
from engine.games.expoker._rules import State
from engine.games.expoker._scores import shown_hands
from engine.games.expoker._text import SIGNS, SUIT_NAMES, card_text, in_order
from engine.games.expoker._view import View
from engine.picture import Area, Card, Choice, count_of

_EFFECTS = {
    "J": ", and clear the table",
    "Q": ", and trade a card with someone",
    "K": ", and take the rest of the table",
}
_FACE_DOWN = Card("down", "", "A hidden card")

_PROMPTS = {
    "target": (
        "Choose the suit to collect. At the end its number cards score, "
        "and those of the other colour count against you."
    ),
    "turn": "Pick a card from your hand. Then pick a table card to get for it, or another action.",
    "trade": "Your Queen forces a trade. Choose with whom.",
    "give": "A Queen forces a trade. Pick the card that you give.",
}


def draw(view: View, secrets: State | None, names: Sequence[str]) -> list[Area]:
    top = tuple(_card(card) for card in view.discards[-1:]) or (Card("gone", "", "No discard"),)
    return [
        Area(
            "Deck",
            count_of(view.deck_size),
            (Card("down" if view.deck_size else "gone", "", "The deck"),),
        ),
        Area("Table", "", tuple(_card(card, f"table {card}") for card in view.table)),
        Area("Discards", count_of(len(view.discards)), top),
        *(_hand(view, secrets, seat, name) for seat, name in enumerate(names)),
    ]


def prompt(view: View) -> str:
    return _PROMPTS[view.phase]


def offer(action: Action, names: Sequence[str]) -> Choice:
    match action:
        case Target(suit):
            return Choice(f"Collect {SUIT_NAMES[suit]} {SIGNS[suit]}")
        case Trade(partner):
            return Choice(f"Trade with {names[partner]}")
        case Swap(card, other):
            effect = _EFFECTS.get(rank(card) or "", "")
            label = f"Swap {card_text(card)} for {card_text(other)}{effect}"
        case Capture(card, other):
            label = f"Capture {card_text(other)}, and keep {card_text(card)} too"
        case Sweep(card):
            label = f"Discard {card_text(card)} to sweep up the weaker cards of its suit"
        case Bid(card):
            label = f"Bid {card_text(card)} for the Joker"
        case Discard(card):
            label = f"Discard {card_text(card)}"
        case Give(card):
            label = f"Give {card_text(card)}"
        case _:
            raise unhandled(action)
    on_table = [f"table {action.table_card}"] if isinstance(action, Swap | Capture) else []
    return Choice(label, (f"hand {card}", *on_table), confirm=True)


def _hand(view: View, secrets: State | None, seat: int, name: str) -> Area:
    in_sight = view.hand if seat == view.seat else shown_hands(view).get(seat)
    known = secrets._hands[seat] if secrets else in_sight
    notes, target = [], view.targets[seat]
    if target:
        notes.append(f"Collects {SUIT_NAMES[target]} {SIGNS[target]}")
        if known is not None:
            notes.append(f"score {score(known, target)}")
    if known is None:
        cards = [_FACE_DOWN] * view.hand_sizes[seat]
    else:
        cards = [_card(card, f"hand {card}") for card in in_order(known)]
    if seat in view.bidders:
        notes.append("has bid")
        bid = secrets._bids.get(seat) if secrets else None
        cards.append(_card(bid, secret=True) if bid else Card("down", "bid", "A hidden bid"))
    return Area(name, ", ".join(notes), tuple(cards), seat)


def _card(card: str, key: str = "", secret: bool = False) -> Card:
    if card == JOKER:
        return Card("yellow", "★", "Joker", key)
    label = f"{card[:-1]} of {SUIT_NAMES[card[-1]]}{', bid face down' * secret}"
    return Card("scarlet" if card[-1] in "HD" else "black", card_text(card), label, key, secret)
