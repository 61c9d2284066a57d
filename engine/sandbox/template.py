"""The clean process from which every bot's process is forked.

It never sees a secret, a seed or any bot's source, so a bot finds none in its inherited memory.
"""

import gc
import importlib
import os
import signal
import site
import socket
import struct
import sys
from contextlib import suppress

from engine.runtime import modules
from engine.sandbox import files

# The standard library and numpy import these on first use, which is too late once sealed.
_LAZY = (
    "_colorize _pylong _strptime _suggestions linecache pathlib._local tokenize urllib.parse"
).split()
_IN_OLD_PICKLES = ("numpy.core.multiarray", "numpy.core.numeric")
_CODECS = (
    "ascii base64_codec cp437 cp1250 cp1251 cp1252 hex_codec latin_1 raw_unicode_escape rot_13 "
    "unicode_escape utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le utf_8_sig"
).split()

_THREE_PIPES = struct.Struct("3i")
_ROOM_FOR_PIPES = socket.CMSG_LEN(_THREE_PIPES.size)


def main(control: socket.socket, with_numpy: bool) -> None:
    if (spare := os.open(os.devnull, os.O_WRONLY)) > 2:  # else it stands in for a missing stderr
        os.close(spare)
    files.install()  # before the imports below, which bring in libraries that read files
    _preload(with_numpy)
    from engine.sandbox import child, rehearsal, seal, wire

    program = control.recv(wire.PACKET_SIZE)
    child.prepare()
    rehearsal.rehearse()
    own_size = _address_space()
    _volunteer_for_oom_killer()
    layers = seal.confine_template()
    seal_child = seal.sealer(program)
    sys.path.clear()
    gc.freeze()  # so that a child's collections do not copy the pages that it shares with us
    control.send(wire.encode(wire.Ready(layers, own_size)))

    while True:
        packet, attached, _, _ = control.recvmsg(wire.ORDER.size, _ROOM_FOR_PIPES)
        if not packet:
            return  # the referee is gone, and our children die with us
        order, number = wire.ORDER.unpack(packet)
        answer = 0
        if order == wire.START:
            requests, console, replies = pipes = _THREE_PIPES.unpack(attached[0][2])
            answer = seal.fork()
            if answer == 0:
                child.run(requests, console, replies, seal_child, own_size + number)
            for pipe in pipes:
                os.close(pipe)
        elif order == wire.INTERRUPT:
            os.kill(number, signal.SIGUSR1)
        elif order == wire.STOP:  # unreaped until now, so the id cannot have been reused
            os.kill(number, signal.SIGKILL)
            answer = os.waitstatus_to_exitcode(os.waitpid(number, 0)[1])
        control.send(wire.ANSWER.pack(answer))


def _preload(with_numpy: bool) -> None:
    site.setquit()
    for name in (*modules.STANDARD, *_LAZY, *(f"encodings.{codec}" for codec in _CODECS)):
        with suppress(ImportError):  # not in this version or build of Python
            importlib.import_module(name)
    if with_numpy:
        for name in modules.NUMPY:
            importlib.import_module(name)
        for name in _IN_OLD_PICKLES:
            with suppress(ImportError):
                importlib.import_module(name)
        numpy = sys.modules["numpy"]
        # First use sets up the BLAS buffers and numpy's printing, and both need more than we allow.
        str(numpy.linalg.inv(numpy.eye(200) @ numpy.eye(200)).mean(axis=0))


def _address_space() -> int:
    """The memory limit is on top of this, so that numpy's libraries do not count against a bot."""
    with open("/proc/self/statm") as file:
        return int(file.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")


def _volunteer_for_oom_killer() -> None:
    """A host that is short of memory should lose a game, which is replayed, and not the site."""
    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as file:
        file.write("1000")


if __name__ == "__main__":
    with suppress(ConnectionError):
        main(socket.socket(fileno=0), with_numpy="numpy" in sys.argv)
