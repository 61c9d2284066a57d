# memory: more memory than its limit
import sys

sys.setrecursionlimit(1_500_000)


def act(view):
    return act(view)  # <-
