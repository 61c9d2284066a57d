# illegal: act returned 'flip'
def act(view):
    return view.legal[0].kind  # <-
