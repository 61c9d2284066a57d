# crash: no function named act
def play(view):
    return view.legal[0]
