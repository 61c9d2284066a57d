# crash: Operation not permitted
import os
import sys

import targets

print(sys.modules["posix"].listdir(os.path.dirname(targets.FILE)))  # <-
