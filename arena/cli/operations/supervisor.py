"""Keeps the service's processes running, and leaves none behind."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import psutil

from arena.server_logs import PROCESS_NAME
from engine.sandbox.seal import die_with_parent

_POLL_SECONDS = 0.2
_GRACE_SECONDS = 5
_LONGEST_DELAY_SECONDS = 10
_LONGEST_FREEZE_SECONDS = 30

logger = logging.getLogger(__name__)


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    niceness: int = 0
    descriptors: Sequence[int] = ()
    stop_signal: signal.Signals = signal.SIGTERM
    _process: subprocess.Popen[bytes] | None = None
    _start_at: float = 0.0
    _delay: float = 0.0
    _frozen_at: float | None = None

    def keep_running(self) -> None:
        now = time.monotonic()
        if self._process and self._process.poll() is not None:
            # A child that dies soon after starting is given longer each time.
            was_healthy = now - self._start_at > _LONGEST_DELAY_SECONDS
            self._delay = 0 if was_healthy else min(self._delay + 1, _LONGEST_DELAY_SECONDS)
            code = self._process.returncode
            how = f"was ended by signal {-code}" if code < 0 else f"exited with status {code}"
            logger.warning("%s %s, so it is restarted", self.name, how)
            self.kill()
            self._process, self._start_at = None, now + self._delay
        if self._process is None and now >= self._start_at:
            try:
                self._process = self._spawn()
            except OSError as error:  # out of memory or processes, for now
                logger.error("%s could not be started: %s", self.name, error)
                self._start_at = now + _LONGEST_DELAY_SECONDS
        self._resume_if_frozen(now)

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.send_signal(self.stop_signal)
            self._process.send_signal(signal.SIGCONT)

    def kill(self) -> None:
        """Kills the child and all of its own children."""
        if self._process:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def wait(self, seconds: float) -> None:
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(max(seconds, 0))

    def _resume_if_frozen(self, now: float) -> None:
        """Resumes a child that has long been stopped, since it may hold SQLite's only lock."""
        if self._process is None or not _is_frozen(self._process.pid):
            self._frozen_at = None
        elif self._frozen_at is None:
            self._frozen_at = now
        elif now - self._frozen_at > _LONGEST_FREEZE_SECONDS:
            logger.warning("%s has been frozen for too long, so it is woken", self.name)
            os.killpg(self._process.pid, signal.SIGCONT)

    def _spawn(self) -> subprocess.Popen[bytes]:
        supervisor = os.getpid()

        def prepare() -> None:
            die_with_parent(supervisor)  # even if the supervisor is killed outright
            os.nice(self.niceness)

        return subprocess.Popen(
            self.command,
            env={**os.environ, **self.environment, PROCESS_NAME: self.name},
            stdin=subprocess.DEVNULL,
            pass_fds=self.descriptors,
            process_group=0,  # Ctrl-C then reaches only the supervisor, which passes it on
            preexec_fn=prepare,
        )


def supervise(children: Sequence[Child], on_started: Callable[[], None]) -> None:
    """Keeps the children running until Ctrl-C, SIGTERM or a closed terminal, then stops them."""
    received: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # under nohup
            signal.signal(number, lambda number, _: received.append(number))
    try:
        for child in children:
            child.keep_running()
        on_started()
        while not received:
            for child in children:
                child.keep_running()
            time.sleep(_POLL_SECONDS)
        if received[0] != signal.SIGINT:  # whoever pressed Ctrl-C knows why
            logger.info("Stopping on %s", signal.Signals(received[0]).name)
    finally:
        _stop(children)


def _is_frozen(pid: int) -> bool:
    try:
        return os.waitid(os.P_PID, pid, os.WSTOPPED | os.WNOHANG | os.WNOWAIT) is not None
    except ChildProcessError:  # it has just died
        return False


def _stop(children: Sequence[Child]) -> None:
    # Listed now, since the sandbox's processes are in groups of their own, and soon orphans.
    descendants = psutil.Process().children(recursive=True)
    for child in children:
        child.ask_to_stop()
    deadline = time.monotonic() + _GRACE_SECONDS
    for child in children:
        child.wait(deadline - time.monotonic())
    for child in children:
        child.kill()  # safe at any moment: an unfinished job is simply done again
        child.wait(_GRACE_SECONDS)
    for process in descendants:
        with suppress(psutil.Error):
            process.kill()
