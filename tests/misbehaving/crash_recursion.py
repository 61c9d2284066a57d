# crash: RecursionError
def act(view):
    return act(view)  # <-
