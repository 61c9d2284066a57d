# crash: Operation not permitted
import signal
import sys

sys.modules["_signal"].signal(signal.SIGALRM, 0)  # <-
