"""What a seat knows, rebuilt from its events."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING

from engine import game
from engine.game import Action, Event, GameEnded
from engine.games.expoker import _actions as actions
from engine.games.expoker import _events as ev
from engine.games.expoker._actions import Phase
from engine.games.expoker._cards import DECK, HAND_SIZE, JOKER, JOKERS
from engine.options import Options

if TYPE_CHECKING:
    from engine.games.expoker._rules import State

TURNS = (ev.Swapped, ev.Captured, ev.Swept, ev.BidPlaced, ev.Discarded)


class View(game.View):
    phase: Phase
    hand: tuple[str, ...]  # in the order received
    table: tuple[str, ...]
    discards: tuple[str, ...]  # newest last
    targets: tuple[str | None, ...]  # by seat
    hand_sizes: tuple[int, ...]  # by seat, without a bid that lies face down
    deck_size: int
    bidders: tuple[int, ...]  # the seats that have bid in this round
    waiting: tuple[int, ...]  # the seats that will act in this round after the present turn

    if TYPE_CHECKING:

        def sample(self, rng: Random) -> State:
            """A complete game that agrees with all this seat has seen. `rng` decides the rest."""


class Observer(game.Observer[View]):
    def __init__(
        self, rules: type[game.State[View]], seat: int, players: int, options: Options
    ) -> None:
        super().__init__(rules, seat, players, options)
        self.round = 1
        self.phase: Phase = "target"
        self.hand: list[str] = []
        self.table: list[str] = []
        self.discards: list[str] = []
        self.targets: list[str | None] = [None] * players
        self.hand_sizes = [HAND_SIZE] * players
        self.deck_size = len(DECK) - HAND_SIZE * players + len(JOKERS) * options["jokers"]
        self.bidders: list[int] = []
        self.yet_to_act: list[int] = []

    def _unshare(self) -> None:
        self.hand = self.hand.copy()
        self.table = self.table.copy()
        self.discards = self.discards.copy()
        self.targets = self.targets.copy()
        self.hand_sizes = self.hand_sizes.copy()
        self.bidders = self.bidders.copy()
        self.yet_to_act = self.yet_to_act.copy()

    def see(self, event: Event) -> None:
        self.seen.append(event)
        if isinstance(event, TURNS):
            self.yet_to_act.remove(event.seat)
        match event:
            case ev.HandDealt(_, cards):
                self.hand += cards or ()
            case ev.TargetNamed(seat, suit):
                self.targets[seat] = suit
            case ev.RoundStarted(number, table, order):
                self.round, self.phase = number, "turn"
                self.table, self.yet_to_act = list(table), list(order)
                self.deck_size -= len(table)
            case ev.Swapped(seat, card, table_card):
                self.table[self.table.index(table_card)] = card
                self._loses(seat, card)
                self._gains(seat, table_card)
            case ev.Captured(seat, _, table_card):
                self._takes(seat, [table_card])
            case ev.Swept(seat, card, taken):
                self._loses(seat, card)
                self.discards.append(card)
                self._takes(seat, taken)
            case ev.BidPlaced(seat, bid):
                self._loses(seat, bid)
                self.bidders.append(seat)
            case ev.Discarded(seat, card):
                self._loses(seat, card)
                self.discards.append(card)
            case ev.JackCleared(_, discarded) | ev.RoundEnded(_, discarded):
                self.table = [card for card in self.table if card not in discarded]
                self.discards += discarded
            case ev.KingTook(seat, taken):
                self._takes(seat, taken)
            case ev.TradeOpened():
                self.phase = "trade"
            case ev.PartnerNamed():
                self.phase = "give"
            case ev.Traded(seat, partner, given, received):
                self.phase = "turn"
                self._loses(seat, given)
                self._loses(partner, received)
                self._gains(seat, received)
                self._gains(partner, given)
            case ev.Refilled(card):
                self.table.append(card)
                self.deck_size -= 1
            case ev.BidsShown():
                self._settle(event)
            case ev.HandShown(seat, shown) if seat == self.seat:
                self.hand = list(shown)  # a sampled past may have brought them in another order
            case GameEnded():
                self.phase = "over"

    def _gains(self, seat: int, card: str | None) -> None:
        self.hand_sizes[seat] += 1
        if seat == self.seat and card:
            self.hand.append(card)

    def _loses(self, seat: int, card: str | None) -> None:
        self.hand_sizes[seat] -= 1
        if seat == self.seat and card:
            self.hand.remove(card)

    def _takes(self, seat: int, cards: Sequence[str]) -> None:
        for card in cards:
            self.table.remove(card)
            self._gains(seat, card)

    def _settle(self, shown: ev.BidsShown) -> None:
        self.bidders = []
        for seat, card in shown.bids:
            if seat == shown.winner:
                self.discards.append(card)
                self._takes(seat, [JOKER])
            else:
                self._gains(seat, card)

    def _legal(self) -> tuple[Action, ...]:
        if self.phase == "turn":
            return actions.legal_turns(self.hand, self.table)
        if self.phase == "target":
            return actions.legal_targets(self.targets, self.options["unique_targets"])
        if self.phase == "trade":
            return actions.legal_trades(self.seat, self.hand_sizes)
        return actions.legal_gifts(self.hand)

    def view(self, events: tuple[Event, ...], time_left: float, to_move: bool) -> View:
        return View(
            seat=self.seat,
            players=self.players,
            options=self.options.copy(),
            round=self.round,
            time_left=time_left,
            legal=self._legal() if to_move else (),
            events=events,
            phase=self.phase,
            hand=tuple(self.hand),
            table=tuple(self.table),
            discards=tuple(self.discards),
            targets=tuple(self.targets),
            hand_sizes=tuple(self.hand_sizes),
            deck_size=self.deck_size,
            bidders=tuple(self.bidders),
            waiting=tuple(self.yet_to_act[1:] if self.phase == "turn" else self.yet_to_act),
            _history=self._history(events, time_left),
        )
