# no fault
import os


def act(view):
    print("x" * 500_000)
    os.write(2, b"\x1b[2J\xff\x00" * 20_000)
    return view.legal[0]
