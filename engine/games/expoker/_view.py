"""What a seat knows, rebuilt from its events."""

from collections.abc import Sequence
from typing import Any

from engine import game
from engine.game import Action, Event, GameEnded, unhandled
from engine.games.expoker import _actions as actions
from engine.games.expoker import _events as ev
from engine.games.expoker._actions import Phase
from engine.games.expoker._cards import DECK, HAND_SIZE, JOKER, JOKERS
from engine.options import Options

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

    def copy_containers(self) -> None:
        self.hand = self.hand.copy()
        self.table = self.table.copy()
        self.discards = self.discards.copy()
        self.targets = self.targets.copy()
        self.hand_sizes = self.hand_sizes.copy()
        self.bidders = self.bidders.copy()
        self.yet_to_act = self.yet_to_act.copy()

    def see_all(self, events: Sequence[Event]) -> None:
        self.seen += events
        for event in events:
            if type(event) in TURNS:
                self._follow_turn(event)
            elif type(event) is ev.Refilled:
                self.table.append(event.card)
                self.deck_size -= 1
            elif type(event) is ev.RoundStarted:
                self.round, self.phase = event.round, "turn"
                self.table, self.yet_to_act = list(event.table), list(event.order)
                self.deck_size -= len(event.table)
            elif type(event) is ev.RoundEnded or type(event) is ev.JackCleared:
                for card in event.discarded:
                    self.table.remove(card)
                self.discards += event.discarded
            else:
                self._follow_rare_event(event)

    def _follow_turn(self, event: Any) -> None:
        seat, card, kind = event.seat, event.card, type(event)
        self.yet_to_act.remove(seat)
        if kind is ev.Captured:
            return self._takes(seat, [event.table_card])
        self._loses(seat, card)
        if kind is ev.Swapped:
            self.table[self.table.index(event.table_card)] = card
            self._gains(seat, event.table_card)
        elif kind is ev.BidPlaced:
            self.bidders.append(seat)
        else:
            self.discards.append(card)
            if kind is ev.Swept:
                self._takes(seat, event.taken)
        return None

    def _follow_rare_event(self, event: Event) -> None:
        """Follows any other event. `match` is plainer, but too slow for those of every round."""
        match event:
            case ev.KingTook(seat, taken):
                self._takes(seat, taken)
            case ev.HandDealt(_, cards):
                self.hand += cards or ()
            case ev.TargetNamed(seat, suit):
                self.targets[seat] = suit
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
            case ev.BidsShown():
                self._settle(event)
            case ev.HandShown(seat, shown) if seat == self.seat:
                self.hand = list(shown)  # a sampled past may have brought them in another order
            case GameEnded():
                self.phase = "over"
            case _ if type(event) not in ev.EVENTS:  # the others change no view
                raise unhandled(event)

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
        # By position, as keywords would add a quarter to the cost.
        return View(
            self.seat,
            self.players,
            self.options.copy(),
            self.round,
            time_left,
            self._legal() if to_move else (),
            events,
            self.phase,
            tuple(self.hand),
            tuple(self.table),
            tuple(self.discards),
            tuple(self.targets),
            tuple(self.hand_sizes),
            self.deck_size,
            tuple(self.bidders),
            tuple(self.yet_to_act[1:] if self.phase == "turn" else self.yet_to_act),
            _history=self._history(events, time_left),
        )
