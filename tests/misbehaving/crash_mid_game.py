# crash: ValueError: too late
def act(view):
    if view.phase == "turn":
        raise ValueError("too late")  # <-
    return view.legal[0]
