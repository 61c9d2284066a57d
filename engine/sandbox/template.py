"""The clean process from which every bot's process is forked.

It never sees a secret, a seed or any bot's source, so a bot finds none in its inherited memory.
"""

import gc
import os
import signal
import socket
import struct
import sys
from contextlib import suppress
from posix import close, kill  # the real ones, whatever stands in for them in `os`

from engine.errors import ArenaError
from engine.runtime import library_patches
from engine.sandbox.preload import Extras, preload

_THREE_PIPES = struct.Struct("3i")
_ROOM_FOR_PIPES = socket.CMSG_LEN(_THREE_PIPES.size)


def main(control: socket.socket, extras: Extras, games_file: int) -> None:
    if (spare := os.open(os.devnull, os.O_WRONLY)) > 2:  # else it stands in for a missing stderr
        close(spare)
    library_patches.install()  # before the imports below, which bring in libraries that read files
    preload(extras)
    problem = _load_offered_packages() if Extras.OFFERED in extras else ""
    from engine.sandbox import template_games

    games = template_games.load(games_file)
    from engine.sandbox import child, seal, warm_up, wire

    program = control.recv(wire.PACKET_SIZE)
    if problem:
        control.send(wire.encode(wire.Ready([], 0, problem)))
        return
    child.prepare(games)
    warm_up.run(games)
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
                close(pipe)
        elif order == wire.INTERRUPT:
            kill(number, signal.SIGUSR1)
        elif order == wire.STOP:  # unreaped until now, so the id cannot have been reused
            kill(number, signal.SIGKILL)
            answer = os.waitstatus_to_exitcode(os.waitpid(number, 0)[1])
        control.send(wire.ANSWER.pack(answer))


def _load_offered_packages() -> str:
    from engine.sandbox import offered_packages

    try:
        offered_packages.load()
    except ArenaError as error:
        return str(error)
    return ""


def _address_space() -> int:
    """The template's size in bytes. A bot's limit is on top, so numpy costs it nothing."""
    with open("/proc/self/statm") as file:
        return int(file.read().split()[0]) * os.sysconf("SC_PAGE_SIZE")


def _volunteer_for_oom_killer() -> None:
    """Asks the kernel to kill bots first: a game can be played again, unlike a lost site."""
    with suppress(OSError), open("/proc/self/oom_score_adj", "w") as file:
        file.write("1000")


if __name__ == "__main__":
    with suppress(ConnectionError):
        main(socket.socket(fileno=0), Extras(int(sys.argv[1])), int(sys.argv[2]))
