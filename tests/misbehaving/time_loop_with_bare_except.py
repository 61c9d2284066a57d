# time: of CPU time
import time


def act(view):
    while time.process_time() < 5:
        try:  # noqa: SIM105
            sum(n for n in range(10**6))
        except:  # noqa: E722
            pass
    return view.legal[0]
