"""Takes the luck out of one table's results, deal by deal.

A card that is worth much between equals is worth little to a bot that wins anyway, and an estimate
may suit these bots badly. So two things are learned on the way: how good each bot is, and how much
of the measured luck to believe. Each deal is judged only by what earlier deals taught, which keeps
its luck at zero on average.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from engine.estimate import Floats, Moments
from engine.play.record import GameRecord

Measure = Callable[[Floats], Floats]  # from strengths to expected results, both [seat, outcome]

_HOPELESS, _FAULTED = -60, -200  # strengths, against 0 for the strongest seat
_EVEN_DEALS = 0.5  # the bots start as if they had shared so many deals evenly
_TRUSTED_LUCK = 0.2  # and the estimate as if it had been right about so much squared luck


def share_of_wins(strengths: Floats) -> Floats:
    """Each seat's chance to win."""
    weights = np.exp(strengths - strengths.max(0))
    return np.asarray(weights / weights.sum(0))


def share_beaten(strengths: Floats) -> Floats:
    """The share of the other seats that each can expect to finish ahead of."""
    ahead = np.tanh((strengths[:, None] - strengths) / 2).sum(1)
    return np.asarray(0.5 + ahead / (2 * (len(strengths) - 1)))


def strengths_after_faults(
    moments: Moments, strengths: Floats, faults: Mapping[int, int]
) -> Floats:
    """Puts each seat in `faults` last, from the move of its fault on. Before, nobody knew of it."""
    if not faults:
        return strengths
    strengths = np.asarray(np.maximum(strengths - strengths.max(0), _HOPELESS))
    for seat, move in faults.items():
        later = moments.first[moments.moves >= move]
        if len(later):
            strengths[seat, later[0] :] = _FAULTED
    return strengths


class Adjuster:
    """Follows the deals of one table, in order. Bots are in the order of a record's positions."""

    def __init__(
        self, seats: int, measure: Measure = share_of_wins, learned: Sequence[float] = ()
    ) -> None:
        """With an earlier adjuster's `learned`, it goes on exactly where that one stopped."""
        self._measure = measure
        self._even = float(measure(np.zeros((seats, 1)))[0, 0])
        learned = learned or [0, _TRUSTED_LUCK, _TRUSTED_LUCK, *[0.0] * seats]
        self._deals, self._luck_squared, self._luck_times_result = learned[:3]
        self._sums = np.array(learned[3:], dtype=float)

    @property
    def learned(self) -> list[float]:
        known = self._deals, self._luck_squared, self._luck_times_result, *self._sums
        return [float(number) for number in known]

    def adjust(
        self, results: Sequence[float], records: Sequence[GameRecord], moments: Sequence[Moments]
    ) -> list[float]:
        """Each bot's result in this deal, as a mean over its games, less its luck."""
        usual = (self._sums + self._even * _EVEN_DEALS) / (self._deals + _EVEN_DEALS)
        skills = self._skills(usual)
        games = zip(records, moments, strict=True)
        luck = np.mean([self._luck(record, own, skills) for record, own in games], axis=0)
        luck = luck.astype(float).round(4)  # so that it cancels between bots that play alike
        belief = min(max(self._luck_times_result / self._luck_squared, 0), 1.5)
        adjusted = results - belief * luck

        self._deals += 1
        self._sums += adjusted
        self._luck_squared += luck @ luck
        self._luck_times_result += luck @ (results - usual)
        return [float(result) for result in adjusted]

    def _skills(self, usual: Floats) -> Floats:
        """The strengths with which the bots would have about these results."""
        least, seats = 0.5 / (self._deals + 2) / len(usual), len(usual)
        usual = np.clip(usual, least, 1 - least)
        if self._measure is share_of_wins:
            return np.asarray(np.log(usual))
        return np.asarray(np.log(usual / (1 - usual)) * (seats - 1) / seats)

    def _luck(self, record: GameRecord, moments: Moments, skills: Floats) -> Floats:
        by_seat = skills[list(record.positions), None].astype(np.float32)
        strengths = moments.strengths + by_seat * moments.skill_left
        faults = {seat: move for move, seat, _ in record.faults}
        values = self._measure(strengths_after_faults(moments, strengths, faults))
        return np.asarray(moments.luck(values).sum(1)[np.argsort(record.positions)])
