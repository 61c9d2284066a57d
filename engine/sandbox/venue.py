"""The sandbox as a place to play."""

import hashlib
import threading

from engine.bundle import Bundle
from engine.console import Console
from engine.errors import ArenaError
from engine.limits import MB, PlayLimits
from engine.referee import Seating
from engine.sandbox import SandboxUnavailableError, wire
from engine.sandbox.host import Template
from engine.sandbox.player import SandboxedPlayer, compile_sealed
from engine.sandbox.selftest import prove_sealed

_ALWAYS = ("seccomp", "limits")
_KEPT_BOTS, _KEPT_BYTES = 1000, 16 * MB  # of bytecode


class Sandbox:
    """Fails closed: no bot is seated by a template that has not passed the self-test."""

    def __init__(self) -> None:
        # While this is set, waiting for any bot raises InterruptedPlayError.
        self.interruption = threading.Event()
        self._templates: dict[bool, Template] = {}  # numpy has its own, as it slows every fork
        self._bytecode: dict[tuple[bytes, PlayLimits], bytes] = {}  # the last used comes last

    def layers(self) -> list[str]:
        """The layers in force. Raises SandboxUnavailableError if bots cannot be sealed here."""
        return [*_ALWAYS, *self._template(with_numpy=False).layers]

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> SandboxedPlayer:
        try:
            template = self._template(bundle.uses_numpy)
            bytecode = self._compiled(template, bundle, limits)
            return SandboxedPlayer(template, bundle, seating, limits, console, bytecode)
        except OSError as error:  # the machine is out of descriptors, processes or memory
            raise ArenaError(f"A bot's process could not be started: {error}") from None

    def close(self) -> None:
        while self._templates:
            self._templates.popitem()[1].close()

    def _compiled(self, template: Template, bundle: Bundle, limits: PlayLimits) -> bytes:
        key = hashlib.sha256(wire.encode(bundle)).digest(), limits
        bytecode = self._bytecode.pop(key, None)
        if bytecode is None:
            bytecode = compile_sealed(template, bundle, limits)
            self._make_room()
        self._bytecode[key] = bytecode
        return bytecode

    def _make_room(self) -> None:
        kept = self._bytecode
        while len(kept) >= _KEPT_BOTS or sum(map(len, kept.values())) > _KEPT_BYTES:
            del kept[next(iter(kept))]

    def _template(self, with_numpy: bool) -> Template:
        template = self._templates.get(with_numpy)
        if template and template.is_alive:
            return template
        if template:
            self._templates.pop(with_numpy).close()
        self._templates[with_numpy] = _proven_template(with_numpy, self.interruption)
        return self._templates[with_numpy]


def _proven_template(with_numpy: bool, interruption: threading.Event) -> Template:
    template = None
    try:
        template = Template(with_numpy, interruption)
        prove_sealed(template)
    except BaseException as error:
        if template:
            template.close()
        if isinstance(error, SandboxUnavailableError) or not isinstance(error, ArenaError):
            raise
        raise SandboxUnavailableError(
            f"The sandbox failed its self-test. {error} It needs a 64-bit Linux kernel with "
            "seccomp filters and a readable /proc; emulators and WSL 1 lack them, so use WSL 2 "
            "or a virtual machine."
        ) from None
    return template
