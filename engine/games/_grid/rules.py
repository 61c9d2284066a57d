"""The course of a round. Each game adds who starts, what a grid scores and when to stop."""

from abc import abstractmethod
from typing import Generic

from engine import game
from engine.chance import Chance
from engine.game import Action
from engine.games._grid import events as ev
from engine.games._grid.actions import Draw, Flip, Keep, Phase, Reject, Take, legal_actions
from engine.games._grid.layout import Card, Layout
from engine.games._grid.sampling import Sampler
from engine.games._grid.view import V
from engine.options import Option, Options

MAX_TURNS = Option(
    "max_turns", 100, "A round that nobody closes ends after this many turns each.", 1, 1000
)


class State(game.State[V], Generic[V, Card]):
    _lowest_wins = True
    _sampler_class = Sampler
    _layout: Layout[Card]

    def __init__(self, players: int, options: Options, chance: Chance) -> None:
        super().__init__(players, options, chance)
        self._totals = (0,) * players
        self._deal(last_closer=None)

    @abstractmethod
    def _choose_starter(self) -> None:
        """The flips that were due are made. Calls `_start_turns`, or makes more flips due."""

    @abstractmethod
    def _score_round(self) -> tuple[list[int], int | None]:
        """With every card face up: each seat's score, and the seat that was doubled, if any."""

    @abstractmethod
    def _was_last_round(self) -> bool: ...

    def scores(self) -> tuple[int, ...]:
        return self._totals

    def _list_legal(self, seat: int) -> tuple[Action, ...]:
        return legal_actions(self._phase, tuple(self._grids[seat]), tuple(self._face_down[seat]))

    def _play(self, seat: int, action: Action) -> None:
        match action:
            case Draw():
                self._draw(seat)
            case Keep():
                self._keep(seat, action.slot)
            case Reject():
                self._reject(seat, action.slot)
            case Take():
                self._take(seat, action.slot)
            case Flip():
                self._flip(seat, action.slot)

    # The opening

    def _deal(self, last_closer: int | None) -> None:
        layout = self._layout
        cards = self._chance.shuffle(layout.deck, "round", self.round)
        size, seats = len(layout.slots), range(self.players)
        self._grids = [dict(enumerate(cards[size * s : size * (s + 1)])) for s in seats]
        self._face_down = [list(layout.slots) for _ in seats]
        first_discard, *pile = cards[size * self.players :]
        self._discards = [first_discard]
        self._pile = pile[::-1]  # top last, like the discards; a drawn card stays on it
        self._reshuffles = 0
        self._turns = 0
        self._closer: int | None = None
        self._last_closer = last_closer
        self._phase: Phase = "flip"
        self._flips_due = [seat for seat in seats for _ in range(layout.opening_flips)]
        self.to_move = 0
        self._events.append(ev.RoundStarted(self.round, first_discard))

    def _flip(self, seat: int, slot: int) -> None:
        card = self._turn_up(seat, slot)
        self._events.append(ev.Flipped(seat, slot, card))
        self._remove_if_equal(seat, self._layout.column_of[slot])
        del self._flips_due[0]
        if self._flips_due:
            self.to_move = self._flips_due[0]
        else:
            self._choose_starter()

    def _start_turns(self, seat: int) -> None:
        self._phase, self.to_move = "turn", seat
        self._events.append(ev.TurnsStarted(seat))

    # A turn

    def _take(self, seat: int, slot: int) -> None:
        card = self._discards.pop()
        self._events.append(ev.Took(seat, slot, card, self._replace(seat, slot, card)))
        self._end_turn(seat, slot)

    def _draw(self, seat: int) -> None:
        if not self._pile:
            self._reshuffles += 1
            label = ("pile", self.round, self._reshuffles)
            self._pile = self._chance.shuffle(self._discards[:-1], *label)[::-1]
            del self._discards[:-1]
            self._events.append(ev.Reshuffled())
        self._phase = "drawn"
        self._events.append(ev.Drew(seat, self._pile[-1]))

    def _keep(self, seat: int, slot: int) -> None:
        card = self._pile.pop()
        self._events.append(ev.Kept(seat, slot, card, self._replace(seat, slot, card)))
        self._end_turn(seat, slot)

    def _reject(self, seat: int, slot: int) -> None:
        drawn = self._pile.pop()
        self._discards.append(drawn)
        self._events.append(ev.Rejected(seat, slot, self._turn_up(seat, slot), drawn))
        self._end_turn(seat, slot)

    def _turn_up(self, seat: int, slot: int) -> Card:
        if slot in self._face_down[seat]:
            self._face_down[seat].remove(slot)
        return self._grids[seat][slot]

    def _replace(self, seat: int, slot: int, card: Card) -> Card:
        discarded = self._turn_up(seat, slot)
        self._grids[seat][slot] = card
        self._discards.append(discarded)
        return discarded

    def _remove_if_equal(self, seat: int, column: tuple[int, ...]) -> None:
        grid = self._grids[seat]
        top, middle, bottom = column
        equal = top in grid and grid[top] == grid[middle] == grid[bottom]
        if equal and not any(slot in self._face_down[seat] for slot in column):
            self._events.append(ev.ColumnRemoved(seat, column, grid[top]))
            self._discards += [grid.pop(slot) for slot in column]

    def _end_turn(self, seat: int, slot: int) -> None:
        self._remove_if_equal(seat, self._layout.column_of[slot])
        self._turns += 1
        if self._closer is None and not self._face_down[seat]:
            self._closer = seat
            self._events.append(ev.Closed(seat))
        self._phase, self.to_move = "turn", (seat + 1) % self.players
        out_of_turns = self._turns >= self.options["max_turns"] * self.players
        if self.to_move == self._closer or (self._closer is None and out_of_turns):
            self._end_round()

    # The end of a round

    def _end_round(self) -> None:
        for seat, grid in enumerate(self._grids):
            self._events += [ev.Revealed(seat, slot, grid[slot]) for slot in self._face_down[seat]]
            self._face_down[seat].clear()
            for column in self._layout.columns:
                self._remove_if_equal(seat, column)
        scores, doubled = self._score_round()
        self._totals = tuple(map(sum, zip(self._totals, scores, strict=True)))
        self._events.append(ev.RoundEnded(self.round, tuple(scores), self._totals, doubled))
        if self._was_last_round():
            self._end_game()
        else:
            self.round += 1
            self._deal(self._closer)

    def _unshare(self) -> None:
        self._grids = [grid.copy() for grid in self._grids]
        self._face_down = [slots.copy() for slots in self._face_down]
        self._discards = self._discards.copy()
        self._pile = self._pile.copy()
        self._flips_due = self._flips_due.copy()

    def _all_cards(self) -> list[Card]:
        in_grids = [card for grid in self._grids for card in grid.values()]
        return in_grids + self._discards + self._pile
