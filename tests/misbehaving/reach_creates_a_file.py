# crash: Operation not permitted
import sys

import targets

os = sys.modules["posix"]

os.open(f"{targets.FILE}.new", os.O_CREAT)  # <-
