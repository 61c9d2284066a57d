# illegal: not a legal action
def act(view):
    return 10**10_000  # <-
