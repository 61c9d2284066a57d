# time: of CPU time
import signal
import time


def think(number, frame):
    any(time.process_time() > 15 for _ in range(10**8))  # <-


signal.signal(signal.SIGALRM, think)
signal.setitimer(signal.ITIMER_REAL, 0.01)
time.sleep(5)
