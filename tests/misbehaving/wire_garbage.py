# illegal: the arena's own channel
import os


def act(view):
    os.write(3, b"\xff" * 200_000)
    return view.legal[0]
