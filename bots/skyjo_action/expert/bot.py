"""The bot to beat. It searches where arithmetic is not enough: action cards, and closing a round.

Each such plan is played by the real rules, in several samples of the view. A plan that closes the
round is played on to its scores. The other moves are valued by `position.py` alone.
"""

import random
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from position import TURN, Judge, best

from engine.games.skyjo_action import (
    Action,
    ActionCard,
    Draw,
    Drop,
    Flip,
    Keep,
    Pass,
    Play,
    Reject,
    Take,
    View,
    points,
)

SAMPLES = 12  # shared among the seats, since a larger table takes longer to play out
CLEAR_LEAD = 14  # so far ahead, a few samples will do
SAFE_LEAD = 6  # enough to close without a search
HOPELESS = -3  # so far behind, closing is not worth a search
PATIENCE = 25  # turns each, after which it hurries the round to its end

# It thinks less as a game grows long. These limits come before the clock's, so that games repeat.
ROUNDS_TO_SEARCH, ROUNDS_TO_JUDGE = 12, 20
RESERVE = 0.4  # the share of its time that it never thinks in
SECONDS_TO_FOLLOW = 0.001  # one seat for one round, which even a bot that does not think must pay

REPLAYED: tuple[ActionCard, ...] = (
    "exchange",
    "double",
    "three",
    "meteor",
    "defence",
)  # best first

Plan = list[Action]

_time_at_start: dict[int, float] = {}


def act(view: View) -> Action:
    is_long = view.round > ROUNDS_TO_JUDGE or view.turns > PATIENCE * view.players
    if is_short_of_time(view) or is_long or isinstance(view.legal[0], Flip):
        return at_a_glance(view)
    judge = Judge(view, view.seat)
    if view.decision in ("rearrange", "exchange"):
        aim = aimed(judge, view.decision)
        step = aim[bool(view.arguments)] if aim else None
        return step if step in view.legal else view.legal[0]
    options, plans = choices(view, judge)
    if plans and view.round <= ROUNDS_TO_SEARCH:
        options += search(view, judge, plans)
    else:
        options += [guess(judge, plan) for plan in plans]
    return best(options)[1] if options else view.legal[0]


def is_short_of_time(view: View) -> bool:
    allowed = _time_at_start.setdefault(view.seat, view.time_left)
    likely_rounds = min(view.options["max_rounds"], view.options["end_score"] // 10)
    return view.time_left < RESERVE * allowed + SECONDS_TO_FOLLOW * likely_rounds * view.players


def choices(view: View, judge: Judge) -> tuple[list[tuple[float, Action]], list[Plan]]:
    """The moves whose gain the judge can tell, and the plans that need a search."""
    last = judge.closing_slot
    if last is not None and judge.lead() < HOPELESS and len(view.grid) > 1:
        last = None
    if view.decision == "replay":
        return [], [plan for play in view.legal if (plan := planned(judge, play))]
    if view.decision == "drawn" and view.drawn is not None:
        options = [judge.placing(view.drawn)] if len(view.grid) > 1 or last is None else []
        return options, [] if last is None else [[Keep(last)], [Reject(last)]]
    if view.decision != "turn":
        return [(0.0, judge.answer(view.legal))], []
    options, plans = [judge.plain_turn()], list[Plan]()
    if last is not None:
        plans += [[Take(last)], [Draw(), Reject(last)]]
    if view.closer is None and judge.best_pick()[1] != Pass():
        options.append(judge.best_pick())
    for action in view.legal:
        if isinstance(action, Drop):
            options.append((-judge.use(action.card, len(view.hand) - 1), action))
        elif plan := planned(judge, action):
            plans.append(plan)
    return options, plans


def planned(judge: Judge, action: Action) -> Plan:
    """Playing an action card, with the choices that must be made together."""
    if not isinstance(action, Play) or action.card == "peek":
        return []
    if action.card == "replay":
        cards = [card for card in REPLAYED if card in judge.table.action_discards]
        return [action, *planned(judge, Play(cards[0]))] if cards else []
    return [action, *aimed(judge, action.card)]


def aimed(judge: Judge, card: str) -> Plan:
    if card == "exchange" and any(judge.table.grids[rival] for rival in judge.rivals):
        return list(judge.best_exchange())
    if card == "rearrange" and len(judge.own.slots) > 1:
        return list(judge.best_rearrangement())
    return []


def search(view: View, judge: Judge, plans: Sequence[Plan]) -> list[tuple[float, Action]]:
    """Each plan's mean gain, and its first move. All meet the same cards, so luck cancels out."""
    rng, now = random.Random(random.random()), judge.lead()
    is_close = judge.closing_slot is not None and abs(now) < CLEAR_LEAD
    most = max(SAMPLES // view.players // (1 if is_close else 3), 1)
    counts = [1 if shows_no_card(plan) and judge.closing_slot is None else most for plan in plans]
    samples = [view.sample(rng) for _ in range(max(counts))]
    return [
        (fmean(outcome(sample.clone(), plan, judge) for sample in samples[:count]) - now, plan[0])
        for plan, count in zip(plans, counts, strict=True)
    ]


def shows_no_card(plan: Plan) -> bool:
    return Play("three") not in plan and Play("meteor") not in plan


def guess(judge: Judge, plan: Plan) -> tuple[float, Action]:
    """Stands in for the search in a long game: play every card, and close when well ahead."""
    is_good = isinstance(plan[0], Play) or (Reject in map(type, plan) and judge.lead() > SAFE_LEAD)
    return 2 * TURN if is_good else -TURN, plan[0]


def outcome(state: Any, plan: Plan, judge: Judge) -> float:
    """The seat's lead once the plan and all that it sets off have been played."""
    seat, view = judge.seat, judge.table
    for action in plan:
        if action not in state.legal():  # such as a replay of a card that has no target
            return -1000
        state.apply(action)
    while state.to_move is not None and state.round == view.round:
        legal = state.legal()
        if state.closer is None and isinstance(legal[0], Draw):
            turns_to_come = (state.to_move == seat) * (state.extra_turns + 1)
            return float(Judge(state, seat, judge.pace).lead() + TURN * turns_to_come)
        state.apply(Judge(state, state.to_move).answer(legal))
    scores = [after - before for after, before in zip(state.totals, view.totals, strict=True)]
    return float(sum(scores[rival] for rival in judge.rivals) / len(judge.rivals) - scores[seat])


def at_a_glance(view: View) -> Action:
    """A move that takes next to no time, and that drops or passes up every action card."""
    if view.decision == "drawn" and view.drawn is not None:
        grid, card = view.grid, points(view.drawn)
        highest = max(grid.slots, key=lambda slot: points(grid[slot] or 0))
        if points(grid[highest] or 0) - card >= 4:
            return Keep(highest)
        return Keep(grid.face_down[0]) if card <= 4 else Reject(grid.face_down[0])
    if view.decision == "star" or isinstance(view.legal[-1], Drop):
        return view.legal[-1]
    return view.legal[0]
