# crash: Operation not permitted
import os

import targets

os.open(f"{targets.FILE}.new", os.O_CREAT)  # <-
