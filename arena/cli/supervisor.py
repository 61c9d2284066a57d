"""Keeps the service's processes running, and leaves none behind."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from arena.logs import PROCESS_NAME
from engine.sandbox.seal import die_with_parent

_POLL_SECONDS = 0.2
_GRACE_SECONDS = 5
_LONGEST_DELAY_SECONDS = 10

logger = logging.getLogger(__name__)


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict)
    niceness: int = 0
    descriptors: Sequence[int] = ()
    _process: subprocess.Popen[bytes] | None = None
    _start_at: float = 0.0
    _delay: float = 0.0

    def keep_running(self) -> None:
        now = time.monotonic()
        if self._process and self._process.poll() is not None:
            # A child that dies soon after starting is given longer each time.
            was_healthy = now - self._start_at > _LONGEST_DELAY_SECONDS
            self._delay = 0 if was_healthy else min(self._delay + 1, _LONGEST_DELAY_SECONDS)
            logger.warning("%s ended (%d), so it is restarted", self.name, self._process.returncode)
            self.send(signal.SIGKILL)
            self._process, self._start_at = None, now + self._delay
        if self._process is None and now >= self._start_at:
            try:
                self._process = self._spawn()
            except OSError as error:  # out of memory or processes, for now
                logger.error("%s could not be started: %s", self.name, error)
                self._start_at = now + _LONGEST_DELAY_SECONDS

    def send(self, number: signal.Signals) -> None:
        """To the child and all of its own children."""
        if self._process:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, number)

    def wait(self, seconds: float) -> None:
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(max(seconds, 0))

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
    """Returns after Ctrl-C, SIGTERM or a closed terminal, when every child has gone."""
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
    finally:
        _stop(children)


def _stop(children: Sequence[Child]) -> None:
    for child in children:
        child.send(signal.SIGTERM)
    deadline = time.monotonic() + _GRACE_SECONDS
    for child in children:
        child.wait(deadline - time.monotonic())
    for child in children:
        child.send(signal.SIGKILL)  # safe at any moment: an unfinished job is simply done again
        child.wait(_GRACE_SECONDS)
