"""Each event as a sentence, and the cards in words."""

from collections.abc import Sequence

from engine.game import Event, GameEnded, unhandled
from engine.games._grid import events as ev
from engine.picture import Part, with_article


def describe(event: Event, names: Sequence[str]) -> str:
    match event:
        case ev.RoundStarted(number, discard):
            return f"Round {number} is dealt. The first discard is {a_card(discard)}."
        case ev.Flipped(seat, slot, card):
            return f"{names[seat]} turns up {a_card(card)} in slot {slot}."
        case ev.TurnsStarted(seat):
            return f"{names[seat]} starts."
        case ev.Took(seat, slot, card, old):
            return f"{names[seat]} takes the discarded {card_name(card)}, {_replacing(old, slot)}."
        case ev.Reshuffled():
            return "The discards are shuffled into a new draw pile."
        case ev.Drew(seat, card):
            return f"{names[seat]} draws {'a card' if card is None else a_card(card)}."
        case ev.Kept(seat, slot, card, old):
            return f"{names[seat]} keeps the drawn {card_name(card)}, {_replacing(old, slot)}."
        case ev.Rejected(seat, slot, card, drawn):
            turning = f"turns up {a_card(card)} in slot {slot}"
            return f"{names[seat]} discards the drawn {card_name(drawn)}, and {turning}."
        case ev.ColumnRemoved(seat, _, card):
            return f"{names[seat]} clears a column of {card_name(card)}s."
        case ev.Closed(seat):
            return (
                f"{names[seat]} has nothing face down, and so closes the round. "
                "Everyone else gets one more turn."
            )
        case ev.Revealed(seat, slot, card):
            return f"{names[seat]} reveals {a_card(card)} in slot {slot}."
        case ev.RoundEnded(number, scores, totals, doubled):
            results = (
                f"{name} {scores[seat]} ({'doubled, ' * (seat == doubled)}total {totals[seat]})"
                for seat, name in enumerate(names)
            )
            return f"Round {number} scores: {', '.join(results)}."
        case GameEnded():
            return "The game is over."
    raise unhandled(event)


def card_name(card: object) -> str:
    """What the card shows."""
    return "★" if card == "JOKER" else str(card)


def a_card(card: object) -> str:
    return with_article(card_name(card))


def cleared_columns(events: Sequence[Event], seat: int) -> list[Part]:
    """A part of the seat's score for each column that it cleared."""
    removed = [event for event in events if isinstance(event, ev.ColumnRemoved)]
    return [(f"Cleared a column of {card_name(e.card)}s", 0) for e in removed if e.seat == seat]


def _replacing(old: object, slot: int) -> str:
    return f"in place of {a_card(old)} in slot {slot}"
