"""The rules of Expoker."""

from collections.abc import Sequence

from engine import game
from engine.chance import Chance
from engine.game import Action, unhandled
from engine.games.expoker import _actions as actions
from engine.games.expoker import _events as ev
from engine.games.expoker._actions import Bid, Capture, Discard, Give, Swap, Sweep, Target, Trade
from engine.games.expoker._cards import (
    DECK,
    HAND_SIZE,
    JOKER,
    JOKERS,
    TABLE_SIZE,
    can_capture,
    rank,
    score,
    strength,
)
from engine.games.expoker._view import Observer, View
from engine.options import Options


class State(game.State[View]):
    lowest_wins = False
    observer_class = Observer

    def __init__(self, players: int, options: Options, chance: Chance) -> None:
        super().__init__(players, options, chance)
        cards = chance.shuffle(DECK, "hands")
        self._hands = [cards[HAND_SIZE * s : HAND_SIZE * (s + 1)] for s in range(players)]
        self._deck = cards[HAND_SIZE * players :]  # top first
        if options["jokers"]:
            self._deck = chance.shuffle([*self._deck, *JOKERS], "jokers")
        self._phase: actions.Phase = "target"
        self._targets: list[str] = []
        self._table: list[str] = []
        self._discards: list[str] = []
        self._bids: dict[int, str] = {}
        self._waiting: list[int] = []
        self._reshuffles = 0
        self._partner = 0
        self._first_gift: tuple[int, str] | None = None
        self._events += [ev.HandDealt(seat, tuple(hand)) for seat, hand in enumerate(self._hands)]

    def scores(self) -> tuple[int, ...]:
        named = tuple(map(score, self._hands, self._targets))
        return named + (0,) * (self.players - len(named))

    def list_legal(self, seat: int) -> tuple[Action, ...]:
        if self._phase == "turn":
            return actions.legal_turns(self._hands[seat], self._table)
        if self._phase == "target":
            return actions.legal_targets(self._targets, self.options["unique_targets"])
        if self._phase == "trade":
            return self._legal_trades(seat)
        return actions.legal_gifts(self._hands[seat])

    def _legal_trades(self, seat: int) -> tuple[Action, ...]:
        return actions.legal_trades(seat, [len(hand) for hand in self._hands])

    def apply(self, action: Action) -> None:
        seat, action = self._accept(action)
        # Not `match`, which would add a third to the cost of a move.
        if type(action) is Swap:
            self._swap(seat, action.card, action.table_card)
        elif type(action) is Capture:
            self._capture(seat, action.card, action.table_card)
        elif type(action) is Discard:
            self._discard(seat, action.card)
        elif type(action) is Sweep:
            self._sweep(seat, action.card)
        elif type(action) is Bid:
            self._bid(seat, action.card)
        elif type(action) is Target:
            self._name_target(seat, action.suit)
        elif type(action) is Trade:
            self._name_partner(seat, action.partner)
        elif type(action) is Give:
            self._give(seat, action.card)
        else:
            raise unhandled(action)

    def _name_target(self, seat: int, suit: str) -> None:
        self._targets.append(suit)
        self._events.append(ev.TargetNamed(seat, suit))
        if seat + 1 < self.players:
            self.to_move = seat + 1
        else:
            self._start_round()

    def _start_round(self) -> None:
        self._table, self._deck = self._deck[:TABLE_SIZE], self._deck[TABLE_SIZE:]
        self._reshuffles = 0
        lead = self.round - 1 if self.options["rotate_lead"] else 0
        seats = [(lead + step) % self.players for step in range(self.players)]
        # A hand cannot empty or fill before its turn, so who is skipped is known now.
        order = [seat for seat in seats if self._hands[seat]]
        self._events.append(ev.RoundStarted(self.round, tuple(self._table), tuple(order)))
        self._phase = "turn"
        self.to_move, *self._waiting = order

    # A turn

    def _swap(self, seat: int, card: str, table_card: str) -> None:
        self._hands[seat].remove(card)
        self._hands[seat].append(table_card)
        self._table[self._table.index(table_card)] = card
        self._events.append(ev.Swapped(seat, card, table_card))
        court = rank(card)
        if court == "J":
            cleared = tuple(other for other in self._table if other != JOKER)
            self._move_from_table(cleared, self._discards)
            self._events.append(ev.JackCleared(seat, cleared))
        elif court == "K":
            taken = tuple(other for other in self._table if other not in (card, JOKER))
            self._move_from_table(taken, self._hands[seat])
            self._events.append(ev.KingTook(seat, taken))
        elif court == "Q" and self._legal_trades(seat):
            self._phase = "trade"
            self._events.append(ev.TradeOpened(seat))
            return
        self._end_turn()

    def _capture(self, seat: int, card: str, table_card: str) -> None:
        self._move_from_table([table_card], self._hands[seat])
        self._events.append(ev.Captured(seat, card, table_card))
        self._end_turn()

    def _sweep(self, seat: int, card: str) -> None:
        taken = tuple(other for other in self._table if can_capture(card, other))
        self._hands[seat].remove(card)
        self._discards.append(card)
        self._move_from_table(taken, self._hands[seat])
        self._events.append(ev.Swept(seat, card, taken))
        self._end_turn()

    def _bid(self, seat: int, card: str) -> None:
        self._hands[seat].remove(card)
        self._bids[seat] = card
        self._events.append(ev.BidPlaced(seat, card))
        self._end_turn()

    def _discard(self, seat: int, card: str) -> None:
        self._hands[seat].remove(card)
        self._discards.append(card)
        self._events.append(ev.Discarded(seat, card))
        self._end_turn()

    def _name_partner(self, seat: int, partner: int) -> None:
        self._phase, self._partner = "give", partner
        self._events.append(ev.PartnerNamed(seat, partner))

    def _give(self, seat: int, card: str) -> None:
        self._events.append(ev.GiftChosen(seat, card))
        if self._first_gift is None:
            self._first_gift, self.to_move = (seat, card), self._partner
            return
        (trader, given), self._first_gift = self._first_gift, None
        self._hands[trader].remove(given)
        self._hands[seat].remove(card)
        self._hands[trader].append(card)
        self._hands[seat].append(given)
        self._events.append(ev.Traded(trader, seat, given, card))
        self._end_turn()

    def _move_from_table(self, cards: Sequence[str], to: list[str]) -> None:
        for card in cards:
            self._table.remove(card)
        to += cards

    def _end_turn(self) -> None:
        if self._waiting:
            self._refill()
            self._phase, self.to_move = "turn", self._waiting.pop(0)
        else:
            self._end_round()

    def _refill(self) -> None:
        while len(self._table) < TABLE_SIZE and len(self._deck) > self._deck.count(JOKER):
            if self._deck[0] == JOKER:
                self._reshuffles += 1
                self._deck = self._chance.shuffle(self._deck, "deck", self.round, self._reshuffles)
                self._events.append(ev.Reshuffled())
            else:
                self._table.append(self._deck.pop(0))
                self._events.append(ev.Refilled(self._table[-1]))

    # The end of a round

    def _end_round(self) -> None:
        if self._bids:
            self._settle_bids()
        left = tuple(self._table)
        self._table = []
        self._discards += left
        self._events.append(ev.RoundEnded(self.round, left))
        if self._deck and any(self._hands):
            self.round += 1
            self._start_round()
        else:
            self._events += [ev.HandShown(s, tuple(hand)) for s, hand in enumerate(self._hands)]
            self._end_game()

    def _settle_bids(self) -> None:
        bids, self._bids = self._bids, {}
        highest = max(map(strength, bids.values()))
        leaders = [seat for seat, card in bids.items() if strength(card) == highest]
        winner = leaders[0] if len(leaders) == 1 else None
        for seat, card in bids.items():
            if seat == winner:
                self._discards.append(card)
                self._move_from_table([JOKER], self._hands[seat])
            else:
                self._hands[seat].append(card)
        self._events.append(ev.BidsShown(tuple(bids.items()), winner))

    def copy_containers(self) -> None:
        self._hands = [hand.copy() for hand in self._hands]
        self._deck = self._deck.copy()
        self._targets = self._targets.copy()
        self._table = self._table.copy()
        self._discards = self._discards.copy()
        self._bids = self._bids.copy()
        self._waiting = self._waiting.copy()

    def all_cards(self) -> list[str]:
        in_hands = [card for hand in self._hands for card in hand]
        return [*in_hands, *self._bids.values(), *self._table, *self._discards, *self._deck]
