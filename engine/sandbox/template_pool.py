"""Seats bots in sealed processes, and keeps the templates that they are forked from."""

import hashlib
import threading
import weakref
from contextlib import closing

from engine.bundle import Bundle
from engine.errors import ArenaError, GameError
from engine.limits import MB, PlayLimits
from engine.play.console import Console
from engine.play.hints import games_named_in
from engine.play.referee import Seating
from engine.runtime import packages
from engine.sandbox import SandboxUnavailableError, wire
from engine.sandbox.player import SandboxedPlayer, compile_sealed
from engine.sandbox.preload import EVERYTHING, Extras, extras_for
from engine.sandbox.selftest import prove_sealed
from engine.sandbox.template_games import ALWAYS
from engine.sandbox.template_handle import Template

_ALWAYS = ("seccomp", "limits")
_KEPT_BOTS, _KEPT_BYTES = 1000, 16 * MB  # of bytecode

_Prepared = tuple[Extras, frozenset[str], bytes]  # what a bot's template needs, and its bytecode


class Sandbox:
    """Runs bots in sealed processes. A template seats none until it passes the self-test."""

    def __init__(self) -> None:
        # While this is set, waiting for any bot raises InterruptedPlayError.
        self.interruption = threading.Event()
        self._templates: dict[Extras, Template] = {}
        # The last used comes last.
        self._prepared: dict[tuple[bytes, PlayLimits], _Prepared] = {}
        self._digests: dict[int, bytes] = {}  # by the id of each bundle that is still in use
        self._packages_failed = False

    def layers(self) -> list[str]:
        """The layers in force. Raises SandboxUnavailableError if bots cannot be sealed here."""
        return [*_ALWAYS, *self._template(Extras.NONE).layers]

    def check_packages(self, thorough: bool = False) -> None:
        """Raises SandboxUnavailableError if an offered package is missing or cannot work sealed.

        Loading them takes seconds, so that is tried only if `thorough`, or if it last failed.
        """
        try:
            packages.require_installed()
        except ArenaError as error:
            raise SandboxUnavailableError(str(error)) from None
        if packages.offered() and (thorough or self._packages_failed):
            self._template(EVERYTHING)

    def seat(
        self, bundle: Bundle, seating: Seating, limits: PlayLimits, console: Console
    ) -> SandboxedPlayer:
        try:
            extras, games, bytecode = self._prepare(bundle, seating.game, limits)
            template = self._template(extras, games | {seating.game})
            return SandboxedPlayer(template, bundle, seating, limits, console, bytecode)
        except OSError as error:  # the machine is out of descriptors, processes or memory
            raise ArenaError(f"A bot's process could not be started: {error}") from None

    def close(self) -> None:
        while self._templates:
            self._templates.popitem()[1].close()

    def _prepare(self, bundle: Bundle, game: str, limits: PlayLimits) -> _Prepared:
        key = self._digest(bundle), limits
        prepared = self._prepared.pop(key, None)
        if prepared is None:
            extras = extras_for(bundle)
            games = frozenset(each.name for each in games_named_in(*bundle.files.values()))
            template = self._template(extras, games | {game})
            prepared = extras, games, compile_sealed(template, bundle, limits)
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
        while len(kept) >= _KEPT_BOTS or sum(len(code) for *_, code in kept.values()) > _KEPT_BYTES:
            del kept[next(iter(kept))]

    def _template(self, extras: Extras, games: frozenset[str] = frozenset()) -> Template:
        """A template that has these games. One that lacks any is replaced by one that has more."""
        template = self._templates.get(extras)
        if template and not template.is_alive:
            self._templates.pop(extras).close()
        elif template and games <= template.games:
            return template
        held = template.games if template and template.is_alive else ALWAYS
        try:
            self._templates[extras] = _proven_template(extras, self.interruption, held | games)
        except SandboxUnavailableError:
            self._packages_failed |= Extras.OFFERED in extras
            if games <= held:
                raise
            _proven_template(extras, self.interruption, held).close()  # or the machine is at fault
            raise GameError(
                f"The game {', '.join(sorted(games - held))} could not be loaded in the sandbox, "
                "through no fault of any bot. Its traceback is on the standard error stream."
            ) from None
        self._packages_failed &= Extras.OFFERED not in extras
        return self._templates[extras]


def check_sandbox() -> list[str]:
    """Tries the sandbox on this machine, and gives its `layers`."""
    with closing(Sandbox()) as sandbox:
        return sandbox.layers()


def check_packages() -> None:
    """Loads the offered packages in a sandbox, and repeats its self-test there."""
    with closing(Sandbox()) as sandbox:
        sandbox.check_packages(thorough=True)


def _proven_template(
    extras: Extras, interruption: threading.Event, games: frozenset[str]
) -> Template:
    template = None
    try:
        template = Template(extras, interruption, games)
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
