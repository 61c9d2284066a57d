"""What a seat's events tell of the other hands, and hidden pasts that agree with them."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from engine.game import Event
from engine.games.expoker import _events as ev
from engine.games.expoker._cards import DECK, HAND_SIZE, JOKER, strength
from engine.games.expoker._routes import DEALER, Lane, Leg, Router, Step


class Past(NamedTuple):
    hands: dict[int, list[str]]  # the other seats', now
    deck: list[str]  # without its Jokers
    events: dict[int, Event]  # by place, with what was hidden filled in


class _Sighting(NamedTuple):
    seat: int
    steps: int  # how many hidden steps came before it


class _Change(NamedTuple):
    seat: int
    card: str
    gained: bool


class _HiddenBid(NamedTuple):
    place: int
    seat: int
    kept: int  # a lane


class _Trader(NamedTuple):
    seat: int
    kept: int  # a lane
    given: int  # a lane


class _HiddenTrade(NamedTuple):
    place: int
    first: _Trader
    second: _Trader


class Evidence:
    """What one seat's events prove about the other hands.

    Every bid and gift that the seat has come to know must be filled in, in `events`.
    """

    def __init__(self, seat: int, players: int, events: Sequence[Event]) -> None:
        self._sizes = {other: HAND_SIZE for other in range(players) if other != seat}
        self._unseen = dict.fromkeys(DECK)
        self._hand_changes: list[_Change | _HiddenBid | _HiddenTrade] = []
        self._room: list[int] = []
        self._steps: list[Step] = []
        self._legs: list[Leg] = []
        self._last_seen: dict[str, _Sighting] = {}
        self._jokers: list[tuple[_Sighting, bool]] = []  # each with whether it was gained
        self._dealt = self._add_step(*((DEALER, other, HAND_SIZE) for other in self._sizes))
        for place, event in enumerate(events):
            self._read(place, event)
        self._router = Router(self._room, self._legs)

    def invent(self, rng: Random) -> Past:
        """Makes up a past that fits the evidence. The real one fits, so the search has an end."""
        while True:
            joker_legs = self._joker_legs(rng)
            lanes = self._router.route(joker_legs, rng)
            if lanes is not None and (past := self._act_out(lanes, rng)):
                return past

    # Reading the events

    def _read(self, place: int, event: Event) -> None:
        match event:
            case ev.Swapped(seat, card, table_card):
                self._loses(seat, card)
                self._gains(seat, [table_card])
            case ev.Refilled(card):
                del self._unseen[card]
            case ev.RoundStarted(_, cards) | ev.HandDealt(_, tuple(cards)):
                for card in cards:
                    self._unseen.pop(card, None)
            case ev.Captured(seat, card, table_card):
                self._shows(seat, card)
                self._gains(seat, [table_card])
            case ev.Discarded(seat, card) | ev.BidPlaced(seat, str(card)):
                self._loses(seat, card)
            case ev.Swept(seat, card, taken):
                self._loses(seat, card)
                self._gains(seat, taken)
            case ev.KingTook(seat, taken):
                self._gains(seat, taken)
            case ev.BidPlaced(seat):
                self._sizes[seat] -= 1
                (kept,) = self._add_step((seat, seat, self._sizes[seat]))
                self._hand_changes.append(_HiddenBid(place, seat, kept))
            case ev.BidsShown(bids, winner):
                for seat, card in bids:
                    self._gains(seat, [JOKER if seat == winner else card])
            case ev.Traded(seat, partner, str(given), str(received)):
                self._loses(seat, given)
                self._loses(partner, received)
                self._gains(seat, [received])
                self._gains(partner, [given])
            case ev.Traded(seat, partner):
                self._hidden_trade(place, seat, partner)
            case ev.HandShown(seat, cards):
                for card in cards:
                    self._shows(seat, card)

    def _shows(self, seat: int, card: str) -> None:
        if seat not in self._sizes:
            return
        here = _Sighting(seat, len(self._steps))
        if card == JOKER:
            self._jokers.append((here, False))
            return
        self._unseen.pop(card, None)
        # A card that never came by the table or by this seat was in a starting hand.
        self._legs.append(self._leg(card, self._last_seen.get(card, _Sighting(DEALER, 0)), here))
        self._last_seen[card] = here

    def _loses(self, seat: int, card: str) -> None:
        if seat in self._sizes:
            self._shows(seat, card)
            self._sizes[seat] -= 1
            self._hand_changes.append(_Change(seat, card, gained=False))

    def _gains(self, seat: int, cards: Iterable[str]) -> None:
        if seat not in self._sizes:
            return
        here = _Sighting(seat, len(self._steps))
        for card in cards:
            self._sizes[seat] += 1
            self._hand_changes.append(_Change(seat, card, gained=True))
            if card == JOKER:
                self._jokers.append((here, True))
            else:
                self._last_seen[card] = here

    def _hidden_trade(self, place: int, seat: int, partner: int) -> None:
        lanes = self._add_step(
            (seat, seat, self._sizes[seat] - 1),
            (seat, partner, 1),
            (partner, partner, self._sizes[partner] - 1),
            (partner, seat, 1),
        )
        traders = _Trader(seat, *lanes[:2]), _Trader(partner, *lanes[2:])
        self._hand_changes.append(_HiddenTrade(place, *traders))

    def _add_step(self, *ways: tuple[int, int, int]) -> range:
        """Adds a hidden step with a lane for each (source, target, room). Gives their numbers."""
        numbers = range(len(self._room), len(self._room) + len(ways))
        lanes = (
            Lane(number, *way[:2]) for number, way in zip(numbers, ways, strict=True) if way[2]
        )
        self._steps.append(Step(tuple(dict.fromkeys(way[0] for way in ways)), tuple(lanes)))
        self._room += [room for _, _, room in ways]
        return numbers

    def _leg(self, card: str, start: _Sighting, end: _Sighting) -> Leg:
        return Leg(card, start.seat, end.seat, self._steps[start.steps : end.steps])

    # Inventing a past

    def _joker_legs(self, rng: Random) -> list[Leg]:
        """Guesses which Joker was the one seen again each time, since the two look alike."""
        legs, held = [], []
        for sighting, gained in self._jokers:
            if gained:
                held.append(sighting)
            else:
                legs.append(self._leg(JOKER, held.pop(rng.randrange(len(held))), sighting))
        return legs

    def _act_out(self, lanes: list[list[str]], rng: Random) -> Past | None:
        """Fills what room is left with cards that were not seen again. None if a bid finds none."""
        deck = list(self._unseen)
        rng.shuffle(deck)
        hands: dict[int, list[str]] = {}
        events: dict[int, Event] = {}
        for seat, lane in zip(self._sizes, self._dealt, strict=True):
            hands[seat] = lanes[lane] + [deck.pop() for _ in range(HAND_SIZE - len(lanes[lane]))]
            rng.shuffle(hands[seat])
            events[seat] = ev.HandDealt(seat, tuple(hands[seat]))  # a game opens with these

        def gift(trader: _Trader) -> str:
            hand = hands[trader.seat]
            card = rng.choice(lanes[trader.given] or _without(hand, lanes[trader.kept]))
            hand.remove(card)
            return card

        for entry in self._hand_changes:
            if isinstance(entry, _Change):
                if entry.gained:
                    hands[entry.seat].append(entry.card)
                else:
                    hands[entry.seat].remove(entry.card)
            elif isinstance(entry, _HiddenTrade):
                place, first, second = entry
                given, received = gift(first), gift(second)
                hands[first.seat].append(received)
                hands[second.seat].append(given)
                events[place - 2] = ev.GiftChosen(first.seat, given)
                events[place - 1] = ev.GiftChosen(second.seat, received)
                events[place] = ev.Traded(first.seat, second.seat, given, received)
            else:
                strong = list(filter(strength, _without(hands[entry.seat], lanes[entry.kept])))
                if not strong:
                    return None
                bid = rng.choice(strong)
                hands[entry.seat].remove(bid)
                events[entry.place] = ev.BidPlaced(entry.seat, bid)
        return Past(hands, deck, events)


def _without(hand: list[str], cards: list[str]) -> list[str]:
    rest = hand.copy()
    for card in cards:
        rest.remove(card)
    return rest
