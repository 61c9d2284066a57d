"""Judges every move of a turn in Skyjo or Golf, with a small network that learnt by self-play.

Whatever you do, your turn ends with one card newly face up in one of your slots, and one card on
offer to the next seat. So the network values each grid that could result, for every slot and
every kind of card, and the rest is averaging over the cards that you have not seen. A value is
the chance of winning the game that the round is expected to add, roughly in standard deviations.

A card is the number of its kind, from 0. Each array's first axis is for positions: the bot has
one, and training has hundreds at a time.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

FACE_DOWN = 5  # about what an unseen card scores, in both games
USUAL_ROUND = 25  # about what a round of Skyjo adds to the highest total
WEIGHT_STEPS = 1024  # weights are stored as whole numbers of 1/1024
LEAK = 1 / 8  # without it, many units of the second layer stop learning for good
NEAR_CLOSING = np.arange(4)  # each of these numbers of face-down cards has its own input


def snap(values: Array, steps: int = 4096) -> Array:
    """Rounds to binary fractions. Sums of these, and of their products, are exact in any order,
    so every processor and every build of numpy makes the same choice."""
    return np.asarray(np.rint(values * steps) / steps)


class Position(NamedTuple):
    """What the seat to move knows. The seats come in turn order, beginning with that one."""

    grids: Array  # [position, seat, column, row]; a removed column is any equal cards
    unseen: Array  # [position, kind]: how many
    totals: Array  # [position, seat]
    rounds_left: Array  # [position]: at most, this one included
    end_score: float


class Outlook(NamedTuple):
    """The value of each move. Slots are counted down each column in turn."""

    place: Array  # [position, slot, kind]: putting that card there
    reject: Array  # [position, slot, kind]: discarding that card, and turning the slot up
    draw: Array  # [position]: drawing, and then doing the best of those


class Inputs(NamedTuple):
    """What the network is told."""

    choices: tuple[Array, Array]  # the position and slot of each choice that is worth judging
    grids: Array  # [choice, kind, :]: your grid, with that card in that slot
    removes: Array  # [choice, kind]: whether the column then leaves the grid
    table: Array  # [position, :]: all that your move does not change
    offers: Array  # [position, kind, :]: what the next seat could do with that card


class Judge:
    def __init__(
        self, points: Sequence[int], copies: Sequence[int], rows: int, dtype: type = np.float64
    ) -> None:
        """Works out the facts of every possible column, so that a turn only looks them up."""
        self.points, self.copies = np.array(points), np.array(copies)
        self.rows, self.dtype = rows, dtype
        self.removes = rows == 3  # a matched column of two stays, and scores nothing
        self.down = kinds = len(points)  # stands for a face-down card
        self.digits = (kinds + 1) ** np.arange(rows)[::-1]  # a column's code is `column @ digits`
        cards = np.indices((kinds + 1,) * rows).reshape(rows, -1)
        counts = np.eye(kinds + 1, dtype=np.int8)[cards].sum(0, dtype=np.int8)
        counts, hidden = counts[:, :kinds], counts[:, kinds]
        self.matched = (counts == rows).any(1)
        counts[self.matched] = 0
        wanted = counts == rows - 1  # the cards that would make the column match
        close = wanted.any(1)
        worth = np.append(points, FACE_DOWN)[cards] * ~self.matched
        self.score = worth.sum(0)  # as expected, with any face-down cards
        self.highest = np.where(cards == kinds, 0, worth).max(0)
        facts = [  # each divisor, here and below, just keeps an input near 1
            wanted,  # `_scale` weighs these two by what is unseen
            hidden / 4,
            counts,
            self.score / 16,
            self.highest / 16,
            self.score * close / 16,
            self.highest * close / 16,
            self.matched,
            close,
            close & (hidden > 0),
            *(hidden == n for n in range(1, rows + 1)),
            *((self.score - FACE_DOWN * n) * (hidden == n) / 16 for n in range(1, rows)),
            np.zeros((len(hidden), len(NEAR_CLOSING))),  # room for flags about the whole grid
        ]
        facts = [fact.reshape(len(hidden), -1) for fact in facts]
        self.facts: Array = np.concatenate(facts, 1, dtype=dtype)

    def inputs(self, position: Position) -> Inputs:
        """A grid is described by the sum of its columns' facts, so a move changes one term."""
        own, codes = position.grids[:, 0], position.grids @ self.digits
        at, slot = self._worth_judging(own).nonzero()
        columns, scale = self.facts[codes], self._scale(position.unseen)[:, None]
        whole, hidden = columns.sum(2), (position.grids == self.down).sum((2, 3))
        whole[..., -len(NEAR_CLOSING) :] = hidden[..., None] <= NEAR_CLOSING

        untouched = whole[at, 0] - columns[at, 0, slot // self.rows]
        left = hidden[at, 0] - (own.reshape(len(own), -1)[at, slot] == self.down)
        untouched[:, -len(NEAR_CLOSING) :] = left[:, None] <= NEAR_CLOSING
        changed = self._changed(own)[at, slot]
        grids = self.facts.take(changed, 0)
        grids += untouched[:, None]
        grids *= scale[at]
        whole *= scale
        return Inputs(
            (at, slot),
            grids,
            self.matched[changed] & self.removes,
            self._table(position, codes, whole),
            self._offers(position, whole),
        )

    def outlook(self, position: Position, inputs: Inputs, outputs: Array) -> Outlook:
        """`outputs` are the network's. Times the `offers` of the top discard, they give a value."""
        at, slot = inputs.choices
        slots = position.grids[:, 0].reshape(len(position.grids), -1)
        unseen: Array = position.unseen.astype(self.dtype)[:, None]
        count, old = unseen.sum(2, keepdims=True), slots[at, slot]
        place: Array = np.full((*slots.shape, self.down), -np.inf, self.dtype)
        reject = place.copy()

        # The next seat is offered the card that you replace, or else the column that you remove.
        offers = np.concatenate([inputs.offers, snap(unseen @ inputs.offers / count)], 1)
        place[at, slot] = (outputs @ offers[at, old, :, None])[..., 0]
        choice, card = inputs.removes.nonzero()
        removing = outputs[choice, card] * offers[at[choice], card]
        place[at[choice], slot[choice], card] = removing.sum(1)

        face_down = old == self.down
        at, slot = at[face_down], slot[face_down]
        turned_up = snap(unseen[at] @ outputs[face_down] / count[at])
        reject[at, slot] = (turned_up * inputs.offers[at]).sum(2)

        best = np.maximum(place, reject).max(1)
        return Outlook(place, reject, (best * unseen[:, 0]).sum(1) / count.ravel())

    def _worth_judging(self, grid: Array) -> Array:
        """[position, slot]. Of a column's equal or face-down cards, the first stands for all."""
        first = (grid[..., None] == grid[..., None, :]).argmax(3) == np.arange(self.rows)
        gone = self.matched[grid @ self.digits] & self.removes
        return np.asarray(first & ~gone[..., None]).reshape(len(grid), -1)

    def _changed(self, grid: Array) -> Array:
        """[position, slot, kind]: the code of the slot's column, once that card is in the slot."""
        emptied = (grid @ self.digits)[..., None] - grid * self.digits
        codes = emptied[..., None] + self.digits[:, None] * np.arange(self.down)
        return np.asarray(codes.reshape(len(grid), -1, self.down))

    def _scale(self, unseen: Array) -> Array:
        """Card counting: how common each kind now is, and how far the mean card is from usual."""
        count = unseen.sum(1)
        scale: Array = np.ones((len(unseen), self.facts.shape[1]), self.dtype)
        scale[:, : self.down] = unseen * self.copies.sum() / (count[:, None] * self.copies)
        scale[:, self.down] = unseen @ self.points / count - FACE_DOWN
        return snap(scale, 64)

    def _table(self, position: Position, codes: Array, whole: Array) -> Array:
        """The stage of the game, the next seat's grid, and the three seats that matter most."""
        totals, unseen = position.totals, position.unseen
        size, players = totals.shape
        room = np.minimum(position.end_score - totals, 100)
        if position.end_score == np.inf:
            rounds = np.minimum(position.rounds_left, 9)  # the most that it was trained for
        else:
            rounds = np.minimum(position.rounds_left, np.maximum(room.min(1) / USUAL_ROUND, 1))

        # Each of these is [position, other seat].
        hidden = (position.grids[:, 1:] == self.down).sum((2, 3))
        done = (hidden == 0).cumsum(1) > 0  # the closer, and those who have played since
        score = self.score[codes[:, 1:]].sum(2)
        highest = self.highest[codes[:, 1:]].max(2)
        lead = np.clip(totals[:, 1:] - totals[:, :1], -120, 120)
        room_after = np.minimum(room[:, 1:] - score, 32)
        hopes = whole[:, 1:, : self.down]  # by kind: the columns that it would complete
        about_seats = [
            score / 16,
            highest / 8,
            hidden / 4,
            *(hidden <= n for n in NEAR_CLOSING),
            done,
            hopes.sum(2),
            hopes @ self.points / 8,
            lead / 32,
            lead / np.sqrt(rounds)[:, None] / 32,
            room[:, 1:] / 32,
            room_after / 32,
            np.broadcast_to(np.arange(players - 1) / 4, hidden.shape),  # how late it plays
        ]
        # Who will be lowest in this round, who is nearest to closing it, and who leads the game.
        likely = score - highest / 2 * ~done
        chosen = np.array([likely, hidden, likely + lead]).argmin(2).T
        rivals = np.array(about_seats).transpose(1, 2, 0)[np.arange(size)[:, None], chosen]

        stage = [
            np.ones(size),  # whose weights are the first layer's bias
            np.full(size, 2 / players),
            np.full(size, players / 8),
            1 / rounds,
            position.rounds_left == 1,
            room[:, 0] / 32,
            np.minimum(room[:, 0], 40) / 32,
            room_after.min(1) / 32,
            score.sum(1) / (players - 1) / 16,
            lead.sum(1) / (players - 1) / 32,
            (hidden <= 2).sum(1) / 2,
            done[:, -1],  # this is your last turn
            unseen @ self.points / unseen.sum(1) - FACE_DOWN,
            unseen @ (self.points <= 1) / unseen.sum(1) * 4,
        ]
        parts = [np.array(stage).T, whole[:, 1], rivals.reshape(size, -1)]
        return snap(np.concatenate(parts, 1, dtype=self.dtype))

    def _offers(self, position: Position, whole: Array) -> Array:
        """The network says how much each of these matters, so it need not be run for each card."""
        grid = position.grids[:, 1]
        codes, changed = (grid @ self.digits).repeat(self.rows, 1), self._changed(grid)
        savings = self.score[codes][..., None] - self.score[changed]
        savings[self.matched[codes]] = 0
        saving = savings.max(1)
        face_down = (grid == self.down).reshape(len(grid), -1, 1)
        offers = [
            np.ones(saving.shape),
            saving / 8,
            np.maximum(saving - 3, 0) / 8,
            np.maximum(saving - 7, 0) / 8,
            (savings * face_down).max(1) / 8,
            whole[:, 1, : self.down] > 0,  # it completes a column
            whole[:, 1, self.down + 1 : 2 * self.down + 1] > 0,  # the seat shows one like it
            np.broadcast_to(np.maximum(3 - self.points, 0) / 4, saving.shape),
        ]
        return np.array(offers, self.dtype).transpose(1, 2, 0).copy()


def network(inputs: Inputs, weights: Mapping[str, Array]) -> Array:
    """[choice, kind, :]. Two hidden layers; the table's part is worked out only once."""
    facts = inputs.grids.shape[-1]
    first = inputs.grids.reshape(-1, facts) @ weights["first"][:facts]
    by_choice = first.reshape(len(inputs.grids), -1, first.shape[-1])
    by_choice += (inputs.table @ weights["first"][facts:])[inputs.choices[0], None]
    second = np.maximum(first, 0, out=first) @ weights["second"]
    second += weights["bias"]
    outputs = np.maximum(second, second * LEAK, out=second) @ weights["last"]
    return snap(outputs).reshape(*inputs.grids.shape[:2], -1)


def load_weights(path: str) -> dict[str, Array]:
    with np.load(path) as file:
        return {name: counts / WEIGHT_STEPS for name, counts in file.items()}
