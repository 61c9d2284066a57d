# time: without using its CPU time
import queue

queue.Queue().get(timeout=8)  # <-
