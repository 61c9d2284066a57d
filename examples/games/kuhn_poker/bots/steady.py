"""Plays an equilibrium, so that no bot can win chips from it over both seats."""

import random

from engine.games.kuhn_poker import Bet, Call, Check, Fold

# By decision and seat: in how many cases out of three it bets, or calls, with each card.
THIRDS = {
    ("check_or_bet", 0): {"J": 1, "Q": 0, "K": 3},
    ("check_or_bet", 1): {"J": 1, "Q": 0, "K": 3},
    ("call_or_fold", 0): {"J": 0, "Q": 2, "K": 3},
    ("call_or_fold", 1): {"J": 0, "Q": 1, "K": 3},
}


def three_choices(view):
    """Three actions, of which each is as likely as the others."""
    bold, meek = (Bet(), Check()) if view.decision == "check_or_bet" else (Call(), Fold())
    thirds = THIRDS[view.decision, view.seat][view.hand[0]]
    return [bold] * thirds + [meek] * (3 - thirds)


def act(view):
    return random.choice(three_choices(view))
