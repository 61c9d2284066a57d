# time: of CPU time
import time

all(time.process_time() < 5 for _ in range(10**9))  # <-
