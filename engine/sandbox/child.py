"""The life of a bot's process, from the fork onwards.

Each page of the template's memory that it touches must be copied, and that is most of a short
game's cost. So whatever can be built beforehand is built on import, in the template.
"""

import io
import marshal
import os
import signal
import sys
from collections.abc import Callable, Iterable
from functools import partial
from posix import closerange, dup2, write  # the real ones, whatever stands in for them in `os`
from types import FrameType
from typing import NoReturn

import msgspec

from engine.bundle import Bundle
from engine.game import Event, Game
from engine.play.fault import Fault, FaultError
from engine.runtime import fault_report, library_patches
from engine.runtime.bot import NoKeyboard, RunningBot, flush_own_streams
from engine.runtime.bytecode import compile_bundle
from engine.runtime.disk import ROOT
from engine.runtime.importer import copy_of_builtins, main_module
from engine.runtime.signals import Signals
from engine.sandbox import wire
from engine.sandbox.wire import LENGTH_SIZE, REPLIES_FD, REQUESTS_FD, SEALED, WELCOMED

decode_welcome = msgspec.msgpack.Decoder(wire.Welcome).decode
_decision_decoders: dict[tuple[str, int], Callable[[bytes], tuple[float, tuple[Event, ...]]]] = {}
_read = io.BufferedReader(io.FileIO(REQUESTS_FD, closefd=False)).read
_console = io.TextIOWrapper(
    io.BufferedWriter(io.FileIO(1, "w", closefd=False)), "utf-8", "backslashreplace", "\n", True
)
_unpack_length = wire.LENGTH.unpack
_keyboard = NoKeyboard()
# What a child replaces is kept, since freeing it would touch many pages.
_replaced = sys.stdout, sys.stderr, sys.modules["__main__"]
_has_numpy = "numpy" in sys.modules  # the template imports this module last
_seated: list[RunningBot] = []
_builtins = copy_of_builtins()
_signals = Signals()
_write_to_console = partial(write, 1)


def prepare(games: Iterable[Game]) -> None:
    """Sets up the games, `__main__` and the signals in the template, for every child to inherit."""
    for game in games:
        _decision_decoders[game.name, game.rules] = wire.decision_decoder(game).decode
    sys.modules["__main__"] = main_module(lambda name: _seated[-1].importer.find_in_main(name))
    signal.signal(signal.SIGUSR1, _say_where)
    signal.signal(signal.SIGALRM, _signals.on_alarm)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # a signal from outside must not look like a crash
    signal.pthread_sigmask(signal.SIG_SETMASK, [])  # whatever the referee's thread had blocked


def run(
    requests: int, console: int, replies: int, seal: Callable[[int], None], address_space: int
) -> NoReturn:
    try:
        # The template holds 0 to 2 open, so none of the pipes is replaced before it is copied.
        dup2(requests, REQUESTS_FD)
        dup2(console, 1)
        dup2(console, 2)
        dup2(replies, REPLIES_FD)
        closerange(REPLIES_FD + 1, 1024)  # the template starts with few, and keeps none
        seal(address_space)
        write(REPLIES_FD, SEALED)  # only now will the referee send any of the bot's code
        welcome = decode_welcome(_next_request())
        if welcome.seating is None:
            _compile(welcome.bundle)
        else:
            _play(seat(welcome))
    finally:
        os._exit(1)


def _compile(bundle: Bundle) -> None:
    write(REPLIES_FD, WELCOMED)
    _next_request()
    bytecode = marshal.dumps(compile_bundle(bundle, ROOT))
    write(REPLIES_FD, wire.LENGTH.pack(len(bytecode)) + bytecode)


def seat(welcome: wire.Welcome) -> Callable[[bytes], bytes]:
    """Makes this process the bot's. Gives the function that turns a request into its reply."""
    bundle, seating = welcome.bundle, welcome.seating
    assert seating is not None
    decode = _decision_decoders[seating.game, seating.rules]
    bot = RunningBot(bundle, seating, ROOT, _write_to_console, _signals, _builtins)
    bot.uses_numpy = _has_numpy
    library_patches.find_caller = lambda: bot
    _seated.append(bot)
    if welcome.bytecode:
        bot.importer.bytecode = marshal.loads(welcome.bytecode)
    sys.meta_path.insert(0, bot.importer)
    sys.argv = [bundle.entry]

    def reply_to(request: bytes) -> bytes:
        time_left, events = decode(request)
        choice = bot.answer(bot.see(events, time_left))
        _flush_console()
        return wire.REPLY.pack(wire.CHOSE, choice)

    return reply_to


def _play(reply_to: Callable[[bytes], bytes]) -> None:
    sys.stdin = _keyboard
    sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = _console  # type: ignore[misc]
    write(REPLIES_FD, WELCOMED)
    try:
        while True:
            write(REPLIES_FD, reply_to(_next_request()))
    except FaultError as error:
        _fail(error.fault)
    except BaseException as error:  # the bot broke something that we rely on, or took all memory
        _fail(fault_report.from_exception(error, ROOT))


def _next_request() -> bytes:
    return _read(_unpack_length(_read(LENGTH_SIZE))[0])


def _flush_console() -> None:
    if sys.stdout is not _console or sys.stderr is not _console:
        flush_own_streams(_console)
    try:  # noqa: SIM105 (`suppress` would add a twentieth to each decision)
        _console.flush()
    except (ValueError, RuntimeError):  # the bot closed it, or was interrupted inside it
        pass


def _fail(fault: Fault) -> NoReturn:
    _flush_console()
    encoded = msgspec.json.encode(fault)
    write(REPLIES_FD, wire.REPLY.pack(wire.FAILED, len(encoded)) + encoded)
    os._exit(1)


def _say_where(number: int, frame: FrameType | None) -> NoReturn:
    _signals.hold()
    fault = fault_report.from_interruption(frame, "", ROOT)
    _fail(_seated[-1].with_stage(fault) if _seated else fault)
