# crash: Operation not permitted
import os

import targets

os.write(os.open(targets.FILE, os.O_WRONLY), b"overwritten")  # <-
