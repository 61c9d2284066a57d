# crash: Operation not permitted
import os

import targets

os.unlink(targets.FILE)  # <-
