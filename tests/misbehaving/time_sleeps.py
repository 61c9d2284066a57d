# time: without using its CPU time
import time

time.sleep(8)  # <-
