# time: of CPU time
import time

while time.process_time() < 5:
    print("x" * 10_000)
