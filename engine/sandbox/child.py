"""The life of a bot's process, from the fork onwards."""

import fcntl
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from types import FrameType
from typing import NoReturn

import msgspec

from engine.fault import Fault, FaultError
from engine.games import EVERY_VERSION
from engine.runtime import report
from engine.runtime.bot import NoKeyboard, RunningBot
from engine.sandbox import files, seal, wire

# Built once in the template rather than after every fork.
_welcome_decoder = msgspec.msgpack.Decoder(wire.Welcome)
_decision_decoders = {
    (game.name, game.rules): wire.decision_decoder(game) for game in EVERY_VERSION
}
_requests = io.BufferedReader(io.FileIO(wire.REQUESTS_FD, closefd=False))
_console = io.TextIOWrapper(
    io.BufferedWriter(io.FileIO(1, "w", closefd=False)), "utf-8", "backslashreplace", "\n", True
)


def run(pipes: Sequence[int], template: int, address_space: int, program: bytes) -> NoReturn:
    try:
        _keep_only(*pipes)
        signal.signal(signal.SIGUSR1, _say_where)
        seal.seal_child(template, address_space, program)
        _reply(wire.SEALED)  # only now will the referee send any of the bot's code
        _play()
    finally:
        os._exit(1)


def _keep_only(*pipes: int) -> None:
    requests, console, replies = (fcntl.fcntl(pipe, fcntl.F_DUPFD, 10) for pipe in pipes)
    places = {wire.REQUESTS_FD: requests, 1: console, 2: console, wire.REPLIES_FD: replies}
    for place, pipe in places.items():
        os.dup2(pipe, place)
    os.closerange(wire.REPLIES_FD + 1, 1024)  # the template starts with few, and keeps none


def _play() -> None:
    welcome = _welcome_decoder.decode(_next_request())
    decoder = _decision_decoders[welcome.seating.game, welcome.seating.rules]
    files.mount(welcome.bundle.files)
    bot = RunningBot(welcome.bundle, welcome.seating, files.ROOT)
    sys.meta_path.insert(0, bot.importer)
    sys.argv = [welcome.bundle.entry]
    sys.stdin, sys.stdout, sys.stderr = NoKeyboard(), _console, _console
    _reply(wire.WELCOMED)
    try:
        while True:
            time_left, events = decoder.decode(_next_request())
            choice = bot.decide(events, time_left)
            _flush_console()
            _reply(wire.CHOSE, choice)
    except FaultError as error:
        _fail(error.fault)
    except BaseException as error:  # the bot broke something that we rely on, or took all memory
        _fail(report.from_exception(error, files.ROOT))


def _next_request() -> bytes:
    (length,) = wire.LENGTH.unpack(_requests.read(wire.LENGTH.size))
    return _requests.read(length)


def _flush_console() -> None:
    with suppress(ValueError, RuntimeError):  # the bot closed it, or was interrupted inside it
        _console.flush()


def _reply(status: int, number: int = 0, rest: bytes = b"") -> None:
    os.write(wire.REPLIES_FD, wire.REPLY.pack(status, number) + rest)


def _fail(fault: Fault) -> NoReturn:
    _flush_console()
    encoded = msgspec.json.encode(fault)
    _reply(wire.FAILED, len(encoded), encoded)
    os._exit(1)


def _say_where(number: int, frame: FrameType | None) -> NoReturn:
    _fail(report.from_interruption(frame, "", files.ROOT))
