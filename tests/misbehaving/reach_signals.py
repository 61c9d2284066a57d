# crash: Operation not permitted
import os

import targets

os.kill(targets.PROCESS, 9)  # <-
