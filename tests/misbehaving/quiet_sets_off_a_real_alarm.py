# no fault
import signal
import sys
import time

sys.modules["_signal"].setitimer(signal.ITIMER_REAL, 0.001)  # to die as if killed from outside
time.sleep(0.05)


def act(view):
    return view.legal[0]
