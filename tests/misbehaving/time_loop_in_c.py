# time: of CPU time
def act(view):
    sum(range(4 * 10**8))
    return view.legal[0]
