"""What a seat knows, rebuilt from its events."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from engine import game
from engine.game import Action, Event, GameEnded, unhandled
from engine.games._grid import events as ev
from engine.games._grid.actions import Phase, legal_flips, legal_placings, legal_turns
from engine.games._grid.layout import Card, Layout
from engine.options import Options


class View(game.View, Generic[Card]):
    phase: Phase
    # By seat. None is face down, and removed slots are absent.
    grids: tuple[dict[int, Card | None], ...]
    grid: dict[int, Card | None]  # your own
    discards: tuple[Card, ...]  # top last
    drawn: Card | None
    pile_size: int
    totals: tuple[int, ...]  # of finished rounds
    closer: int | None


V = TypeVar("V", bound=View[Any], covariant=True)


class Observer(game.Observer[V], Generic[V, Card]):
    layout: Layout[Card]
    view_class: type[V]

    def __init__(
        self, rules: type[game.State[V]], seat: int, players: int, options: Options
    ) -> None:
        super().__init__(rules, seat, players, options)
        self._new_view = self.view_class  # an instance's attribute is quicker to find
        self.totals = (0,) * players
        self.grids: list[dict[int, Card | None]] = []  # the first event starts a round
        self.discards: list[Card] = []

    def _start_round(self, number: int) -> None:
        deck, slots = self.layout.deck, self.layout.slots
        self.round = number
        self.phase: Phase = "flip"
        self.grids = list(map(dict.copy, [self.layout.face_down] * self.players))
        self.legal_turns = legal_turns(slots)
        self.discards = []
        self.drawn: Card | None = None
        self.pile_size = len(deck) - self.players * len(slots) - 1
        self.closer: int | None = None

    def copy_containers(self) -> None:
        self.grids = [grid.copy() for grid in self.grids]
        self.discards = self.discards.copy()

    def see_all(self, events: Sequence[Event]) -> None:
        self.seen += events
        grids, discards = self.grids, self.discards
        for event in events:
            # Not `match`, which would double the cost of a view. The most common come first.
            if type(event) is ev.Took:
                grids[event.seat][event.slot] = event.card
                discards[-1] = event.discarded
            elif type(event) is ev.Drew:
                self.phase, self.drawn = "drawn", event.card
                self.pile_size -= 1
            elif type(event) is ev.Kept or type(event) is ev.Rejected:
                self.phase, self.drawn = "turn", None
                grids[event.seat][event.slot] = event.card
                discards.append(event.discarded)
            elif type(event) is ev.Revealed or type(event) is ev.Flipped:
                grids[event.seat][event.slot] = event.card
            elif type(event) is ev.ColumnRemoved:
                for slot in event.slots:
                    del grids[event.seat][slot]
                    discards.append(event.card)
                self.legal_turns = legal_turns(tuple(grids[self.seat]))
            elif type(event) is ev.RoundStarted:
                self._start_round(event.round)
                grids, discards = self.grids, self.discards
                discards.append(event.discard)
            elif type(event) is ev.TurnsStarted:
                self.phase = "turn"
            elif type(event) is ev.Closed:
                self.closer = event.seat
            elif type(event) is ev.RoundEnded:
                self.totals = event.totals
            elif type(event) is ev.Reshuffled:
                self.pile_size = len(discards) - 1
                del discards[:-1]
            elif type(event) is GameEnded:
                self.phase = "over"
            else:
                raise unhandled(event)

    def _legal_outside_a_turn(self) -> tuple[Action, ...]:
        grid = self.grids[self.seat]
        face_down = tuple([slot for slot, card in grid.items() if card is None])
        if self.phase == "flip":
            return legal_flips(face_down)
        return legal_placings(tuple(grid), face_down)

    def view(self, events: tuple[Event, ...], time_left: float, to_move: bool) -> V:
        copies = []
        for grid in self.grids:
            copies.append(grid.copy())
        grids = tuple(copies)
        legal = self.legal_turns if self.phase == "turn" else self._legal_outside_a_turn()
        new_view = self._new_view
        # By position, as this is most of a decision's cost and keywords add a quarter to it.
        return new_view(
            self.seat,
            self.players,
            self.options.copy(),
            self.round,
            time_left,
            legal if to_move else (),
            events,
            self.phase,
            grids,
            grids[self.seat],
            tuple(self.discards),
            self.drawn,
            self.pile_size,
            self.totals,
            self.closer,
            _history=self._history(events, time_left),
        )
