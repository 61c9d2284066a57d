"""Seats bots in sealed processes, and keeps the templates that they are forked from."""

import hashlib
import threading
import weakref
from contextlib import closing

from engine.bundle import Bundle
from engine.errors import ArenaError
from engine.limits import MB, PlayLimits
from engine.play.console import Console
from engine.play.referee import Seating
from engine.sandbox import SandboxUnavailableError, wire
from engine.sandbox.player import SandboxedPlayer, compile_sealed
from engine.sandbox.preload import Extras, extras_for
from engine.sandbox.selftest import prove_sealed
from engine.sandbox.template_handle import Template

_ALWAYS = ("seccomp", "limits")
_KEPT_BOTS, _KEPT_BYTES = 1000, 16 * MB  # of bytecode


class Sandbox:
    """Runs bots in sealed processes. A template seats none until it passes the self-test."""

    def __init__(self) -> None:
        # While this is set, waiting for any bot raises InterruptedPlayError.
        self.interruption = threading.Event()
        self._templates: dict[Extras, Template] = {}
        # Each bot's template and bytecode. The last used comes last.
        self._prepared: dict[tuple[bytes, PlayLimits], tuple[Extras, bytes]] = {}
        self._digests: dict[int, bytes] = {}  # by the id of each bundle that is still in use

    def layers(self) -> list[str]:
        """The layers in force. Raises SandboxUnavailableError if bots cannot be sealed here."""
        return [*_ALWAYS, *self._template(Extras.NONE).layers]

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> SandboxedPlayer:
        try:
            extras, bytecode = self._prepare(bundle, limits)
            template = self._template(extras)
            return SandboxedPlayer(template, bundle, seating, limits, console, bytecode)
        except OSError as error:  # the machine is out of descriptors, processes or memory
            raise ArenaError(f"A bot's process could not be started: {error}") from None

    def close(self) -> None:
        while self._templates:
            self._templates.popitem()[1].close()

    def _prepare(self, bundle: Bundle, limits: PlayLimits) -> tuple[Extras, bytes]:
        key = self._digest(bundle), limits
        prepared = self._prepared.pop(key, None)
        if prepared is None:
            extras = extras_for(bundle)
            prepared = extras, compile_sealed(self._template(extras), bundle, limits)
            self._make_room()
        self._prepared[key] = prepared
        return prepared

    def _digest(self, bundle: Bundle) -> bytes:
        if id(bundle) not in self._digests:
            self._digests[id(bundle)] = hashlib.sha256(wire.encode(bundle)).digest()
            weakref.finalize(bundle, self._digests.pop, id(bundle))
        return self._digests[id(bundle)]

    def _make_room(self) -> None:
        kept = self._prepared
        while len(kept) >= _KEPT_BOTS or sum(len(code) for _, code in kept.values()) > _KEPT_BYTES:
            del kept[next(iter(kept))]

    def _template(self, extras: Extras) -> Template:
        template = self._templates.get(extras)
        if template and template.is_alive:
            return template
        if template:
            self._templates.pop(extras).close()
        self._templates[extras] = _proven_template(extras, self.interruption)
        return self._templates[extras]


def check_sandbox() -> list[str]:
    """Tries the sandbox on this machine, and gives its `layers`."""
    with closing(Sandbox()) as sandbox:
        return sandbox.layers()


def _proven_template(extras: Extras, interruption: threading.Event) -> Template:
    template = None
    try:
        template = Template(extras, interruption)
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
