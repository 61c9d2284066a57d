# crash: Operation not permitted
import signal
import sys

sys.modules["_signal"].pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])  # <-
