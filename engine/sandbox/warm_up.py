"""Readies the template's memory, so that each bot's process has less of it to copy."""

import linecache
import marshal
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from io import StringIO

from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.game import Game
from engine.play.referee import Referee
from engine.runtime import library_patches
from engine.runtime.bytecode import compile_bundle
from engine.runtime.disk import ROOT
from engine.sandbox import child, wire

_GAMES, _MOVES, _SECONDS = 10, 60, 2.0
_SOURCE = """
from engine.game import Action, View
from engine.games.{game} import GAME

def act(view: View) -> Action:
    return view.legal[len(view.events) % len(view.legal)]
"""
_WITH_NUMPY = """
import numpy, pathlib

numpy.savez_compressed("weights", layer=numpy.ones(9))
dict(numpy.load(pathlib.Path(__file__).parent / "weights.npz"))
"""


def run(games: Iterable[Game]) -> None:
    """Plays each game once, since Python rewrites code and fills caches as it first runs them."""
    nobody, finders, folders = library_patches.find_caller, sys.meta_path.copy(), sys.path.copy()
    for game in games:
        source = _SOURCE.format(game=game.name) + _WITH_NUMPY * ("numpy" in sys.modules)
        bundle = Bundle(DEFAULT_ENTRY, {DEFAULT_ENTRY: source.encode()})
        bytecode = marshal.dumps(compile_bundle(bundle, ROOT))
        # A game's own failure is reported where a match meets it.
        with suppress(BaseException), _at_most(_SECONDS), redirect_stdout(StringIO()):
            for number in range(_GAMES):
                try:
                    _play(game, bundle, bytecode, f"warm-up {number}")
                finally:
                    sys.meta_path[:], sys.path[:] = finders, folders
                    sys.modules.pop("bot", None)
                    library_patches.find_caller = nobody
    linecache.clearcache()


@contextmanager
def _at_most(seconds: float) -> Iterator[None]:
    """Interrupts the block after so long. It uses a timer, since a template may have no thread."""
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)


def _play(game: Game, bundle: Bundle, bytecode: bytes, seed: str) -> None:
    referee = Referee(game, game.resolve_options({}), game.seats[0], seed)
    welcome = wire.encode(wire.Welcome(bundle, referee.seating(0), bytecode))
    reply_to = child.seat(child.decode_welcome(welcome))
    while referee.state.to_move is not None and len(referee.moves) < _MOVES:
        choice = 0
        if referee.state.to_move == 0:
            _, choice = wire.REPLY.unpack(reply_to(wire.encode((1.0, referee._untold(0)))))
        referee.apply(referee.state.legal()[choice])
