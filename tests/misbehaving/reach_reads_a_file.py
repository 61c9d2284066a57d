# crash: Operation not permitted
import os

import targets

print(os.read(os.open(targets.FILE, os.O_RDONLY), 100))  # <-
