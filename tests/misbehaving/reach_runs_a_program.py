# crash: Operation not permitted
import os

import targets

os.execv(targets.PROGRAM, [targets.PROGRAM])  # <-
