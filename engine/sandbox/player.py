"""What the referee asks of a sealed process: to play a bot, or to compile one."""

from contextlib import closing, suppress

from engine.bundle import Bundle
from engine.game import Action, Event
from engine.limits import MB, PlayLimits
from engine.play.console import Console
from engine.play.fault import FaultError, naming_memory_limit, out_of_time
from engine.play.referee import Seating
from engine.sandbox import wire
from engine.sandbox.template_handle import Template
from engine.sandbox.watchdog import GARBLED, SealedProcess, read_fault

_MOST_BYTECODE = 2 * MB


class SandboxedPlayer(SealedProcess):
    def __init__(
        self,
        template: Template,
        bundle: Bundle,
        seating: Seating,
        limits: PlayLimits,
        console: Console,
        bytecode: bytes = b"",
    ) -> None:
        super().__init__(template, wire.Welcome(bundle, seating, bytecode), limits, console)

    def choose(self, move: int, events: tuple[Event, ...], legal: tuple[Action, ...]) -> Action:
        self._move = move
        self._send(wire.frame((self._limit - self.cpu_seconds, events)))
        status, number = wire.REPLY.unpack(self._receive(wire.REPLY_SIZE))
        self.cpu_seconds = self._clock.cpu_seconds()
        if self.cpu_seconds > self._limit:
            raise FaultError(out_of_time(self._limit))
        if status == wire.CHOSE and number < len(legal):
            chosen: Action = legal[number]
            return chosen
        fault = read_fault(self._receive(number)) if status == wire.FAILED else GARBLED
        raise FaultError(naming_memory_limit(fault, self._memory_limit))


class _Compiler(SealedProcess):
    def bytecode(self) -> bytes:
        with suppress(FaultError):
            self._send(wire.frame(None))
            (size,) = wire.LENGTH.unpack(self._receive(wire.LENGTH.size))
            if size <= _MOST_BYTECODE:
                return self._receive(size)
        return b""


def compile_sealed(template: Template, bundle: Bundle, limits: PlayLimits) -> bytes:
    """Compiles a bot in a sealed process. Empty bytes mean that each game must compile it.

    The bytes are only ever sent back to that bot. The process sees no game and runs none of the
    bot's code, so nothing passes between games.
    """
    with closing(_Compiler(template, wire.Welcome(bundle), limits, Console(0))) as compiler:
        return compiler.bytecode()
