"""The bot to beat: takes the action that leaves the position a small network likes best.

1. `Memory` follows the events, to know most of what each rival holds.
2. `outcomes` works out what each legal action would leave in the hand and on the table.
3. `describe` turns those positions into numbers, such as "points that this seat could capture".
4. `judge` gives them to the network, which learned by playing itself who goes on to win.

There is no search and no chance. The weights come from tuning/expoker_train.py.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.games.expoker import (
    DECK,
    JOKER,
    Action,
    Bid,
    BidPlaced,
    BidsShown,
    Capture,
    Captured,
    Discard,
    Discarded,
    Give,
    KingTook,
    PartnerNamed,
    RoundStarted,
    Swap,
    Swapped,
    Sweep,
    Swept,
    Target,
    Trade,
    Traded,
    View,
    can_capture,
    points,
    strength,
)

Ints = NDArray[np.int64]
Floats = NDArray[np.floating[Any]]


def act(view: View) -> Action:
    MEMORY.update(view)
    choices = outcomes(view, MEMORY)
    values = judge(describe([MEMORY.scene(view)], [choices]))
    return list(choices.values())[values.argmax()]


# A set of cards is one number: 13 bits for each suit, and above them a count of Jokers.

SUITS = "SCHD"  # so suit ^ 1 is the twin of the same colour, and ^ 2 and ^ 3 are the other colour
BIT = {card: 1 << place for place, card in enumerate([*DECK, JOKER])}
ORDINARY = BIT[JOKER] - 1
NOBODY = -1


def as_set(cards: Iterable[str]) -> int:
    return sum(map(BIT.__getitem__, cards))


def worst_first(cards: Iterable[str], target: int) -> list[str]:
    return sorted(cards, key=WORTH[target].__getitem__)


def rough_worth(card: str, target: int) -> float:
    """Enough to tell which cards a seat would part with."""
    if card == JOKER:
        return 20
    return (1, 0.5, -1, -1)[SUITS.index(card[-1]) ^ target] * points(card) + 4 * (card[0] in "KA")


WORTH = [{card: rough_worth(card, target) for card in BIT} for target in range(4)]


class Scene(NamedTuple):
    """What every outcome starts from. A list has an entry for each seat, in order from mine."""

    deck_size: int
    unseen: int  # in the deck, or in a rival's hand since the deal
    next_lead: int
    rotate_lead: int
    hands: list[int]  # as far as they are known
    sizes: list[int]
    targets: list[int]
    waiting: list[int]
    bidding: list[int]


class Memory:
    """Every card but a starting hand is taken in the open, so little stays hidden for long."""

    def __init__(self) -> None:
        self.taken = [0, 0, 0, 0]  # by seat; `scene` leaves out those that were played since
        self.jokers = [0, 0, 0, 0]
        self.jokers_dealt = 0
        self.bid: str | None = None  # mine, while it lies face down
        self.partner = NOBODY  # in my trade

    def update(self, view: View) -> None:
        for event in view.events:
            if isinstance(event, RoundStarted):
                self.jokers_dealt += event.table.count(JOKER)
            elif isinstance(event, Swapped):
                self.holds(event.seat, event.table_card)
            elif isinstance(event, Captured):
                self.holds(event.seat, event.card, event.table_card)
            elif isinstance(event, Swept | KingTook):
                self.holds(event.seat, *event.taken)
            elif isinstance(event, Discarded):
                self.jokers[event.seat] -= event.card == JOKER
            elif isinstance(event, BidPlaced):
                self.bid = event.card or self.bid
            elif isinstance(event, BidsShown):
                self.bid = None
                for seat, card in event.bids:
                    self.holds(seat, card)
                    self.jokers[seat] += seat == event.winner
            elif isinstance(event, PartnerNamed):
                self.partner = event.partner if event.seat == view.seat else event.seat
            elif isinstance(event, Traded):
                given = event.given or self.likely_gift(view, event.seat)
                received = event.received or self.likely_gift(view, event.partner)
                self.passes(given, event.seat, event.partner)
                self.passes(received, event.partner, event.seat)

    def holds(self, seat: int, *cards: str) -> None:
        moved = as_set(cards)
        self.taken = [others & ~moved for others in self.taken]
        self.taken[seat] |= moved

    def passes(self, card: str | None, giver: int, receiver: int) -> None:
        if card == JOKER:
            self.jokers[giver] -= 1
            self.jokers[receiver] += 1
        elif card:
            self.holds(receiver, card)

    def likely_gift(self, view: View, seat: int) -> str | None:
        """A guess at a trade between two rivals: each gives its worst card, if we know of one."""
        held = self.taken[seat] & ~as_set(view.discards + view.table + view.hand)
        worth = WORTH[SUITS.index(view.targets[seat] or "S")]
        bad = [card for card in DECK if held & BIT[card] and worth[card] <= 0]
        return min(bad, key=worth.__getitem__, default=None)

    def scene(self, view: View) -> Scene:
        seats = [(view.seat + step) % view.players for step in range(view.players)]
        in_sight = as_set(view.discards + view.table + view.hand) | BIT.get(self.bid or "", 0)
        jokers_to_come = 2 * view.options["jokers"] - self.jokers_dealt
        next_lead = view.round - (view.phase == "target") if view.options["rotate_lead"] else 0
        return Scene(
            deck_size=view.deck_size,
            unseen=(ORDINARY & ~in_sight & ~sum(self.taken)) + jokers_to_come * BIT[JOKER],
            next_lead=(next_lead - view.seat) % view.players,
            rotate_lead=view.options["rotate_lead"],
            hands=[self.taken[s] & ~in_sight | max(self.jokers[s], 0) * BIT[JOKER] for s in seats],
            sizes=[view.hand_sizes[s] + (s in view.bidders) for s in seats],
            targets=[SUITS.find(view.targets[s] or "?") for s in seats],
            waiting=[s in view.waiting for s in seats],
            bidding=[s in view.bidders for s in seats],
        )


MEMORY = Memory()  # each game loads the bot afresh


# What an action leaves: my hand, the table, my target, my bid, my gift, and who gets that gift.
Outcome = tuple[int, int, int, int, int, int]
GIFTS_TRIED = 3  # when weighing a Queen; every card is tried once it is time to give


def outcomes(view: View, memory: Memory) -> dict[Outcome, Action]:
    """Actions that come to the same thing share an entry, and the last one keeps it.

    So a capture shows the newest card that will do, which the rivals most likely know already.
    """
    hand, table = as_set(view.hand), as_set(view.table)
    target, bid = SUITS.find(view.targets[view.seat] or "?"), BIT.get(memory.bid or "", 0)
    stays = ~0 if view.waiting else ~ORDINARY  # after the round's last turn, only Jokers matter
    found: dict[Outcome, Action] = {}

    def leaves(hand: int, table: int, bid: int = bid) -> None:
        found[hand, table & stays, target, bid, 0, NOBODY] = action

    def trades(hand: int, table: int, gifts: Iterable[str], partners: Iterable[int]) -> None:
        for partner in partners:
            step = (partner - view.seat) % view.players
            for gift in gifts:
                found[hand - BIT[gift], table & stays, target, bid, BIT[gift], step] = action

    partners = [s for s, size in enumerate(view.hand_sizes) if size and s != view.seat]
    for action in view.legal:
        if isinstance(action, Swap):
            card, taken = BIT[action.card], BIT[action.table_card]
            if action.card[0] == "K":
                leaves(hand - card + (table & ORDINARY), (table & ~ORDINARY) + card)
            elif action.card[0] == "J":
                leaves(hand - card + taken, table & ~ORDINARY)
            elif action.card[0] == "Q" and partners:
                held = [other for other in view.hand if other != action.card]
                gifts = worst_first([*held, action.table_card], target)[:GIFTS_TRIED]
                trades(hand - card + taken, table - taken + card, gifts, partners)
            else:
                leaves(hand - card + taken, table - taken + card)
        elif isinstance(action, Discard):
            leaves(hand - BIT[action.card], table)
        elif isinstance(action, Capture):
            leaves(hand + BIT[action.table_card], table - BIT[action.table_card])
        elif isinstance(action, Sweep):
            taken = as_set(other for other in view.table if can_capture(action.card, other))
            leaves(hand - BIT[action.card] + taken, table - taken)
        elif isinstance(action, Bid):
            leaves(hand - BIT[action.card], table, bid=BIT[action.card])
        elif isinstance(action, Trade):
            trades(hand, table, worst_first(view.hand, target)[:GIFTS_TRIED], [action.partner])
        elif isinstance(action, Give):
            trades(hand, table, [action.card], [memory.partner])
        elif isinstance(action, Target):
            found[hand, table, SUITS.index(action.suit), 0, 0, NOBODY] = action
    return found


def tabulate(combine: np.ufunc, values: Iterable[int]) -> Ints:
    """Combines a value for each rank, for all 8,192 ways to hold one suit."""
    table = np.zeros(1, np.int64)
    for value in values:
        table = np.concatenate([table, combine(table, value)])
    return table


RANKS = DECK[:13]
POINTS = tabulate(np.add, map(points, RANKS))
NUMBERS = tabulate(np.add, [points(card) > 0 for card in RANKS])
CARDS = tabulate(np.add, [1] * 13)
HIGHEST = tabulate(np.maximum, map(points, RANKS))
# A low card is cheap to swap away. This is 9 for a two, 1 for a ten, and 0 with no number at all.
LOWNESS = tabulate(np.maximum, [points(card) and 11 - points(card) for card in RANKS])
STRONGEST = tabulate(np.maximum, map(strength, RANKS))
CAPTURES = tabulate(np.bitwise_or, [as_set(c for c in RANKS if can_capture(r, c)) for r in RANKS])
JACK, QUEEN, KING, ACE = (tabulate(np.add, [card[0] == r for card in RANKS]) for r in "JQKA")


def jokers(cards: Ints) -> Ints:
    return cards >> len(DECK)


def by_suit(cards: Ints, target: Ints) -> Ints:
    """Splits sets of cards four ways: the target, its twin, and the other colour's two suits."""
    return np.array([cards >> 13 * (target ^ step) & 8191 for step in range(4)])


def describe(scenes: Sequence[Scene], choices: Sequence[Collection[Outcome]]) -> Floats:
    """A row of whole numbers for each outcome. Training passes many decisions at once.

    The weights go by the order of these numbers, so any change to them needs a new training.
    """
    counts = [len(some) for some in choices]
    deck, unseen, next_lead, rotate_lead, hands, sizes, targets, waiting, bidding = (
        np.array(field, np.int64).T.repeat(counts, axis=-1) for field in zip(*scenes, strict=True)
    )
    flat = np.fromiter(chain.from_iterable(chain.from_iterable(choices)), np.int64)
    hand, table, target, bid, gift, partner = flat.reshape(-1, 6).T.copy()

    # From here on an array has a column for each outcome, and may have a row for each seat.
    players = len(hands)
    seat = np.arange(players)[:, None]
    hidden = np.maximum(sizes - np.bitwise_count(hands & ORDINARY) - jokers(hands), 0) * (seat > 0)
    hands[0], targets[0], bidding[0] = hand, target, bid > 0
    hands += gift * (seat == partner)
    named = targets != NOBODY
    targets = np.where(named, targets, target)

    held, on_offer, to_come = (by_suit(cards, targets) for cards in (hands, table, unseen))
    mine, my_bid = by_suit(hand, targets), by_suit(bid, target)
    on_offer *= waiting
    has_joker = jokers(hands) > 0
    jokers_left = jokers(unseen) + jokers(table)
    held_points, offered_points = POINTS[held], POINTS[on_offer]
    scores = held_points[0] + has_joker * held_points[1] - held_points[2:].sum(0)
    # What a King would bring in.
    haul = offered_points[0] + has_joker * offered_points[1] - offered_points[2:].sum(0)
    reach = CAPTURES[held[:2]]
    prospects = POINTS[reach & to_come[:2]]  # what it could capture of the cards to come
    kings, worst = KING[held], HIGHEST[held[2:]]
    strongest, bid_strength = STRONGEST[held], STRONGEST[my_bid].max(0)
    may_bid = (waiting | bidding) * (seat > 0) * (jokers(table) > 0)
    outbids = may_bid * (strongest.max(0) >= bid_strength) * (bid > 0)
    kinship = targets ^ target  # 0 for my suit, 1 for its twin, more for the other colour
    trading = (seat == partner) | (seat == 0) & (partner != NOBODY)
    returned = (seat == partner) * worst.max(0)  # my partner will probably give its worst card

    each_seat = [
        named,
        scores,
        hidden,
        CARDS[held].sum(0) + hidden,
        (seat - next_lead) % players,
        seat == next_lead,
        # The two suits that can score
        *held_points[:2],
        *NUMBERS[held[:2]],
        *strongest[:2],
        *LOWNESS[held[:2]],
        *ACE[held[:2]],
        *HIGHEST[held[:2]],
        NUMBERS[reach[0] & to_come[0]],
        *POINTS[to_come[:2]],
        prospects[0],
        prospects[1] * has_joker,
        prospects[1] * ~has_joker,
        # The other colour
        held_points[2:].sum(0),
        NUMBERS[held[2:]].sum(0),
        worst.max(0),
        LOWNESS[held[2:]].max(0),
        ACE[held[2:]].sum(0),
        # Court cards, of the seat's own colour and of the other
        *(courts[s] + courts[s + 1] for courts in (JACK[held], QUEEN[held], kings) for s in (0, 2)),
        # Jokers
        has_joker,
        held_points[1] * has_joker,
        held_points[1] * ~has_joker * (jokers_left > 0),
        held_points[1] * ~has_joker * (bidding | may_bid),
        bidding,
        outbids,
        # What I leave it on the table, if it has yet to act
        waiting,
        HIGHEST[reach[0] & on_offer[0]],
        HIGHEST[reach[1] & on_offer[1]] * (1 + has_joker),
        HIGHEST[on_offer[0]],
        HIGHEST[on_offer[1]] * (1 + has_joker),
        ACE[on_offer[0]],
        haul * kings.any(0),
        # How it stands to me
        named * (kinship == 0),
        kinship == 1,
        POINTS[mine[0]] * (seat > 0),  # what I hold of its suit
        trading,
        returned * (kinship >= 2),
        returned * (kinship < 2),
    ]

    on_table, left = by_suit(table, target), by_suit(unseen, target)
    refill = (3 - CARDS[on_table].sum(0) - jokers(table)) * waiting.any(0)
    deck = np.maximum(deck - refill, 0)
    lead = scores[0] - scores[1:].max(0)
    whole_table = [
        np.full_like(deck, players),
        rotate_lead,
        deck,
        *(np.minimum(deck, cards) for cards in (1, 4, 8, 16)),
        refill,
        lead,
        np.clip(lead * 16 // (deck + 4), -64, 64),  # a lead counts for more, the less can change it
        jokers(unseen),
        jokers(table),
        *(courts[on_table].sum(0) for courts in (JACK, QUEEN, KING)),
        *(courts[left].sum(0) for courts in (QUEEN, KING)),
        ACE[left[0]],
        POINTS[left[2:]].sum(0),
        bid_strength,
        POINTS[my_bid[0]],
        POINTS[my_bid[1]],
        POINTS[my_bid[2:]].sum(0),
        held_points[1, 0] * ~has_joker[0] * (bid > 0) * ~outbids.any(0),
    ]
    seats = np.array(each_seat, np.float32).swapaxes(0, 1).reshape(-1, len(deck))
    return np.concatenate([np.array(whole_table, np.float32), seats]).T


UNIT = 4096  # a weight is a whole number of 1 / UNIT


@cache
def layers() -> list[Floats]:
    with np.load(Path(__file__).with_name("weights.npz")) as stored:
        return [stored[name].astype(np.float64) for name in stored.files]


def judge(rows: Floats) -> Floats:
    """How good each position is for me. A layer's first row is its bias.

    Every sum is of whole numbers and so exact, which makes every processor choose alike.
    """
    signal: Floats = rows.astype(np.float64) * UNIT
    for depth, layer in enumerate(layers()):
        signal = np.maximum(signal, 0) if depth else signal
        # A small table has fewer numbers, and leaves the weights of the absent seats unused.
        signal = np.floor(signal @ layer[1 : 1 + signal.shape[1]] / UNIT) + layer[0]
    return signal[:, 0]
