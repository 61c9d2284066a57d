"""Starts the templates, and asks them for sealed processes."""

import importlib.util
import os
import site
import socket
import subprocess
import sys
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path

import msgspec

from engine.errors import ArenaError
from engine.runtime import packages
from engine.runtime.bot import ENVIRONMENT
from engine.sandbox import SandboxUnavailableError, syscalls, template_games, wire
from engine.sandbox.preload import Extras

PATIENCE_SECONDS = 60  # for our own processes, on a machine that is badly overloaded


class Template:
    """The referee's handle on one template process."""

    def __init__(
        self,
        extras: Extras,
        interruption: threading.Event | None = None,
        games: frozenset[str] = template_games.ALWAYS,
    ) -> None:
        self.games = games
        self.interruption = interruption or threading.Event()  # which its processes heed
        program = syscalls.filter_program()
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        # Python may have to compile a large package before its first import.
        self._control.settimeout(PATIENCE_SECONDS * (5 if Extras.OFFERED in extras else 1))
        with theirs, template_games.packed(games) as games_file:
            # -S and -P keep out start-up hooks and the working directory. -I would also make
            # Python ignore PYTHONHASHSEED, and then games would not repeat.
            command = [sys.executable, "-S", "-P", "-m", "engine.sandbox.template"]
            self._process = subprocess.Popen(
                [*command, str(extras.value), str(games_file.fileno())],
                pass_fds=[games_file.fileno()],
                env=_environment(extras),
                cwd="/",
                stdin=theirs.fileno(),  # where each bot's own pipe is sure to replace it
                stdout=subprocess.PIPE,  # like a bot's console, which Python sets up to suit it
                # Out of reach of Ctrl-C. A new session would also escape its worker's niceness.
                process_group=0,
            )
        # One that has been replaced ends with the last bot that was forked from it.
        self.close = weakref.finalize(self, _end, self._control, self._process)
        self.close.atexit = False  # it ends by itself, when its socket closes
        assert self._process.stdout is not None
        self._process.stdout.close()
        ready = msgspec.msgpack.decode(self._exchange(program), type=wire.Ready)
        if ready.problem:
            self.close()
            raise SandboxUnavailableError(ready.problem)
        self._control.settimeout(PATIENCE_SECONDS)
        self.pid, self.layers = self._process.pid, ready.layers
        self.address_space = ready.address_space

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, order: int, number: int, pipes: Sequence[int] = ()) -> int:
        return int(wire.ANSWER.unpack(self._exchange(wire.ORDER.pack(order, number), pipes))[0])

    def _exchange(self, packet: bytes, pipes: Sequence[int] = ()) -> bytes:
        answer = b""
        try:
            socket.send_fds(self._control, [packet], pipes)
            answer = self._control.recv(wire.PACKET_SIZE)
        except OSError:
            pass
        finally:
            if not answer:  # after an interruption too: a late answer would be misread as the next
                self.close()
        if not answer:
            raise ArenaError("The sandbox's template process stopped answering.")
        return answer


def _end(control: socket.socket, process: subprocess.Popen[bytes]) -> None:
    control.close()
    process.kill()
    process.wait()


def _folder_with(name: str) -> list[str]:
    """The folder from which a top-level module is imported, if it is installed."""
    if (spec := importlib.util.find_spec(name)) is None:
        return []
    return [
        str(Path(place).parent) for place in spec.submodule_search_locations or [spec.origin or ""]
    ]


def _environment(extras: Extras) -> dict[str, str]:
    offered = packages.offered() if Extras.OFFERED in extras else ()
    folders = [f for name in ("engine", "msgspec", "numpy", *offered) for f in _folder_with(name)]
    folders += site.getsitepackages() if offered else []  # for what those import in turn
    return {
        packages.VARIABLE: ",".join(packages.offered()),
        "PYTHONPATH": os.pathsep.join(dict.fromkeys(folders)),
        "LD_BIND_NOW": "1",  # or each bot's process would look up the same symbols again
        "HOME": "/tmp",  # on the bot's own disk
        **ENVIRONMENT,
        # Some builds of Python cannot start without the first; some processors need the second.
        **{k: os.environ[k] for k in ("LD_LIBRARY_PATH", "OPENBLAS_CORETYPE") if k in os.environ},
    }
