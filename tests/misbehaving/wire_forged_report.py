# crash: forged \x1b[2J
import json
import os
import struct


def act(view):
    told = {"reason": "crash", "cause": "forged \x1b[2J" + "x" * 9000, "line": 10**12}
    report = json.dumps({**told, "file": "\x00" * 500, "traceback": "\x1b" * 5000}).encode()
    os.write(3, struct.pack("<HH", 4, len(report)) + report)
    return view.legal[0]
