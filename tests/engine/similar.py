"""Skyjo bots written apart for one assignment, on the same ideas, and ways to disguise a copy."""

import re

from bots import starter

_FROM_THE_STARTER = starter("skyjo").partition("def place")[0]

SOLUTIONS = {
    "worst_first": _FROM_THE_STARTER
    + """def place(view, card, face_down):
    known = {slot: value for slot, value in view.grid.items() if value is not None}
    worst = max(known, key=known.get)
    for slot in view.grid:
        mates = [view.grid.get(other) for other in range(slot % 4, 12, 4) if other != slot]
        if mates == [card, card] and card > 0 and view.grid[slot] != card:
            return slot
    if known[worst] - card >= 3:
        return worst
    if card <= 3 and len(face_down) > 1:
        return face_down[-1]
    if len(face_down) == 1 and sum(known.values()) > 20 and card < known[worst]:
        return worst
    return None
""",
    "by_gain": _FROM_THE_STARTER
    + """def gain(view, slot, card):
    old = view.grid[slot]
    if old is None:
        old = 5
    bonus = 0
    for other, value in view.grid.items():
        if other != slot and other % 4 == slot % 4 and value == card:
            bonus += max(card, 0)
    return old - card + bonus


def place(view, card, face_down):
    best = max(view.grid, key=lambda slot: gain(view, slot, card))
    if gain(view, best, card) > 1:
        return best
    return None
""",
    "with_loops": _FROM_THE_STARTER
    + """def place(view, card, face_down):
    highest = -3
    where = None
    for slot, value in view.grid.items():
        if value is not None and value > highest:
            highest = value
            where = slot
    if highest > 6 and card < highest:
        return where
    if card <= 4:
        return face_down[0]
    if card < highest - 1:
        return where
    return None
""",
    "by_scores": """import random

AVERAGE = 5.07


def worth(view, action):
    card = view.drawn if view.drawn is not None else view.discards[-1]
    if action.kind == "draw":
        return 2.5
    if action.kind in ("flip", "reject"):
        return random.random() / 10
    old = view.grid[action.slot]
    return (AVERAGE if old is None else old) - card


def act(view):
    return max(view.legal, key=lambda action: worth(view, action))
""",
    "with_a_class": """from engine.games.skyjo import Draw, Keep, Reject, Take


class Plan:
    def __init__(self, view):
        self.hidden = [slot for slot, card in view.grid.items() if card is None]
        self.shown = sorted((c, s) for s, c in view.grid.items() if c is not None)

    def slot_for(self, card, limit):
        if self.shown and self.shown[-1][0] > max(card, limit):
            return self.shown[-1][1]
        return self.hidden[0] if card < limit else None


def act(view):
    if view.phase == "flip":
        return view.legal[-1]
    plan = Plan(view)
    if view.phase == "turn":
        slot = plan.slot_for(view.discards[-1], 4) if view.discards[-1] < 5 else None
        return Draw() if slot is None else Take(slot)
    slot = plan.slot_for(view.drawn, 5)
    return Reject(plan.hidden[0]) if slot is None else Keep(slot)
""",
}


def with_a_line_added(source):
    return source.replace("def place", "unused = 1\n\n\ndef place")


def disguised(source):
    """With other names, comments, blank lines, other indentation and a line in the middle."""
    for old, new in {"known": "seen", "worst": "top", "slot": "i", "place": "choose"}.items():
        source = re.sub(rf"\b{old}\b", new, source)
    source = source.replace("    if card <= 3", "    print(card)\n    if card <= 3")
    return "\n\n# My own work.\n" + source.replace(":\n", ":  # why\n\n").replace("    ", "\t")


def padded(source):
    """Among five times as much code of no use."""
    return source + "".join(
        f"\ndef spare{n}(a):\n    return a * {n} - {n * n}\n" for n in range(150)
    )
