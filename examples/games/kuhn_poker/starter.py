"""Bets only with the king, and folds only the jack. A bot that bluffs does better."""

from engine.games.kuhn_poker import Bet, Call, Check, Fold


def act(view):
    (card,) = view.hand
    if view.decision == "check_or_bet":
        return Bet() if card == "K" else Check()
    return Fold() if card == "J" else Call()
