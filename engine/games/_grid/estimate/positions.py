"""Describes, in numbers, the position after every card that each moment could have shown.

Arrays are by [seat, moment, kind], or broadcast to that.
"""

import numpy as np

from engine.estimate import Floats, Ints
from engine.estimate.network import Positions, least_of_others, stack
from engine.games._grid.estimate.columns import FACE_DOWN, Columns
from engine.games._grid.estimate.sightings import NEW_CARD, NOBODY, Sightings


def describe(columns: Columns, seen: Sightings, doubles: bool) -> Positions:
    """`doubles` says whether the closer's score is doubled unless it is the lowest."""
    players, _, count = seen.codes.shape
    kinds, moment = np.arange(columns.down), np.arange(count)
    seat = np.arange(players)[:, None, None]
    unseen = (seen.face_down / np.maximum(seen.face_down.sum(0), 1)).astype(np.float32)
    usual_card = (columns.points @ unseen)[:, None]

    # The grids: all but the changed column are the same for every kind.
    owner, place = np.divmod(np.maximum(seen.column, 0), columns.width)
    before = seen.codes[owner, place, moment]
    after = before[:, None] + seen.digit[:, None] * (kinds - columns.down)
    same = _facts(columns, seen.codes, unseen, moment).sum(2)
    facts = same[..., None].repeat(len(kinds), -1)
    up = seen.digit.nonzero()[0]
    gained = _facts(columns, after[up], unseen, up[:, None])
    facts[:, owner[up], up] += gained - _facts(columns, before[up], unseen, up)[..., None]
    highs = columns.highest[seen.codes]
    highs[owner, place, moment] = 0
    highest = highs.max(1)[..., None].repeat(len(kinds), -1)
    highest[owner, moment] = np.maximum(highest[owner, moment], columns.highest[after])
    shown, hidden = facts[0], same[1, ..., None].copy()
    hidden[owner[up], up] -= 1
    score = shown + hidden * usual_card

    # The card on offer, and what the seat to move could do with it.
    offer = np.where(seen.offer[:, None] == NEW_CARD, kinds, seen.offer[:, None])
    if columns.removes:
        is_removed = columns.matched[after] & (seen.column != NOBODY)[:, None]
        offer = np.where(is_removed, columns.top[after], offer)
    has_begun = (seen.to_move != NOBODY)[:, None]
    wait = (seat - seen.to_move[:, None]) % players
    turns = np.minimum((seen.turns_left[:, None] - wait + players - 1) // players, 3)
    to_move = (wait == 0) & has_begun & (turns > 0)
    movers = seen.codes[seen.to_move, :, moment].T[..., None]
    uses = columns.uses.take(movers * len(kinds) + offer, 1).max(1)
    offered = columns.points[offer]
    has_drawn = seen.has_drawn[:, None] > 0
    best_use = np.maximum(uses[0], uses[1] - 8)

    # A rough guess at the scores, for the network to correct.
    likely = score - (turns > 0) * np.where(to_move & has_drawn, best_use, highest / 3)
    is_closer = seat == seen.closer[:, None]
    doubling = np.zeros_like(score)
    if doubles:
        at = (seen.closer != NOBODY).nonzero()[0]
        doubt = np.sqrt(hidden[:, at] + (turns[:, at] > 0))
        doubling[:, at] = _doubling(likely[:, at], doubt, is_closer[:, at])
    behind = likely - least_of_others(likely)
    rivals_hidden = least_of_others(hidden)

    inputs = [
        1,
        2 / players,
        usual_card - FACE_DOWN,
        hidden * (usual_card - FACE_DOWN),
        *facts,
        highest,
        *(hidden <= most for most in (0, 1, 2, 4)),
        rivals_hidden,
        *(rivals_hidden <= most for most in (1, 2)),
        np.minimum(hidden, rivals_hidden),
        turns == 0,
        turns == 1,
        has_begun * wait / players,
        ~has_begun,
        is_closer,
        behind,
        np.clip(behind, -8, 8) * (hidden <= 2),
        doubling,
        to_move,
        to_move & has_drawn,
        *(uses[:, None] * to_move),
        to_move * offered,
        to_move * np.maximum(4 - offered, 0),
        (to_move & has_drawn) * best_use,
        (to_move & has_drawn) * np.minimum(best_use, 3),
    ]
    first = moment * len(kinds)
    return Positions(
        moves=seen.move,
        first=first,
        came=first + seen.came,
        odds=(seen.possible / seen.possible.sum(0)).T.ravel(),
        inputs=stack(score.shape, inputs),
        points=(score + doubling).reshape(players, -1),
        is_open=((hidden > 0) | (turns > 0)).any(0).repeat(len(kinds)),
    )


def _facts(columns: Columns, codes: Ints, unseen: Floats, moment: Ints) -> Floats:
    """[fact, ...]: those of these columns, and then how likely each is to be completed."""
    facts = columns.facts.take(codes, 1)
    return np.concatenate([facts, facts[2:4] * unseen[columns.wanted[codes], moment]])


def _doubling(likely: Floats, doubt: Floats, is_closer: Ints) -> Floats:
    """The points that the closer can expect to gain by being doubled. Exact with no doubt left."""
    own = (likely * is_closer).sum(0)
    stays_above = 0.5 + 0.5 * np.tanh((likely - own - 0.5) / (4.5 * doubt + 0.01))
    is_lowest = np.where(is_closer, 1, stays_above).prod(0)
    return np.asarray(is_closer * np.maximum(own, 0) * (1 - is_lowest))
