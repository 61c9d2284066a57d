"""What a seat knows, rebuilt from its events."""

from random import Random
from typing import TYPE_CHECKING

from engine import game
from engine.game import Event, GameEnded
from engine.games.skyjo import _events as ev
from engine.games.skyjo._actions import Phase, legal_actions
from engine.games.skyjo._cards import DECK, SLOTS
from engine.options import Options

if TYPE_CHECKING:
    from engine.games.skyjo._rules import State

Grid = dict[int, int | None]


class View(game.View):
    phase: Phase
    grids: tuple[Grid, ...]  # by seat; None is face down, and removed slots are absent
    grid: Grid  # your own
    discards: tuple[int, ...]  # top last
    drawn: int | None
    pile_size: int
    totals: tuple[int, ...]  # of finished rounds
    closer: int | None

    if TYPE_CHECKING:

        def sample(self, rng: Random) -> State:
            """A complete game that agrees with all this seat has seen. `rng` decides the rest."""


class Observer(game.Observer[View]):
    def __init__(
        self, rules: type[game.State[View]], seat: int, players: int, options: Options
    ) -> None:
        super().__init__(rules, seat, players, options)
        self.totals = (0,) * players
        self._start_round(1)

    def _start_round(self, number: int) -> None:
        self.round = number
        self.phase: Phase = "flip"
        self.grids: list[Grid] = [dict.fromkeys(SLOTS) for _ in range(self.players)]
        self.discards: list[int] = []
        self.drawn: int | None = None
        self.pile_size = len(DECK) - self.players * len(SLOTS) - 1
        self.closer: int | None = None

    def _unshare(self) -> None:
        self.grids = [grid.copy() for grid in self.grids]
        self.discards = self.discards.copy()

    def see(self, event: Event) -> None:
        self.seen.append(event)
        match event:
            case ev.Drew():
                self.phase = "drawn"
                self.drawn = event.card
                self.pile_size -= 1
            case ev.Kept() | ev.Rejected():
                self.phase, self.drawn = "turn", None
                self.grids[event.seat][event.slot] = event.card
                self.discards.append(event.discarded)
            case ev.Took():
                self.grids[event.seat][event.slot] = event.card
                self.discards[-1] = event.discarded
            case ev.Flipped() | ev.Revealed():
                self.grids[event.seat][event.slot] = event.card
            case ev.ColumnRemoved():
                for slot in event.slots:
                    del self.grids[event.seat][slot]
                    self.discards.append(event.card)
            case ev.RoundStarted():
                self._start_round(event.round)
                self.discards.append(event.discard)
            case ev.TurnsStarted():
                self.phase = "turn"
            case ev.Closed():
                self.closer = event.seat
            case ev.Reshuffled():
                self.pile_size = len(self.discards) - 1
                del self.discards[:-1]
            case ev.RoundEnded():
                self.totals = event.totals
            case GameEnded():
                self.phase = "over"

    def view(self, events: tuple[Event, ...], time_left: float, to_move: bool) -> View:
        grids = tuple([grid.copy() for grid in self.grids])
        grid = grids[self.seat]
        face_down = tuple([slot for slot, card in grid.items() if card is None])
        # By position, as this is most of a decision's cost and keywords add a quarter to it.
        return View(
            self.seat,
            self.players,
            self.options.copy(),
            self.round,
            time_left,
            legal_actions(self.phase, tuple(grid), face_down) if to_move else (),
            events,
            self.phase,
            grids,
            grid,
            tuple(self.discards),
            self.drawn,
            self.pile_size,
            self.totals,
            self.closer,
            _history=self._history(events, time_left),
        )
