"""The bot to beat. It ranks its moves by `outlook.py`, and searches where that cannot tell.

That is when a move would close the round, for this seat or a neighbour, or accept a knock. Each
such move, and the best of the others, is then played on by the real rules in samples of the view.
"""

import random
from dataclasses import dataclass
from functools import cache
from typing import Any

from outlook import Outlook, layout

from engine.games.allegra import (
    Accept,
    Action,
    Choose,
    Draw,
    Flip,
    Keep,
    Knock,
    Pass,
    Reject,
    Take,
    View,
    completes_run,
)

SAMPLES = 24  # shared among the seats, since a larger table takes longer to play on
FACE_DOWN = 5  # what a face-down card is worth at a glance
PATIENCE = 30  # turns each, after which it hurries the round to its end

# On a slow machine or in a long game, the clock stops it before its budget does. It searches or
# thinks only with these shares of its first time left, beyond what the rounds to come will need.
SEARCH_WHILE, THINK_WHILE = 0.55, 0.45
ROUND_SECONDS = 0.0015  # for each seat


@dataclass
class Budget:
    """The work left for this game. It is counted, and not timed, so that games repeat."""

    outlooks: int = 300
    moves: int = 3000  # played in samples
    time_at_start: float = 0.0


budget = Budget()


def act(view: View) -> Action:
    budget.time_at_start = max(budget.time_at_start, view.time_left)
    if view.decision == "flip":
        return next(flip for flip in (Flip(5), Flip(1), *view.legal) if flip in view.legal)
    spare = view.time_left - ROUND_SECONDS * view.players * (view.options["rounds"] - view.round)
    if spare < THINK_WHILE * budget.time_at_start:
        return in_haste(view)
    if view.decision == "knock":  # the card that it replaces stays, and the lowest will go
        lowest = min(map(worth, at_stake(view, view.seat)))
        return Knock() if view.offer[0] < lowest - 1 else Pass()
    if not budget.outlooks or view.turns > PATIENCE * view.players:
        return at_a_glance(view, view.area, view.legal, hurry=True)

    budget.outlooks -= 1
    outlook = Outlook(view)
    best_first = ranked(view, outlook)
    closing = outlook.closing_slots() if view.decision != "choose" else set()
    doubtful = [a for a in best_first if isinstance(a, Accept) or getattr(a, "slot", -1) in closing]
    moves = [action for action in best_first if action not in doubtful][:1] + doubtful[:2]
    if len(moves) > 1 and budget.moves > 0 and spare >= SEARCH_WHILE * budget.time_at_start:
        return search(view, moves)
    return best_first[0]


def ranked(view: View, outlook: Outlook) -> list[Action]:
    """The moves that are worth a thought, best first."""
    card = view.discards[-1] if view.drawn is None else view.drawn
    laid = outlook.gains(card)
    flip = max(map(outlook.flip_gain, outlook.face_down[view.seat]), default=0.0)
    best_gain = cache(outlook.best_gain)
    gains: dict[Action, float] = {}
    for action in view.legal:
        match action:
            case Take(slot) | Keep(slot):
                gains[action] = laid[slot]
            case Draw():
                gains[action] = outlook.best_gain(None, otherwise=flip)
            case Reject(slot):
                gains[action] = outlook.flip_gain(slot) - outlook.gift(card)
            case Choose(owner, slot):
                gains[action] = best_gain(outlook.areas[owner][slot])
            case Accept(partner):
                best = max(map(best_gain, at_stake(view, partner)))
                if (gain := best - max(flip, *laid.values())) > 0:
                    gains[action] = gain
            case _:
                gains[action] = 0.0
    return sorted(gains, key=gains.__getitem__, reverse=True)


def at_stake(view: View, knocker: int) -> list[int | None]:
    """The knocker's cards that the drawer could take."""
    area = view.area_of(knocker)
    return [area[slot] for slot in area if view.shared_with(slot, knocker) != view.mover]


def search(view: View, moves: list[Action]) -> Action:
    """The move with the best mean lead. All meet the same cards, so that luck cancels out."""
    rng, leads = random.Random(random.random()), dict.fromkeys(moves, 0.0)
    for _ in range(SAMPLES // view.players):
        sample = view.sample(rng)
        for move in moves:
            leads[move] += outcome(sample.clone(), move, view)
    return max(moves, key=leads.__getitem__)


def outcome(state: Any, move: Action, view: View) -> float:
    """The lead when the seat's next turn comes or, if the round is closed first, in its scores."""
    state.apply(move)
    while state.to_move is not None and state.round == view.round:
        seat, legal = state.to_move, state.legal()
        if seat == view.seat and state.closer is None and isinstance(legal[0], Draw):
            weights = layout(view.players, seat)[0]
            grids = enumerate(state.grids)
            return -float(sum(weights[s, at] * grid[at] for s, grid in grids for at in grid.slots))
        budget.moves -= 1
        showing = state.showing(seat)
        state.apply(at_a_glance(state, {slot: showing[slot] for slot in state.slots(seat)}, legal))
    scores = [after - before for after, before in zip(state.totals, view.totals, strict=True)]
    own = scores.pop(view.seat)
    return float(sum(scores) / len(scores) - own)


def at_a_glance(
    table: Any, area: dict[int, int | None], legal: tuple[Action, ...], hurry: bool = False
) -> Action:
    """A quick move from the face-up cards of a view or a sample. A hurried one turns a card up."""
    first = legal[0]
    if isinstance(first, Choose):
        grid = table.grids[first.owner].showing
        takings = [action for action in legal if isinstance(action, Choose)]
        return min(takings, key=lambda a: worth(grid[a.slot] if a.slot < len(grid) else None))
    if not isinstance(first, Draw | Keep):
        return first
    card = table.offer[0] if table.offer else table.discards[-1]
    face_down = [slot for slot in area if area[slot] is None]
    savings = {
        slot: worth(area[slot]) + (2 * card if completes_run(area, slot, card) else -card)
        for slot in (face_down if hurry and face_down else area)
    }
    slot = max(savings, key=savings.__getitem__)
    if isinstance(first, Draw):
        return Take(slot) if savings[slot] > 1 and card < FACE_DOWN else first
    if savings[slot] > 0 or isinstance(legal[-1], Keep):
        return Keep(slot)
    return Reject(face_down[0]) if face_down else Pass()


def in_haste(view: View) -> Action:
    """Ends the round in as few decisions as it can, and gives nobody a card to knock for."""
    if view.decision != "turn":
        return view.legal[0]
    return next((Take(slot) for slot, card in view.area.items() if card is None), view.legal[0])


def worth(card: int | None) -> int:
    return FACE_DOWN if card is None else card
