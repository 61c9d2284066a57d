# time: of CPU time
import time


def act(view):
    until = time.process_time() + 5
    all(time.process_time() < until for _ in range(10**9))  # <-
    return view.legal[0]
