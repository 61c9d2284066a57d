"""Passes its highest cards, and plays the highest card that cannot take the trick."""

from engine import kit


def danger(action):
    return 20 if action.card == "QS" else kit.rank(action.card)


def loses(card, trick):
    led = kit.suit(trick[0])
    best = max(kit.rank(other) for other in trick if kit.suit(other) == led)
    return kit.suit(card) != led or kit.rank(card) < best


def act(view):
    if view.decision == "pass_card":
        return max(view.legal, key=danger)
    safe = [action for action in view.legal if view.trick and loses(action.card, view.trick)]
    return max(safe, key=danger) if safe else min(view.legal, key=danger)
