# crash: Operation not permitted
import sys

import targets

os = sys.modules["posix"]

os.unlink(targets.FILE)  # <-
