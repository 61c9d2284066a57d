"""Describes, in numbers, the position after every card that each moment could have shown.

Arrays are by [seat, moment, kind], or broadcast to that.
"""

from typing import NamedTuple

import numpy as np

from engine.estimate import Floats, Ints
from engine.estimate.network import Positions, least_of_others, stack
from engine.games._grid.estimate import columns as of
from engine.games._grid.estimate.columns import FACE_DOWN, Columns
from engine.games._grid.estimate.sightings import NEW_CARD, NOBODY, Sightings


class _Grids(NamedTuple):
    facts: Floats  # [fact, ...]: sums over the columns
    hidden: Floats
    highest: Floats
    changed: Ints  # [moment, kind]: the code of the column that a card has just gone into


class _Turn(NamedTuple):
    wait: Floats  # until the seat's turn, as a part of the way round the table
    turns: Ints  # that it has left, counted up to 3
    to_move: Floats
    has_drawn: Floats  # 0 for every other seat
    offered: Floats  # [moment, kind]: the points of the card on offer
    uses: Floats  # [use, moment, kind]: what the seat to move could do with it


def describe(columns: Columns, seen: Sightings, doubles: bool) -> Positions:
    """`doubles` says whether the closer's score is doubled unless it is the lowest."""
    players, _, moments = seen.codes.shape
    unseen = (seen.face_down / np.maximum(seen.face_down.sum(0), 1)).astype(np.float32)
    usual_card = (columns.points @ unseen)[:, None]
    facts, hidden, highest, changed = _grids(columns, seen, unseen)
    wait, turns, to_move, has_drawn, offered, uses = _turn(columns, seen, changed)
    rivals_hidden = least_of_others(hidden)

    # Whether the seat to move uses the card on offer, and whether on a face-up card.
    on_face_up, on_face_down = uses[0], uses[1] - of.USE_OFFSET
    best_use = np.maximum(on_face_up, on_face_down)
    acts = np.maximum(has_drawn, to_move * np.clip(best_use / 2 - 1, 0, 1))
    swaps = np.clip(on_face_up / 2 - 1, 0, 1) * (on_face_up >= on_face_down)

    # The race to close, in which about two turns in three turn a card up.
    distance = hidden + 0.65 * wait + acts * (swaps - 0.35) * (hidden > 0)
    is_closer = np.arange(players)[:, None, None] == seen.closer[:, None]
    is_settled = is_closer.any(0) | (turns == 0).all(0)
    nearest = distance.min(0)
    closes = np.exp((nearest - distance) * 2.5 / np.sqrt(nearest + 0.5))
    closes = np.where(is_settled, is_closer, closes / closes.sum(0))
    time = np.minimum(1.5 * nearest + 0.5, np.where(turns < 3, turns, 99).astype(np.float32))

    # A rough guess at the scores, for the network to correct.
    saved_now = acts * np.maximum(np.maximum(best_use * swaps, on_face_down), 0)
    time_after = np.maximum(time - acts, 0)
    excess = np.maximum(facts[of.POINTS_OVER_3] - saved_now * swaps, 0)
    shed = excess * time_after / (time_after + 1.2 * facts[of.CARDS_OVER_3] + 1)
    hope = facts[-1] * time_after
    score = facts[of.SHOWN] + hidden * usual_card
    likely = score - saved_now - shed - 0.5 * hope - np.minimum(hidden, time_after)
    behind = likely - least_of_others(likely)
    doubt = np.sqrt(hidden + rivals_hidden + time_after + time_after.mean(0))
    is_beaten = 0.5 + 0.5 * np.tanh((behind + 0.5) / (4 * doubt + 0.01))
    doubling = closes * is_beaten * np.maximum(likely, 0) * doubles
    swapping, saving, laying_high, stalling, newness = _habits(seen.habits[..., None])

    inputs = [
        1,
        2 / players,
        usual_card - FACE_DOWN,
        # The grid
        *facts,
        highest,
        hidden * (usual_card - FACE_DOWN),
        shed,
        hope,
        # The race
        *(hidden <= most for most in (0, 1, 2, 4)),
        rivals_hidden,
        *(rivals_hidden <= most for most in (1, 2)),
        time,
        turns == 0,
        turns == 1,
        wait,
        (seen.to_move == NOBODY)[:, None],
        is_closer,
        closes,
        behind,
        np.clip(behind, -8, 8) * (hidden <= 2),
        is_beaten,
        closes * is_beaten,
        doubling,
        # The card on offer
        to_move,
        has_drawn,
        *(uses[:, None] * to_move),
        to_move * offered,
        to_move * np.maximum(4 - offered, 0),
        has_drawn * best_use,
        has_drawn * np.minimum(best_use, 3),
        saved_now,
        acts * swaps,
        # The seat's habits
        *(swapping, saving, laying_high, stalling, newness),
        doubling * stalling,
        shed * saving,
    ]
    first = np.arange(moments) * columns.down
    return Positions(
        moves=seen.move,
        first=first,
        came=first + seen.came,
        odds=(seen.possible / seen.possible.sum(0)).T.ravel(),
        inputs=stack(likely.shape, inputs),
        points=(likely + doubling).reshape(players, -1),
        is_open=((hidden > 0) | (turns > 0)).any(0).repeat(columns.down),
    )


def _grids(columns: Columns, seen: Sightings, unseen: Floats) -> _Grids:
    """All but the changed column are the same for every kind, and are looked up once."""
    moment, kinds = np.arange(len(seen.move)), columns.down
    owner, place = np.divmod(np.maximum(seen.column, 0), columns.width)
    before = seen.codes[owner, place, moment]
    after = before[:, None] + seen.digit[:, None] * (np.arange(kinds) - columns.down)
    up = seen.digit.nonzero()[0]  # the moments that turn a card up

    same = _facts(columns, seen.codes, unseen, moment).sum(2)
    facts = same[..., None].repeat(kinds, -1)
    gained = _facts(columns, after[up], unseen, up[:, None])
    facts[:, owner[up], up] += gained - _facts(columns, before[up], unseen, up)[..., None]
    hidden = same[of.HIDDEN, ..., None].copy()
    hidden[owner[up], up] -= 1

    highs = columns.highest[seen.codes]
    highs[owner, place, moment] = 0
    highest = highs.max(1)[..., None].repeat(kinds, -1)
    highest[owner, moment] = np.maximum(highest[owner, moment], columns.highest[after])
    return _Grids(facts, hidden, highest, after)


def _turn(columns: Columns, seen: Sightings, changed: Ints) -> _Turn:
    players, _, moments = seen.codes.shape
    offer = np.where(seen.offer[:, None] == NEW_CARD, np.arange(columns.down), seen.offer[:, None])
    if columns.removes:  # a completed column goes on top of the discards
        is_removed = columns.matched[changed] & (seen.column != NOBODY)[:, None]
        offer = np.where(is_removed, columns.top[changed], offer)
    has_begun = (seen.to_move != NOBODY)[:, None]
    wait = (np.arange(players)[:, None, None] - seen.to_move[:, None]) % players
    turns = np.minimum((seen.turns_left[:, None] - wait + players - 1) // players, 3)
    to_move = ((wait == 0) & has_begun & (turns > 0)).astype(np.float32)
    movers = seen.codes[seen.to_move, :, np.arange(moments)].T[..., None]
    return _Turn(
        wait=(wait * has_begun / players).astype(np.float32),
        turns=turns,
        to_move=to_move,
        has_drawn=to_move * (seen.has_drawn[:, None] > 0),
        offered=columns.points[offer],
        uses=columns.uses.take(movers * columns.down + offer, 1).max(1),
    )


def _facts(columns: Columns, codes: Ints, unseen: Floats, moment: Ints) -> Floats:
    """[fact, ...]: those of these columns, then the chance to complete each, and its worth."""
    facts = columns.facts.take(codes, 1)
    return np.concatenate([facts, facts[of.CLOSE] * unseen[columns.wanted[codes], moment]])


def _habits(counts: Ints) -> list[Floats]:
    """How far each seat's play has been from the usual, counting for less while it is little."""
    turns, swaps, saved, laid_high, could_close, stalls = counts.swapaxes(0, 1).astype(np.float32)
    weight = 1 / (turns + 8)
    return [
        (swaps - 0.35 * turns) * weight,
        (saved - 2 * turns) * weight,
        np.minimum(laid_high * weight, 1),
        (stalls - 0.4 * could_close) / (could_close + 2),
        8 * weight,
    ]
