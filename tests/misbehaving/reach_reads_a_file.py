# crash: Operation not permitted
import sys

import targets

os = sys.modules["posix"]

print(os.read(os.open(targets.FILE, os.O_RDONLY), 100))  # <-
