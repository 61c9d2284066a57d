"""Our rules of Golf, beyond the course of a round that it shares with Skyjo."""

from engine.chance import Chance
from engine.games._grid import rules
from engine.games.golf._cards import layout_for, score
from engine.games.golf._view import Observer, View
from engine.options import Options


class State(rules.State[View, str]):
    observer_class = Observer

    def __init__(self, players: int, options: Options, chance: Chance) -> None:
        super().__init__(players, options, chance, layout_for(options))

    def _choose_starter(self) -> None:
        self._start_turns((self.round - 1) % self.players)

    def _remove_if_equal(self, seat: int, column: tuple[int, ...]) -> None:
        if len(column) == 3:  # with six cards, a pair stays and scores 0
            super()._remove_if_equal(seat, column)

    def _score_round(self) -> tuple[list[int], None]:
        return [score(grid) for grid in self._grids], None  # nobody is doubled

    def _was_last_round(self) -> bool:
        return self.round >= self.options["holes"]
