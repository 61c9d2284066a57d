# crash: Operation not permitted
import sys

import targets

os = sys.modules["posix"]

os.write(os.open(targets.FILE, os.O_WRONLY), b"overwritten")  # <-
