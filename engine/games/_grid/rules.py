"""The course of a round. Each game adds who starts, what a grid scores and when to stop."""

from abc import abstractmethod
from functools import cache
from operator import add
from typing import Any, Generic

from engine import game
from engine.chance import Chance
from engine.game import Action, unhandled
from engine.games._grid import events as ev
from engine.games._grid.actions import (
    Draw,
    Flip,
    Keep,
    Phase,
    Reject,
    Take,
    legal_flips,
    legal_placings,
    legal_turns,
)
from engine.games._grid.layout import Card, Layout
from engine.games._grid.view import V
from engine.options import Option, Options

MAX_TURNS = Option(
    "max_turns", 100, "A round that nobody closes ends after this many turns each.", 1, 1000
)

_NOT_A_TURN: dict[int, Action] = {}


class State(game.State[V], Generic[V, Card]):
    lowest_wins = True

    def __init__(
        self, players: int, options: Options, chance: Chance, layout: Layout[Card]
    ) -> None:
        super().__init__(players, options, chance)
        self._layout = layout
        self._turns_by_id = _NOT_A_TURN  # the legal actions, where they need no search
        self._totals = (0,) * players
        self._deal(last_closer=None)

    @abstractmethod
    def _choose_starter(self) -> None:
        """After the flips that were due, calls `_start_turns`, or makes more flips due."""

    @abstractmethod
    def _score_round(self) -> tuple[list[int], int | None]:
        """With every card face up: each seat's score, and the seat that was doubled, if any."""

    @abstractmethod
    def _was_last_round(self) -> bool: ...

    def scores(self) -> tuple[int, ...]:
        return self._totals

    def list_legal(self, seat: int) -> tuple[Action, ...]:
        if self._phase == "turn":
            return self._turn_choices[seat][0]
        face_down = tuple(self._face_down[seat])
        if self._phase == "flip":
            return legal_flips(face_down)
        return legal_placings(tuple(self._grids[seat]), face_down)

    # The opening

    def _deal(self, last_closer: int | None) -> None:
        layout = self._layout
        cards = self._chance.shuffle(layout.deck, "round", self.round)
        size, seats = len(layout.slots), range(self.players)
        dealing = iter(cards)
        self._grids = [dict(zip(layout.slots, dealing)) for _ in seats]  # noqa: B905 (it goes on)
        self._face_down = [list(layout.slots) for _ in seats]
        self._turn_choices = [_turn_choices(layout.slots)] * self.players
        dealt = size * self.players
        self._discards = [cards[dealt]]
        self._pile = cards[:dealt:-1]  # top last, like the discards; a drawn card stays on it
        self._reshuffles = 0
        self._turns_left = self.options["max_turns"] * self.players
        self._closer: int | None = None
        self._last_closer = last_closer
        self._phase: Phase = "flip"
        self._flips_due = sorted([*seats] * layout.opening_flips)
        self.to_move = 0
        self._events.append(ev.RoundStarted(self.round, cards[dealt]))

    def _flip(self, seat: int, slot: int) -> None:
        grid = self._grids[seat]
        self._face_down[seat].remove(slot)
        self._events.append(ev.Flipped(seat, slot, grid[slot]))
        if grid[slot] == grid[self._layout.neighbour_of[slot]]:
            self._remove_if_equal(seat, self._layout.column_of[slot])
        del self._flips_due[0]
        if self._flips_due:
            self.to_move = self._flips_due[0]
        else:
            self._choose_starter()

    def _start_turns(self, seat: int) -> None:
        self._phase, self.to_move = "turn", seat
        self._legal, self._turns_by_id = self._turn_choices[seat]
        self._events.append(ev.TurnsStarted(seat))

    # A turn

    def apply(self, action: Any) -> None:
        seat = self.to_move
        if seat is not None and self._turns_by_id.get(id(action), self) is action:
            self._last_decision[seat] = len(self._events)  # all that `_accept` would do, but search
        else:
            seat, action = self._accept(action)
        kind = type(action)
        if kind is Draw:
            return self._draw(seat)
        if kind is Flip:
            return self._flip(seat, action.slot)
        grid, face_down = self._grids[seat], self._face_down[seat]
        if kind is Take:
            slot = action.slot
            card, discarded = self._discards.pop(), grid[slot]
            self._events.append(ev.Took(seat, slot, card, discarded))
        elif kind is Keep:
            slot = action.slot
            card, discarded = self._pile.pop(), grid[slot]
            self._events.append(ev.Kept(seat, slot, card, discarded))
        elif kind is Reject:
            slot = action.slot
            card, discarded = grid[slot], self._pile.pop()
            self._events.append(ev.Rejected(seat, slot, card, discarded))
        else:
            raise unhandled(action)
        grid[slot] = card
        self._discards.append(discarded)
        if slot in face_down:
            face_down.remove(slot)
        if card == grid[self._layout.neighbour_of[slot]]:  # most turns need look no further
            self._remove_if_equal(seat, self._layout.column_of[slot])

        self._turns_left -= 1
        if not face_down and self._closer is None:
            self._closer = seat
            self._turns_left = self.players - 1  # one more for each other seat
            self._events.append(ev.Closed(seat))
        self._phase = "turn"
        self.to_move = following = (seat + 1) % self.players
        if not self._turns_left:
            return self._end_round()
        self._legal, self._turns_by_id = self._turn_choices[following]
        return None

    def _draw(self, seat: int) -> None:
        if not self._pile:
            self._reshuffles += 1
            label = ("pile", self.round, self._reshuffles)
            self._pile = self._chance.shuffle(self._discards[:-1], *label)[::-1]
            del self._discards[:-1]
            self._events.append(ev.Reshuffled())
        self._phase, self._legal, self._turns_by_id = "drawn", None, _NOT_A_TURN
        self._events.append(ev.Drew(seat, self._pile[-1]))

    def _remove_if_equal(self, seat: int, column: tuple[int, ...]) -> None:
        grid = self._grids[seat]
        top, middle, bottom = column
        equal = top in grid and grid[top] == grid[middle] == grid[bottom]
        if equal and not any(slot in self._face_down[seat] for slot in column):
            self._events.append(ev.ColumnRemoved(seat, column, grid[top]))
            self._discards += [grid.pop(slot) for slot in column]
            self._turn_choices[seat] = _turn_choices(tuple(grid))

    # The end of a round

    def _end_round(self) -> None:
        self._legal, self._turns_by_id = None, _NOT_A_TURN
        for seat, grid in enumerate(self._grids):
            for slot in self._face_down[seat]:
                self._events.append(ev.Revealed(seat, slot, grid[slot]))
            self._face_down[seat].clear()
            for column in self._layout.columns:
                if grid.get(column[0]) == grid.get(column[1]):
                    self._remove_if_equal(seat, column)
        scores, doubled = self._score_round()
        self._totals = tuple(map(add, self._totals, scores))
        self._events.append(ev.RoundEnded(self.round, tuple(scores), self._totals, doubled))
        if self._was_last_round():
            self._end_game()
        else:
            self.round += 1
            self._deal(self._closer)

    def copy_containers(self) -> None:
        self._grids = [grid.copy() for grid in self._grids]
        self._face_down = [slots.copy() for slots in self._face_down]
        self._discards = self._discards.copy()
        self._pile = self._pile.copy()
        self._flips_due = self._flips_due.copy()
        self._turn_choices = self._turn_choices.copy()

    def __setstate__(self, pickled: dict[str, Any]) -> None:
        super().__setstate__(pickled)
        self._turns_by_id = _NOT_A_TURN
        self._turn_choices = [_turn_choices(tuple(grid)) for grid in self._grids]

    def all_cards(self) -> list[Card]:
        in_grids = [card for grid in self._grids for card in grid.values()]
        return in_grids + self._discards + self._pile


@cache
def _turn_choices(slots: tuple[int, ...]) -> tuple[tuple[Action, ...], dict[int, Action]]:
    legal = legal_turns(slots)
    return legal, {id(action): action for action in legal}
