# crash: not my fault
from engine.errors import ArenaError


def act(view):
    raise ArenaError("not my fault")  # <-
