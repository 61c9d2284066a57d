"""The final scores, explained."""

from collections.abc import Sequence

from engine.games.expoker._cards import JOKER, points, score, suit
from engine.games.expoker._events import HandShown
from engine.games.expoker._text import SUIT_NAMES, cards_text
from engine.games.expoker._view import View
from engine.picture import Part


def shown_hands(view: View) -> dict[int, tuple[str, ...]]:
    """By seat, the hands that have been laid open. There are none until the game is over."""
    return {event.seat: event.cards for event in view.events if isinstance(event, HandShown)}


def explain(view: View, seat: int, names: Sequence[str]) -> list[Part]:
    hand, target = shown_hands(view)[seat], view.targets[seat] or ""
    numbers = sorted(filter(points, hand), key=points, reverse=True)
    own = [card for card in numbers if suit(card) == target]
    against = [card for card in numbers if score([card], target) < 0]
    second = [card for card in numbers if card not in own + against]
    joker = [JOKER] * (JOKER in hand)
    groups = (
        ("Collected", own),
        ("Counted by the Joker," if joker else "Not counted without a Joker,", second),
        ("Wrong colour,", against),
    )
    parts = [
        (f"{title} {cards_text(cards)}", score(cards + joker, target))
        for title, cards in groups
        if cards
    ]
    return parts if own else [(f"Collected no {SUIT_NAMES[target]}", 0), *parts]


def sum_up(view: View, names: Sequence[str]) -> str:
    return "Only number cards score. With a Joker, so does the second suit of one's colour."
