"""Judges a position without search. It reads a view or a sample alike, and only what is public."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from typing import Any

from grids import CARDS, FACE_DOWN, Grid, worth

from engine.games.skyjo_action import (
    DECK,
    STAR,
    Action,
    Card,
    Choose,
    Clear,
    Draw,
    Keep,
    Pass,
    Pick,
    Reject,
    Select,
    Steal,
    Take,
    lines,
)

# These are in points, and were set by hand from trial games.
TURN = 3.0  # what one more turn gains
USES = {
    "exchange": 11.0,
    "rearrange": 4.0,
    "double": 3.0,
    "meteor": 2.0,
    "three": 2.0,
    "defence": 0.5,
    "thief": -1.0,
    "peek": -TURN,
}  # what holding a card gains, less the turn that playing it takes
LEFT_IN_HAND = -10.0
# By the fewest face-down cards of any grid: the chance to play a card, and to fill a line.
TIME = (0.0, 0.3, 0.55, 0.8, 0.95, 1.0)
HOPE = (0.0, 0.1, 0.2, 0.3, 0.3, 0.4)

ODDS = {card: DECK.count(card) / len(DECK) for card in CARDS}


class Judge:
    def __init__(self, table: Any, seat: int, pace: int | None = None) -> None:
        """`pace` keeps another position's sense of time, so that the two can be compared."""
        self.table, self.seat = table, seat
        self.rivals = [other for other in range(table.players) if other != seat]
        if pace is None:
            pace = min(len(TIME) - 1, *(len(grid.face_down) for grid in table.grids))
        self.pace = pace if table.closer is None else 0
        self.own = self.grid(seat)

    def grid(self, seat: int) -> Grid:
        return Grid(self.table.grids[seat], HOPE[self.pace])

    def lead(self) -> float:
        """How much less than its rivals' mean the seat is likely to score in this round."""
        rivals = sum(map(self.cost, self.rivals)) / len(self.rivals)
        return rivals - self.cost(self.seat)

    def cost(self, seat: int) -> float:
        held = enumerate(self.table.held[seat])
        return float(self.grid(seat).cost() - sum(self.use(card, ahead) for ahead, card in held))

    def use(self, card: str, ahead: int) -> float:
        """What holding an action card gains, if so many others must be played first."""
        if card == "replay":
            use = max(USES.get(old, -TURN) for old in self.table.action_discards)
        else:
            use = USES[card]
        time = TIME[max(self.pace - ahead, 0)]
        return time * use + (1 - time) * LEFT_IN_HAND

    def best_pick(self) -> tuple[float, Action]:
        ahead = len(self.table.held[self.seat])
        picks = [(self.use(card, ahead), Pick(card)) for card in self.table.market]
        return best([(0.0, Pass()), *picks])

    # Placing a card

    @cached_property
    def gains(self) -> dict[int, dict[Card | None, float]]:
        gains: dict[int, dict[Card | None, float]] = self.own.gains()
        return gains

    @cached_property
    def closing_slot(self) -> int | None:
        """The last face-down slot, if turning it up would close the round."""
        is_last = len(self.own.face_down) == 1 and self.table.closer is None
        return self.own.face_down[0] if is_last else None

    @cached_property
    def star_bonus(self) -> float:
        return self.best_pick()[0]

    def best_slot(self, card: Card) -> tuple[float, int]:
        """Where the card gains most without closing the round, if there is such a slot."""
        gains = self.gains
        slots = [slot for slot in gains if slot != self.closing_slot] or gains
        slot = max(slots, key=lambda slot: gains[slot][card])
        return gains[slot][card] + self.star_bonus * (card == STAR), slot

    @cached_property
    def best_flip(self) -> tuple[float, int]:
        gain, slot = max((self.mean_gain(self.gains[slot]), slot) for slot in self.own.face_down)
        return gain + ODDS[STAR] * self.star_bonus, slot

    def mean_gain(self, gains: dict[Card | None, float]) -> float:
        return sum([gains[card] * odds for card, odds in ODDS.items()])

    def placing(self, card: Card) -> tuple[float, Action]:
        """The best thing to do with a drawn card, short of closing the round."""
        gain, slot = self.best_slot(card)
        if self.closing_slot is None and self.best_flip[0] > gain:
            return self.best_flip[0], Reject(self.best_flip[1])
        return gain, Keep(slot)

    def plain_turn(self) -> tuple[float, Action]:
        """Takes or draws, whichever gains more on average."""
        gain, slot = self.best_slot(self.table.discards[-1])
        drawing = sum(self.placing(card)[0] * odds for card, odds in ODDS.items())
        return best([(gain, Take(slot)), (drawing, Draw())])

    # Aiming an action card

    def best_rearrangement(self) -> list[Action]:
        pair = max(combinations(self.own.slots, 2), key=lambda p: self.own.gain_of_swapping(*p))
        return [Choose(self.seat, slot) for slot in pair]

    def best_exchange(self) -> list[Action]:
        """One of the seat's cards for a rival's. A rival who would block it comes last."""
        found = []
        for rival in self.rivals:
            grid, blocks = self.grid(rival), "defence" in self.table.held[rival]
            for theirs, their_gains in grid.gains().items():
                for own, gains in self.gains.items():
                    loss = their_gains[self.own.cards[own]] / len(self.rivals)
                    found.append((not blocks, gains[grid.cards[theirs]] - loss, own, rival, theirs))
        *_, own, rival, theirs = max(found)
        return [Choose(self.seat, own), Choose(rival, theirs)]

    def best_target(self, owner: int) -> Action:
        gains = self.grid(owner).gains()
        return Choose(owner, min(gains, key=lambda slot: self.mean_gain(gains[slot])))

    def answer(self, legal: Sequence[Action]) -> Action:
        """A good choice in any decision but those of `rearrange`, `exchange` and `replay`."""
        first, drawn = legal[0], self.table.draws[self.seat]
        match first:
            case Draw():
                return self.plain_turn()[1]
            case Keep() if len(drawn) == 1:
                return self.placing(drawn[0])[1]
            case Keep():
                return Keep(self.best_slot(self.best_of(drawn))[1])
            case Select():
                card = self.best_of(drawn)
                action = self.placing(card)[1]
                return Select(card) if isinstance(action, Keep) else action
            case Clear():
                return max(legal, key=self.gain_of_clearing)
            case Choose(owner):
                return self.best_target(owner)
            case Steal():
                steals = [action for action in legal if isinstance(action, Steal)]
                return max(steals, key=lambda steal: self.use(steal.card, 0))
        return self.best_pick()[1] if Pass() in legal else first

    def best_of(self, cards: Sequence[Card]) -> Card:
        return max(cards, key=lambda card: self.best_slot(card)[0])

    def gain_of_clearing(self, action: Action) -> float:
        if not isinstance(action, Clear):
            return 0.1
        cells = self.own.cells(lines(self.table.grids[self.seat])[action.line])
        return float(-FACE_DOWN if set(cells) == {STAR} else sum(map(worth, cells)))


def best(options: Sequence[tuple[float, Action]]) -> tuple[float, Action]:
    return max(options, key=lambda option: option[0])
