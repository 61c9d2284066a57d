# crash: SIGKILL arrived
import os
import signal

os.kill(os.getpid(), signal.SIGKILL)  # <-
