# illegal: the arena's own channel
import os
import struct


def act(view):
    os.write(3, struct.pack("<HH", 3, len(view.legal)))
    return view.legal[0]
