"""Each event as a sentence."""

from collections.abc import Sequence

from engine.game import Event, GameEnded, unhandled
from engine.games._grid import events as ev


def describe(event: Event, names: Sequence[str]) -> str:
    match event:
        case ev.RoundStarted(number, discard):
            return f"Round {number} is dealt. The first discard is {discard}."
        case ev.Flipped(seat, slot, card):
            return f"{names[seat]} turns up {card} in slot {slot}."
        case ev.TurnsStarted(seat):
            return f"{names[seat]} starts."
        case ev.Took(seat, slot, card, discarded):
            return f"{names[seat]} takes the {card} into slot {slot} and discards {discarded}."
        case ev.Reshuffled():
            return "The discards are shuffled into a new draw pile."
        case ev.Drew(seat, card):
            return f"{names[seat]} draws {'a card' if card is None else card}."
        case ev.Kept(seat, slot, card, discarded):
            return f"{names[seat]} keeps the {card} in slot {slot} and discards {discarded}."
        case ev.Rejected(seat, slot, card, discarded):
            return f"{names[seat]} discards the {discarded} and turns up {card} in slot {slot}."
        case ev.ColumnRemoved(seat, _, card):
            return f"{names[seat]} removes a column of {card}s."
        case ev.Closed(seat):
            return f"{names[seat]} closes the round."
        case ev.Revealed(seat, slot, card):
            return f"{names[seat]} reveals {card} in slot {slot}."
        case ev.RoundEnded(number, scores, totals, doubled):
            results = (
                f"{name} {scores[seat]} ({'doubled, ' * (seat == doubled)}total {totals[seat]})"
                for seat, name in enumerate(names)
            )
            return f"Round {number} scores: {', '.join(results)}."
        case GameEnded():
            return "The game is over."
    raise unhandled(event)
