"""Plays matches on this machine's cores, and gives their outcomes in the order asked."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from engine.bundle import Bundle
from engine.errors import ArenaError
from engine.games import find_game
from engine.limits import PlayLimits
from engine.options import Options
from engine.play.console import Entry
from engine.play.match import BotRunner, Match
from engine.play.record import GameRecord
from engine.runtime.bot import ENVIRONMENT

_MOST_WORKERS_ON_WINDOWS = 61  # it cannot wait for more, so `ProcessPoolExecutor` refuses them


@dataclass(frozen=True)
class Job:
    game: str
    options: Options
    seed: str
    bundles: list[Bundle]
    limits: PlayLimits
    deals: range


@dataclass(frozen=True)
class Outcome:
    records: list[GameRecord]
    consoles: list[list[Entry]]  # by position


def play_jobs(jobs: Iterable[Job], workers: int, sandboxed: bool) -> Generator[Outcome]:
    if sandboxed and workers == 1:
        from engine.sandbox.runner import Sandbox

        with closing(Sandbox()) as sandbox:
            yield from (_play(job, sandbox) for job in jobs)
        return

    os.environ.update(ENVIRONMENT)  # for the workers: it is the only way to give them one
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker, (sandboxed, os.getpid()))
    try:
        yield from _in_order(pool, jobs, ahead=2 * workers)
    except BrokenProcessPool:
        raise ArenaError(
            "A worker process died. Without the sandbox, a bot that exits can do that."
        ) from None
    finally:
        for process in multiprocessing.active_children():
            process.kill()  # they hold nothing worth waiting for
        pool.shutdown(cancel_futures=True)


def _in_order(pool: ProcessPoolExecutor, jobs: Iterable[Job], ahead: int) -> Generator[Outcome]:
    running: deque[Future[Outcome]] = deque()
    for job in jobs:
        with _ctrl_c_held_back():
            running.append(pool.submit(_play_in_worker, job))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker that starts meanwhile inherits this, so Ctrl-C cannot break into its imports."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


_worker_runner: BotRunner


def _start_worker(sandboxed: bool, parent: int) -> None:
    global _worker_runner
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    os.dup2(2, 1)  # and so is stdout, even if an unconfined bot writes straight to it
    if sys.platform == "linux":
        from engine.sandbox.seal import die_with_parent

        die_with_parent(parent)
    if sandboxed:
        from engine.sandbox.runner import Sandbox

        _worker_runner = Sandbox()
    else:
        from engine.runtime.in_process import InProcess

        _worker_runner = InProcess()


def _play_in_worker(job: Job) -> Outcome:
    return _play(job, _worker_runner)


def _play(job: Job, runner: BotRunner) -> Outcome:
    match = Match(find_game(job.game), job.options, job.seed, job.bundles, job.limits)
    records = list(match.play(runner, job.deals))
    return Outcome(records, [entrant.console.entries() for entrant in match.entrants])
