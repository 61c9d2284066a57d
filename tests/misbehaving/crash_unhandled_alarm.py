# crash: SIGALRM arrived, and the bot has no handler
import signal
import time

signal.setitimer(signal.ITIMER_REAL, 0.05) and time.sleep(5)  # <-
