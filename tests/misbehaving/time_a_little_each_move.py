# time: of CPU time
import time


def act(view):
    until = time.process_time() + 0.05
    while time.process_time() < until:
        pass
    return view.legal[0]
