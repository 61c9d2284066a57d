# no fault
import os

import targets

print(os.environ.get(targets.VARIABLE))


def act(view):
    return view.legal[0]
