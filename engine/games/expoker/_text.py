"""Each event as a sentence."""

from collections.abc import Sequence

from engine.game import Event, GameEnded, unhandled
from engine.games.expoker import _events as ev

SUIT_NAMES = {"S": "spades", "C": "clubs", "H": "hearts", "D": "diamonds"}


def describe(event: Event, names: Sequence[str]) -> str:
    match event:
        case ev.HandDealt(seat, cards):
            return f"{names[seat]} is dealt {_list(cards) if cards else 'three cards'}."
        case ev.TargetNamed(seat, suit):
            return f"{names[seat]} will collect {SUIT_NAMES[suit]}."
        case ev.RoundStarted(number, table, order):
            return f"Round {number}: the table is {_list(table)}. {names[order[0]]} starts."
        case ev.Swapped(seat, card, table_card):
            return f"{names[seat]} swaps {card} for {table_card}."
        case ev.Captured(seat, card, table_card):
            return f"{names[seat]} shows {card} and captures {table_card}."
        case ev.Swept(seat, card, taken):
            return f"{names[seat]} discards {card} to sweep {_list(taken)}."
        case ev.BidPlaced(seat, bid):
            return f"{names[seat]} bids {bid or 'a card'}, face down."
        case ev.Discarded(seat, card):
            return f"{names[seat]} discards {card}."
        case ev.JackCleared(_, discarded):
            return f"The Jack clears {_list(discarded)} from the table."
        case ev.KingTook(seat, taken):
            return f"The King gives {names[seat]} {_list(taken)}."
        case ev.TradeOpened(seat):
            return f"The Queen makes {names[seat]} trade."
        case ev.PartnerNamed(seat, partner):
            return f"{names[seat]} will trade with {names[partner]}."
        case ev.GiftChosen(seat, gift):
            return f"{names[seat]} chooses {gift or 'a card'} to give."
        case ev.Traded(seat, partner, given, received):
            exchange = f"{given} for {received}" if given else "a card"
            return f"{names[seat]} and {names[partner]} trade {exchange}."
        case ev.Reshuffled():
            return "A Joker is next, so the deck is shuffled."
        case ev.Refilled(card):
            return f"{card} is dealt to the table."
        case ev.BidsShown(bids, winner):
            shown = ", ".join(f"{names[seat]} {card}" for seat, card in bids)
            outcome = "The tie wins nothing" if winner is None else f"{names[winner]} wins a Joker"
            return f"The bids are shown: {shown}. {outcome}."
        case ev.RoundEnded(number, discarded):
            return f"Round {number} ends, with {_list(discarded)} discarded from the table."
        case ev.HandShown(seat, hand):
            return f"{names[seat]} holds {_list(hand)}."
        case GameEnded():
            return "The game is over."
    raise unhandled(event)


def _list(cards: Sequence[str]) -> str:
    return " ".join(cards) or "nothing"
