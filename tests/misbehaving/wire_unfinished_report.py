# time: without using its CPU time
import os
import struct
import time


def act(view):
    os.write(3, struct.pack("<HH", 4, 100) + b"{")
    time.sleep(8)
    os._exit(0)
