# memory: more memory than its limit
import numpy


def act(view):
    numpy.ones(32 * 2**20)  # <-
    return view.legal[0]
