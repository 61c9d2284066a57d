# no fault
import builtins
import math

assert not hasattr(builtins, "smuggled")
assert not hasattr(math, "smuggled")
builtins.smuggled = math.smuggled = True


def act(view):
    return view.legal[0]
