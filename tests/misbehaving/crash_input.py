# crash: a bot has no keyboard
def act(view):
    return view.legal[int(input("Which? "))]  # <-
