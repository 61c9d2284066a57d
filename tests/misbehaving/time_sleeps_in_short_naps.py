# time: without using its CPU time
import time

for _ in range(4000):
    time.sleep(0.002)
