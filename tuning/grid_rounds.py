"""Plays hundreds of rounds of Skyjo or Golf at once, in numpy, for the experts to learn from.

This is far quicker than the referee, and simpler in two ways: there is no play-off for the
start, and a reshuffle mixes the face-down cards with the new pile.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bots.grid.expert.judge import USUAL_ROUND, Array, Judge, Position, network
from bots.grid.expert.variants import VARIANTS, Variant

Weights = Mapping[str, Array]

MOST_TURNS = 40  # for each seat
REVEALS = 32  # a finished round is scored for this many deals of its face-down cards
MARGIN = 0.1  # a little reward for points alone keeps play sound once a game is all but decided
FORESIGHT = 0.85  # the lambda of TD(lambda)
IMPATIENCE = 0.0005  # the cost of a turn, so that stalling has to pay


@dataclass(frozen=True)
class Rules:
    variant: Variant
    flips: int
    spread: float  # roughly the standard deviation of the gap between two seats in a round
    end_score: float = np.inf
    doubles: bool = False

    @cached_property
    def judge(self) -> Judge:
        variant = self.variant
        return Judge([*variant.points.values()], variant.copies, variant.rows, np.float32)


RULES = {
    "skyjo": Rules(VARIANTS["skyjo"], flips=2, spread=22, end_score=100, doubles=True),
    "golf6": Rules(VARIANTS["golf6"], flips=2, spread=10),
    "golf9": Rules(VARIANTS["golf9"], flips=3, spread=13),
}


class Lessons(NamedTuple):
    """A row for each turn: the network's inputs after it, and what the value should have been."""

    inputs: Array
    offers: Array
    values: Array


class _Turn(NamedTuple):
    rounds: Array  # those that were still going on
    inputs: Array
    offers: Array
    before: Array  # the mover's value, before it saw any card
    after: Array


class Rounds:
    """Many rounds side by side, each at a random stage of a game. Seat 0 starts."""

    def __init__(self, rules: Rules, players: int, size: int, rng: Generator) -> None:
        self.rules, self.judge, self.players, self.rng = rules, rules.judge, players, rng
        self.grids = np.full(
            (size, players, rules.variant.columns, rules.variant.rows), self.judge.down
        )
        self.unseen = np.tile(self.judge.copies, (size, 1))
        self.discards = np.zeros_like(self.unseen)
        self.closer = np.full(size, -1)
        self.turns: list[_Turn] = []
        everywhere = np.arange(size)
        for seat in range(players):
            for column in range(rules.flips):
                self.grids[:, seat, column, 0] = self._reveal(everywhere)
        self.top = self._reveal(everywhere)

        progress = rng.random((size, 1))
        played = 9 * progress if rules.end_score == np.inf else 4 * progress
        totals = 80 * progress + rng.normal(size=(size, players)) * rules.spread * 0.8 * played**0.5
        self.totals = np.minimum(totals, 2 * (rules.end_score - 1) - totals).round()
        self.rounds_left = 9 - played[:, 0].astype(int)
        if rules.end_score < np.inf:  # `max_rounds` is seldom what ends the game
            self.rounds_left = np.where(rng.random(size) < 0.05, rng.integers(1, 3, size), 50)

    def play(self, seats: Sequence[Weights], noise: float = 0) -> None:
        """Plays each round to its end. `noise` on the moves' values makes the seats explore."""
        going = np.arange(len(self.top))
        for turn in range(MOST_TURNS * self.players):
            seat = turn % self.players
            going = going[self.closer[going] != seat]
            if not len(going):
                break
            self.turns.append(self._turn(going, seat, seats[seat], noise))

    def lessons(self) -> Lessons:
        """Turns the rounds into training rows, working back from the rewards.

        Luck averages to nothing, so taking it out, as the network measures it, leaves the same
        lesson with far less noise.
        """
        ahead, values = self.rewards(), []
        for number, turn in reversed(list(enumerate(self.turns))):
            seat = number % self.players
            values.append(ahead[turn.rounds, seat])
            ahead[turn.rounds] += (turn.after - turn.before)[:, None] / (self.players - 1)
            ahead[turn.rounds, seat] = (
                turn.before - IMPATIENCE + FORESIGHT * (values[-1] - turn.after)
            )
        return Lessons(
            np.concatenate([turn.inputs for turn in self.turns]),
            np.concatenate([turn.offers for turn in self.turns]),
            np.concatenate(values[::-1], dtype=np.float32),
        )

    def rewards(self) -> Array:
        """[round, seat]: the gain in the chance of winning, scaled so that all stages count."""
        before = self._chances(self.totals, self.rounds_left)
        rewards = np.zeros(before.shape)
        for _ in range(REVEALS):
            scores = self.scores()
            gain = self._chances(self.totals + scores, self.rounds_left - 1) - before
            margin = (scores.mean(1, keepdims=True) - scores) * self.players / (self.players - 1)
            rewards += gain / (np.sqrt(before * (1 - before)) + 0.1)
            rewards += MARGIN * margin / self.rules.spread
        return rewards / REVEALS

    def scores(self) -> Array:
        """The scores, as [round, seat], for one deal of the cards that are still face down."""
        grids = self.grids.copy()
        hidden = (grids == self.judge.down).nonzero()
        grids[hidden] = self._pick(self.unseen[hidden[0]])
        scores: Array = self.judge.score[grids @ self.judge.digits].sum(2)
        if self.rules.doubles:
            closed = (self.closer >= 0).nonzero()[0]
            own = scores[closed, self.closer[closed]]
            doubled = (own > 0) & ((scores[closed] <= own[:, None]).sum(1) > 1)
            scores[closed, self.closer[closed]] += own * doubled
        return scores

    def _chances(self, totals: Array, rounds_left: Array) -> Array:
        """Each seat's chance to win the game. The more rounds to come, the less a lead means."""
        room = self.rules.end_score - totals.max(1)
        rounds = np.minimum(
            rounds_left, np.where(room > 0, np.maximum(1, 0.5 + room / USUAL_ROUND), 0)
        )
        blur = 0.5 + 0.58 * self.rules.spread * np.sqrt(rounds)
        odds = np.exp((totals.min(1, keepdims=True) - totals) / blur[:, None])
        return np.asarray(odds / odds.sum(1, keepdims=True))

    def _turn(self, rounds: Array, seat: int, weights: Weights, noise: float) -> _Turn:
        judge, each = self.judge, np.arange(len(rounds))
        hidden = (self.grids[rounds] == judge.down).sum((1, 2, 3))
        spent = rounds[self.unseen[rounds].sum(1) <= hidden]
        self.unseen[spent] += self.discards[spent]
        self.discards[spent] = 0
        position = Position(
            np.roll(self.grids[rounds], -seat, 1),
            self.unseen[rounds],
            np.roll(self.totals[rounds], -seat, 1),
            self.rounds_left[rounds],
            self.rules.end_score,
        )
        inputs = judge.inputs(position)
        outputs = network(inputs, weights)
        outlook = judge.outlook(position, inputs, outputs)

        card = self.top[rounds]
        taking = outlook.place[each, :, card].max(1)
        draws = outlook.draw + noise * self.rng.normal(size=len(rounds)) > taking
        self.discards[rounds[draws], card[draws]] += 1
        card[draws] = self._reveal(rounds[draws])
        rejects = np.where(draws[:, None], outlook.reject[each, :, card], -np.inf)
        moves = np.concatenate([outlook.place[each, :, card], rejects], 1)
        moves += noise * self.rng.normal(size=moves.shape)
        rejected, slot = np.divmod(moves.argmax(1), rejects.shape[1])

        column, row = np.divmod(slot, judge.rows)
        old = self.grids[rounds, seat, column, row]
        old[old == judge.down] = self._reveal(rounds[old == judge.down])
        new, top = np.where(rejected, old, card), np.where(rejected, card, old)
        self.grids[rounds, seat, column, row] = new
        removed = judge.matched[self.grids[rounds, seat, column] @ judge.digits] & judge.removes
        self.discards[rounds[removed], top[removed]] += 1
        self.discards[rounds[removed], new[removed]] += judge.rows - 1
        self.top[rounds] = top = np.where(removed, new, top)
        closes = (self.closer[rounds] < 0) & (self.grids[rounds, seat] != judge.down).all((1, 2))
        self.closer[rounds[closes]] = seat

        choices = np.zeros(rejects.shape, int)
        choices[inputs.choices] = np.arange(len(outputs))
        choice, offers = choices[each, slot], inputs.offers[each, top]
        return _Turn(
            rounds,
            np.concatenate([inputs.grids[choice, new], inputs.table], 1),
            offers,
            before=np.maximum(taking, outlook.draw),
            after=(outputs[choice, new] * offers).sum(1),
        )

    def _reveal(self, rounds: Array) -> Array:
        """Picks an unseen card in each of these rounds. No card is fixed until it is seen."""
        cards = self._pick(self.unseen[rounds])
        self.unseen[rounds, cards] -= 1
        return cards

    def _pick(self, counts: Array) -> Array:
        edges = counts.cumsum(1)
        return np.asarray((edges <= self.rng.random((len(edges), 1)) * edges[:, -1:]).sum(1))
