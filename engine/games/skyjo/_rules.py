"""The rules of Skyjo, beyond the course of a round that it shares with Golf."""

from engine.chance import Chance
from engine.games._grid import rules
from engine.games.skyjo._cards import LAYOUT
from engine.games.skyjo._view import Observer, View
from engine.options import Options


class State(rules.State[View, int]):
    observer_class = Observer

    def __init__(self, players: int, options: Options, chance: Chance) -> None:
        super().__init__(players, options, chance, LAYOUT)

    def _deal(self, last_closer: int | None) -> None:
        super()._deal(last_closer)
        # By seat, the sum of its newest flips.
        self._claims_to_start = dict.fromkeys(range(self.players), 0)

    def _flip(self, seat: int, slot: int) -> None:
        self._claims_to_start[seat] += self._grids[seat][slot]
        super()._flip(seat, slot)

    def _choose_starter(self) -> None:
        highest = max(self._claims_to_start.values())
        tied = [seat for seat, claim in self._claims_to_start.items() if claim == highest]
        if self._last_closer is not None:
            self._start_turns(self._last_closer)
        elif len(tied) == 1 or len(self._face_down[tied[0]]) == 1:
            self._start_turns(tied[0])
        else:
            self._flips_due = tied
            self._claims_to_start = dict.fromkeys(tied, 0)
            self.to_move = tied[0]

    def _score_round(self) -> tuple[list[int], int | None]:
        scores = [sum(grid.values()) for grid in self._grids]
        doubled = self._closer if _is_doubled(self._closer, scores) else None
        if doubled is not None:
            scores[doubled] *= 2
        return scores, doubled

    def _was_last_round(self) -> bool:
        reached_end_score = max(self._totals) >= self.options["end_score"]
        return reached_end_score or self.round == self.options["max_rounds"]

    def copy_containers(self) -> None:
        super().copy_containers()
        self._claims_to_start = self._claims_to_start.copy()


def _is_doubled(closer: int | None, scores: list[int]) -> bool:
    if closer is None:
        return False
    lowest_other = min(scores[:closer] + scores[closer + 1 :])
    return scores[closer] > 0 and lowest_other <= scores[closer]
