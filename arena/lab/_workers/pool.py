"""Runs jobs on this machine's cores, and gives their results in the order asked.

A job is a function of a `BotRunner`, such as playing one match. Each worker is a new Python
process. `multiprocessing` would run the caller's script again, and so need a `__main__` guard.
"""

import copyreg
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, TypeVar, cast

from arena.lab._workers.function_bots import FunctionRunner, MixedRunner
from engine.errors import ArenaError
from engine.game import Game
from engine.games import find_game
from engine.play.console import Console
from engine.play.match import BotRunner
from engine.play.referee import Player
from engine.runtime.bot import ENVIRONMENT

T = TypeVar("T")
Job = Callable[[BotRunner], T]

# A game goes to a worker by name, since it knows its own actions by their `id`.
copyreg.pickle(Game, lambda game: (find_game, (game.name, game.rules)))


def run_jobs(
    jobs: Iterable[Job[T]], most_workers: int, sandboxed: bool, functions: FunctionRunner
) -> Generator[T]:
    """Yields each job's result. Closing the generator ends every process that it started.

    Unconfined bots always get a worker: only a new process can have the sandbox's hash seed,
    which decides the order of a bot's sets.
    """
    jobs = iter(jobs)
    first = list(islice(jobs, most_workers))  # so that no worker starts with nothing to do
    jobs = chain(first, jobs)
    with ExitStack() as stack:
        if len(first) > 1:
            yield from _run_side_by_side(jobs, len(first), sandboxed, functions)
        elif sandboxed:
            from engine.sandbox.template_pool import Sandbox  # here, as only this branch needs it

            runner = MixedRunner(functions, stack.enter_context(closing(Sandbox())))
            yield from (job(runner) for job in jobs)
        else:
            worker = stack.enter_context(closing(_Worker(sandboxed, functions)))
            yield from map(worker.run, jobs)


def _run_side_by_side(
    jobs: Iterator[Job[T]], workers: int, sandboxed: bool, functions: FunctionRunner
) -> Iterator[T]:
    """Gives each job to the first free worker, with a thread to wait for it."""
    from concurrent.futures import Future, ThreadPoolExecutor  # here, as it is slow to import

    idle: SimpleQueue[_Worker] = SimpleQueue()

    def run(job: Job[T]) -> T:
        worker = idle.get()
        try:
            return worker.run(job)
        finally:
            idle.put(worker)

    # The workers are closed first, which wakes the threads that wait for them.
    with ThreadPoolExecutor(workers) as threads, ExitStack() as stack:
        for _ in range(workers):
            idle.put(stack.enter_context(closing(_Worker(sandboxed, functions))))
        running: deque[Future[T]] = deque()
        for job in jobs:
            running.append(threads.submit(run, job))
            if len(running) > 2 * workers:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Blocks Ctrl-C. A worker that starts meanwhile keeps it blocked, and so never sees it."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


class _Worker:
    """The caller's end of one worker. The other end is in `process`."""

    def __init__(self, sandboxed: bool, functions: FunctionRunner) -> None:
        self._functions = functions
        folders = [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")]
        # -P, so that a `random.py` in the working directory shadows nothing.
        command = [sys.executable, "-P", "-m", "arena.lab._workers.process"]
        path = os.pathsep.join(filter(None, folders))
        with _ctrl_c_held_back():
            self._process = subprocess.Popen(
                [*command, str(os.getpid()), "sandboxed" if sandboxed else "unconfined"],
                env={**os.environ, **ENVIRONMENT, "PYTHONPATH": path},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        self._to_worker = cast(IO[bytes], self._process.stdin)
        self._from_worker = cast(IO[bytes], self._process.stdout)

    def run(self, job: Job[T]) -> T:
        """Sends the job, and makes the moves of the caller's functions until its result comes."""
        players: dict[int, Player] = {}  # by seat
        message = self._exchange(job)
        while True:
            match message:
                case "seat", bundle, seating, limits:
                    player = self._functions.seat(bundle, seating, limits, Console(0))
                    players[seating.seat] = player
                    message = self._exchange(None)
                case "choose", seat, move, events, legal:
                    action = players[seat].choose(move, events, legal)
                    message = self._exchange(legal.index(action))
                case "failed", error:
                    raise error
                case _, result:
                    return cast(T, result)

    def close(self) -> None:
        self._process.kill()  # it holds nothing worth waiting for
        self._process.wait()
        with suppress(OSError):  # it may hold a message that can no longer be sent
            self._to_worker.close()
        self._from_worker.close()

    def _exchange(self, message: object) -> Any:
        try:
            pickle.dump(message, self._to_worker)
            self._to_worker.flush()
            return pickle.load(self._from_worker)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ArenaError(
                "A worker process died. Without the sandbox, a bot that exits can do that."
            ) from None
