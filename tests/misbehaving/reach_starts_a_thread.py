# crash: can't start new thread
import sys

sys.modules["threading"].Thread(target=int).start()  # <-
