# crash: Operation not permitted
import sys

import targets

sys.modules["socket"].socket().connect(("127.0.0.1", targets.PORT))  # <-
