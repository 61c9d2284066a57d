"""Each event as a sentence."""

from collections.abc import Sequence

from engine.game import Event, GameEnded, unhandled
from engine.games.expoker import _events as ev
from engine.games.expoker._cards import DECK, JOKER

SUIT_NAMES = {"S": "spades", "C": "clubs", "H": "hearts", "D": "diamonds"}
SIGNS = {"S": "♠", "C": "♣", "H": "♥", "D": "♦"}


def describe(event: Event, names: Sequence[str]) -> str:
    match event:
        case ev.HandDealt(seat, cards):
            return f"{names[seat]} is dealt {cards_text(cards) if cards else 'three cards'}."
        case ev.TargetNamed(seat, suit):
            return f"{names[seat]} will collect {SUIT_NAMES[suit]} {SIGNS[suit]}."
        case ev.RoundStarted(number, table, order):
            return f"Round {number}: the table is {cards_text(table)}. {names[order[0]]} starts."
        case ev.Swapped(seat, card, table_card):
            return f"{names[seat]} swaps {card_text(card)} for {card_text(table_card)}."
        case ev.Captured(seat, card, table_card):
            return f"{names[seat]} shows {card_text(card)} and captures {card_text(table_card)}."
        case ev.Swept(seat, card, taken):
            return f"{names[seat]} discards {card_text(card)} to sweep up {cards_text(taken)}."
        case ev.BidPlaced(seat, bid):
            return f"{names[seat]} bids {card_text(bid)} for the Joker, face down."
        case ev.Discarded(seat, card):
            return f"{names[seat]} discards {card_text(card)}."
        case ev.JackCleared(_, discarded):
            return f"The Jack clears {cards_text(discarded)} from the table."
        case ev.KingTook(seat, taken):
            return f"With the King, {names[seat]} takes {cards_text(taken)} from the table."
        case ev.TradeOpened(seat):
            return f"Because of the Queen, {names[seat]} must trade a card."
        case ev.PartnerNamed(seat, partner):
            return f"{names[seat]} will trade with {names[partner]}."
        case ev.GiftChosen(seat, gift):
            return f"{names[seat]} chooses {card_text(gift)} to give."
        case ev.Traded(seat, partner, given, received):
            exchange = f"{card_text(given)} for {card_text(received)}" if given else "a card"
            return f"{names[seat]} trades {exchange} with {names[partner]}."
        case ev.Reshuffled():
            return "A Joker is next, so the deck is shuffled."
        case ev.Refilled(card):
            return f"{card_text(card)} is dealt to the table."
        case ev.BidsShown(bids, winner):
            shown = ", ".join(f"{card_text(card)} from {names[seat]}" for seat, card in bids)
            outcome = "The tie wins nothing" if winner is None else f"{names[winner]} wins a Joker"
            return f"The bids are shown: {shown}. {outcome}."
        case ev.RoundEnded(number, ()):
            return f"Round {number} ends."
        case ev.RoundEnded(number, discarded):
            return f"Round {number} ends, with {cards_text(discarded)} discarded from the table."
        case ev.HandShown(seat, hand):
            return f"{names[seat]} holds {cards_text(in_order(hand))}."
        case GameEnded():
            return "The game is over."
    raise unhandled(event)


def card_text(card: str | None) -> str:
    """`J♣` for `JC`, as the card shows it."""
    if card is None:
        return "a card"
    return "Joker" if card == JOKER else card[:-1] + SIGNS[card[-1]]


def in_order(hand: Sequence[str]) -> list[str]:
    """A hand as a person would hold it: by suit and rank, with any Jokers last."""
    return sorted(hand, key=(*DECK, JOKER).index)


def cards_text(cards: Sequence[str]) -> str:
    return " ".join(map(card_text, cards)) or "nothing"
