# crash: KeyboardInterrupt
def act(view):
    raise KeyboardInterrupt  # <-
