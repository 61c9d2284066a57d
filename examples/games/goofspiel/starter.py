"""Bids what the prize is worth. That beats random play, and loses to a bot that expects it."""

from engine.games.goofspiel import Bid


def act(view):
    return Bid(min(view.hand, key=lambda card: abs(card - view.prize[0])))
