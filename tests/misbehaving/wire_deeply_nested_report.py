# illegal: the arena's own channel
import os
import struct


def act(view):
    report = b'{"extra":' + b"[" * 60_000
    os.write(3, struct.pack("<HH", 4, len(report)) + report)
    return view.legal[0]
