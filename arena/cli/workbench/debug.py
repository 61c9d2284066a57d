"""`arena debug`."""

import bdb
import operator
import os
import pdb
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.workbench import shared_flags
from arena.lab._bots import LocalBot, read_bot
from arena.lab._files import replays
from arena.lab._parameters import split_parameters
from bots import house_bots
from engine.bundle import Bundle
from engine.errors import InputError, unknown_name
from engine.game import View
from engine.limits import PlayLimits
from engine.log.replay import Replay
from engine.play.fault import FaultError
from engine.play.referee import Referee
from engine.play.replay import Step
from engine.runtime.bot import ENVIRONMENT, flush_own_streams
from engine.runtime.shared_process import Guest
from engine.text import one_line

_REPLACED_STREAMS: set[object] = set()  # kept, since a wrapper that is dropped closes our stream


def debug(
    log: shared_flags.Log,
    given: Annotated[str, shared_flags.bot_argument("BOT", "Your own bot, which runs unconfined")],
    name: Annotated[
        str | None, typer.Option(help="Its name in the log, if that cannot be guessed.")
    ] = None,
    seat: Annotated[int | None, typer.Option(min=0, help="Or its seat, from 0.")] = None,
    game: Annotated[int | None, typer.Option(min=1, help="Only this game of the log.")] = None,
    move: Annotated[
        int | None, typer.Option(min=1, help="Stop in the debugger at this move of the game.")
    ] = None,
    fault: Annotated[
        bool | None,
        typer.Option(
            help="Stop in the debugger at the first fault. On a terminal it is the default."
        ),
    ] = None,
) -> None:
    """Feed logged games to a bot, and list where it now plays differently.

    It runs in this process, so breakpoint() and an editor's debugger work.
    """
    _restart_as_a_bots_process()
    chosen = _choose_games(log, game or (1 if move else None))
    bot = read_bot(next(iter(chosen.values())).game, given)
    if seat is None:
        name = _choose_name(bot, name, list(chosen.values()))
    places = [
        (number, replay, own)
        for number, replay in chosen.items()
        for own, logged in enumerate(replay.names)
        if own == seat or (seat is None and logged == name)
    ]
    if not places:
        raise InputError(f"There is no seat {seat} in the log. Seats count from 0.")
    if move:
        _check_move(move, places[0][1], [own for _, _, own in places])

    stop_at_fault = sys.stdin.isatty() and not move if fault is None else fault
    with ExitStack() as stack:
        bundle, root = _on_disk(Path(split_parameters(given)[0]), bot.bundle, stack)
        debugging = _Debugging(bundle, str(root), move, stop_at_fault)
        try:
            for number, replay, own in places:
                debugging.feed(number, replay, own)
        except bdb.BdbQuit:
            return
    print(f"{debugging.differences:,} of {debugging.decisions:,} decisions differ from the log.")


@dataclass
class _Debugging:
    """Feeds games to one bot, and counts where it differs from the log."""

    bundle: Bundle
    root: str
    stop_at_move: int | None
    stop_at_fault: bool
    decisions: int = 0
    differences: int = 0

    def feed(self, number: int, replay: Replay, seat: int) -> None:
        """Asks the bot for each of a seat's moves. The game goes on as logged, whatever it says."""
        seats, seed = len(replay.names), replay.seed or ""
        place = Referee(replay.game, replay.options, seats, seed, replay.rotation).seating(seat)
        guest = Guest(self.bundle, place, self.root, _to_console, charged_time=True)
        for step, logged in zip(replay.steps, replay.views(seat), strict=True):
            if step.seat == seat:
                view = guest.bot.see(logged.events, PlayLimits.cpu_seconds)
                with guest.turn():
                    if not self._ask(guest, view, f"Game {number}, move {step.move}", step):
                        return

    def _ask(self, guest: Guest, view: View, where: str, step: Step) -> bool:
        """Asks for one move and prints any difference. Returns whether the bot plays on."""
        # A crash is stopped at where it happens. Other faults leave no such place.
        stops = step.move == self.stop_at_move or (
            self.stop_at_fault and step.fault not in (None, "crash")
        )
        if stops:
            self.stop_at_fault = False
            print(f"{where}: stopping at the start of act.", flush=True)
        legal, logged = view.legal, f"a fault ({step.fault})" if step.fault else repr(step.action)
        self.decisions += 1
        try:
            action = legal[_answer(guest, view, _in_debugger if stops else operator.call)]
        except FaultError as error:
            if isinstance(error.__context__, bdb.BdbQuit):
                raise error.__context__ from None
            self.differences += error.fault.reason != step.fault
            print(f"{where}: the log has {logged}, and the bot has a fault ({error.fault.reason}):")
            print(error.fault.traceback or error.fault, flush=True)
            if self.stop_at_fault and error.__context__:
                self.stop_at_fault = False
                pdb.post_mortem(error.__context__.__traceback__)
            return False
        if step.fault or action != step.action:
            self.differences += 1
            print(f"{where}: the log has {logged}, and the bot now plays {action!r}.", flush=True)
        return not step.fault


def _answer(guest: Guest, view: View, call: Callable[..., object]) -> int:
    """Gets the bot's answer, then puts back stdout and stderr, which it may have replaced."""
    ours = sys.stdout, sys.stderr
    try:
        return guest.context.run(guest.bot.answer, view, call)
    finally:
        flush_own_streams(None)
        _REPLACED_STREAMS.update((sys.stdout, sys.stderr))
        sys.stdout, sys.stderr = ours


def _restart_as_a_bots_process() -> None:
    """Runs this command again with the hash seed, UTF-8 mode and the like that the sandbox has."""
    wanted = {name: value for name, value in ENVIRONMENT.items() if name != "PYTHONBREAKPOINT"}
    # An editor's debugger would lose the process.
    if _is_being_debugged() or wanted.items() <= os.environ.items():
        return
    command, environment = [sys.executable, *sys.orig_argv[1:]], {**os.environ, **wanted}
    if sys.platform == "win32":  # which has no true exec
        with subprocess.Popen(command, env=environment) as process:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both, and is for that one
        sys.exit(process.returncode)
    os.execve(sys.executable, command, environment)


def _is_being_debugged() -> bool:
    return "pydevd" in sys.modules  # which both VS Code and PyCharm use


def _to_console(output: bytes) -> None:
    sys.stderr.buffer.write(output)


def _in_debugger(act: Callable[[View], object], view: View) -> object:
    if _is_being_debugged():
        breakpoint()  # step into the next line
        return act(view)
    returned = pdb.runcall(act, view)
    if returned is None:  # which is what quitting gives
        raise bdb.BdbQuit
    return returned


def _choose_games(log: Path, wanted: int | None) -> dict[int, Replay]:
    """Reads the wanted game, or all, by number. A log may be huge, so it stops once it has it."""
    games = enumerate(replays(log), start=1)
    if wanted is None:
        return dict(games)
    for number, replay in games:
        if number == wanted:
            return {number: replay}
    raise InputError(f"There is no game {wanted}. The log has {number:,}.")


def _choose_name(bot: LocalBot, given: str | None, games: list[Replay]) -> str:
    """The name that the bot has in the log: the one given, or else the only likely one."""
    names = list(dict.fromkeys(name for replay in games for name in replay.names))
    if given is not None and given not in names:
        raise unknown_name("seat named", given, map(one_line, names))
    uploaded = [name for name in names if name not in house_bots(games[0].game.name)]
    faulted = {replay.names[s.seat] for replay in games for s in replay.steps if s.fault}
    for guess in ({given} - {None}, {bot.name} & set(names), uploaded, faulted):
        if len(guess) == 1:
            return str(*guess)
    listed = ", ".join(map(one_line, names[:20]))
    raise InputError(f"Say which bot in the log is yours, with --name or --seat. It has: {listed}.")


def _check_move(move: int, replay: Replay, seats: list[int]) -> None:
    """Refuses a move that the bot did not decide, and names the nearest that it did."""
    own, gone = [], set()
    for number, step in enumerate(replay.steps, start=1):
        if step.seat in seats and step.seat not in gone:
            own.append(number)
        if step.fault:
            gone.add(step.seat)
    if move not in own:
        nearest = min(own, key=lambda number: abs(number - move))
        raise InputError(f"Move {move} is not one of this bot's. Its nearest is move {nearest}.")


def _on_disk(path: Path, bundle: Bundle, stack: ExitStack) -> tuple[Bundle, Path]:
    """Finds the folder to run the bot from, and unpacks an archive to a temporary one.

    Plain files are used where they lie, so that an editor's breakpoints are in them.
    """
    path = path.resolve()
    sources = [name for name in bundle.files if name.endswith(".py")]
    for root in (path, path.parent) if path.is_dir() else ():  # a package's paths start above it
        if all((root / name).is_file() for name in sources):
            return bundle, root
    if path.is_file() and path.suffix.lower() == ".py" and len(bundle.files) == 1:
        return Bundle(path.name, {path.name: bundle.files[bundle.entry]}), path.parent
    root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="arena-"))).resolve()
    bundle.write_to(root)
    return bundle, root
