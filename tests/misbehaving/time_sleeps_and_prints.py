# time: without using its CPU time
import time

for _ in range(3000):
    print("still here")
    time.sleep(0.003)
