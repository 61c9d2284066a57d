# crash: \x1b[2J\x00\ud800
def act(view):
    raise ValueError("\x1b[2J\x00\ud800" + "long " * 100_000)  # <-
