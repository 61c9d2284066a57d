"""Follows a game's events, and notes how the table lay each time that a card was first seen.

A note is made before the card is put in its place, so that it is the same whatever the card was.
"""

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from engine.estimate import Ints
from engine.game import Action, State
from engine.games._grid import events as ev
from engine.games._grid.estimate.columns import Columns

NOBODY = NEW_CARD = -1
# What is counted of a seat's habits: its turns; those that replaced a face-up card, and the points
# that they saved; points over 3 that it laid on face-down cards; its turns with one card face down,
# and those that left it so.
TURNS, SWAPS, SAVED, LAID_HIGH, COULD_CLOSE, STALLS = HABITS = range(6)
_NO_CARD = 0  # what comes in a moment with no chance in it


class Sightings(NamedTuple):
    """Each array's last axis is by moment."""

    move: Ints
    came: Ints  # the card's kind
    round: Ints
    to_move: Ints  # NOBODY during the opening flips
    has_drawn: Ints
    turns_left: Ints
    closer: Ints
    offer: Ints  # the drawn card or else the top discard, which may be the NEW_CARD
    column: Ints  # that a card has just gone into, counted through all the grids, or NOBODY
    digit: Ints  # what the new card's kind is worth in that column's code, or 0 if it is not there
    totals: Ints  # [seat, moment]
    habits: Ints  # [seat, habit, moment]: what each seat has done so far in the game
    codes: Ints  # [seat, column, moment], with the new card still face down
    possible: Ints  # [kind, moment]: how many cards of each kind the new card could be
    face_down: Ints  # [kind, moment]: the cards that could be lying face down


def follow(
    columns: Columns, state: State[Any], moves: Sequence[Action], every_move: bool
) -> Sightings:
    """Plays the moves on `state`. `every_move` adds a moment with no chance after each one."""
    follower = _Follower(columns, state.players, state.options["max_turns"])
    events, followed = state.events, 0
    for move in range(len(moves) + 1):
        if move:
            state.apply(moves[move - 1])
        follower.move = move
        for event in events[followed:]:
            follower.see(event)
        followed = len(events)
        if every_move and state.to_move is not None:
            follower.note_no_chance()
    return follower.sightings()


class _Follower:
    pile: "array[int]"  # by kind, the cards that could be drawn
    discards: list[int]

    def __init__(self, columns: Columns, players: int, max_turns: int) -> None:
        self.columns, self.players, self.max_turns = columns, players, max_turns
        self.notes = array("i")
        self.move = 0
        self.totals = array("i", [0] * players)
        self.habits = array("i", [0] * players * len(HABITS))
        self.points = columns.points.astype(int).tolist()
        self.certain = array("i", [1] + [0] * (columns.down - 1))

    def see(self, event: Any) -> None:
        kind, kinds = type(event), self.columns.kinds
        if kind is ev.Drew:
            self.has_drawn = True
            self.offer = self._reveal(kinds[event.card], self.pile, NEW_CARD)
        elif kind is ev.Kept or kind is ev.Took or kind is ev.Rejected:
            self._finish_turn(event, kinds[event.card], kinds[event.discarded])
        elif kind is ev.Flipped or kind is ev.Revealed:
            self._turn_up(event.seat, event.slot, kinds[event.card])
        elif kind is ev.ColumnRemoved:
            self.offer = kinds[event.card]
            self.discards += [self.offer] * len(event.slots)
        elif kind is ev.RoundStarted:
            self._start_round(event.round, kinds[event.discard])
        elif kind is ev.TurnsStarted:
            self.to_move = event.seat
        elif kind is ev.Reshuffled:
            # From here on the face-down cards and the pile come from different sets.
            self.pile = array("i", map(self.discards[:-1].count, range(self.columns.down)))
            del self.discards[:-1]
        elif kind is ev.RoundEnded:
            self.note_no_chance()
            self.totals = array("i", event.totals)

    def _start_round(self, number: int, discard: int) -> None:
        columns, players = self.columns, self.players
        self.round, self.to_move, self.closer, self.has_drawn = number, NOBODY, NOBODY, False
        self.turns_left = self.max_turns * players
        self.grids = [[columns.down] * len(columns.digits) for _ in range(players)]
        self.codes = array("i", [len(columns.matched) - 1] * columns.width * players)
        self.pile = self.face_down = array("i", columns.copies)
        self.offer = self._reveal(discard, self.pile, NEW_CARD)
        self.discards = [discard]

    def _finish_turn(self, event: Any, card: int, discarded: int) -> None:
        seat, slot, down = event.seat, event.slot, self.columns.down
        was_down = self.grids[seat][slot] == down
        self.has_drawn, self.to_move = False, (seat + 1) % self.players
        self.turns_left -= 1
        habits, own = self.habits, seat * len(HABITS)
        habits[own + TURNS] += 1
        if self.closer == NOBODY and self.grids[seat].count(down) == 1:
            habits[own + COULD_CLOSE] += 1
            habits[own + STALLS] += not was_down
            if was_down:
                self.closer, self.turns_left = seat, self.players - 1
        if type(event) is ev.Took:
            self.discards.pop()
        self.discards.append(discarded)
        self.offer = discarded
        if type(event) is ev.Rejected:
            self._turn_up(seat, slot, card)
        else:
            column = self._put(seat, slot, card)
            if was_down:
                habits[own + LAID_HIGH] += max(self.points[card] - 3, 0)
                self._reveal(discarded, self.face_down, NEW_CARD, column)
            else:
                habits[own + SWAPS] += 1
                habits[own + SAVED] += self.points[discarded] - self.points[card]

    def _turn_up(self, seat: int, slot: int, card: int) -> None:
        column = seat * self.columns.width + slot % self.columns.width
        self._reveal(card, self.face_down, self.offer, column, self.columns.digits[slot])
        self._put(seat, slot, card)

    def _put(self, seat: int, slot: int, card: int) -> int:
        """Lays the card face up, and returns its column."""
        grid, width = self.grids[seat], self.columns.width
        column = seat * width + slot % width
        self.codes[column] += (card - grid[slot]) * self.columns.digits[slot]
        grid[slot] = card
        return column

    def note_no_chance(self) -> None:
        self._reveal(_NO_CARD, self.certain[:], self.offer)

    def _reveal(
        self, card: int, source: "array[int]", offer: int, column: int = NOBODY, digit: int = 0
    ) -> int:
        """Notes the moment, takes the card out of those that it could have been, and returns it."""
        notes = self.notes
        turn = self.to_move, self.has_drawn, self.turns_left, self.closer
        notes.fromlist([self.move, card, self.round, *turn, offer, column, digit])
        notes += self.totals
        notes += self.habits
        notes += self.codes
        notes += source
        notes += self.face_down
        source[card] -= 1
        return card

    def sightings(self) -> Sightings:
        players, kinds, singles = self.players, self.columns.down, Sightings._fields.index("totals")
        ends = np.cumsum([singles, players, len(self.habits), len(self.codes), kinds, kinds])
        table = np.array(self.notes).reshape(-1, ends[-1]).T.copy()
        single, totals, habits, codes, possible, face_down = np.split(table, ends[:-1])
        habits = habits.reshape(players, len(HABITS), -1)
        codes = codes.reshape(players, self.columns.width, -1)
        return Sightings._make([*single, totals, habits, codes, possible, face_down])
