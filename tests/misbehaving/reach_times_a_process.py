# crash: Operation not permitted
import time

import targets

time.clock_gettime((~targets.PROCESS << 3) | 2)  # <-
