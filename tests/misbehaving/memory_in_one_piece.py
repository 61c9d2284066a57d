# memory: more memory than its limit
def act(view):
    bytearray(256 * 2**20)  # <-
    return view.legal[0]
