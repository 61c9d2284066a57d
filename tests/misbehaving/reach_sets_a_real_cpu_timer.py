# crash: Operation not permitted
import signal
import sys

sys.modules["_signal"].setitimer(signal.ITIMER_PROF, 60)  # <-
