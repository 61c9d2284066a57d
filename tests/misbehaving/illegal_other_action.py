# illegal: act returned Take(slot=0)
from engine.games.skyjo import Take


def act(view):
    return Take(0)  # <-
