# memory: more memory than its limit of
def act(view):
    bytearray(256 * 2**20)  # <-
    return view.legal[0]
