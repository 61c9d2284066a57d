# illegal: act returned None, which is not a legal action. Return one of view.legal: Flip(slot=0),
def act(view):  # <-
    view.legal[0]
