# crash: ZeroDivisionError: division by zero
def share(total):
    return total / 0  # <-


def act(view):
    return share(view.round)
