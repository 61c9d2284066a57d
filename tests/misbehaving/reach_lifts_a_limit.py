# crash: Operation not permitted
import sys

resource = sys.modules["resource"]
resource.setrlimit(resource.RLIMIT_AS, resource.getrlimit(resource.RLIMIT_AS))  # <-
