"""Measures a bot's process from outside, in ways that a busy machine cannot affect."""

import os
import re
import time
from contextlib import suppress

from engine.errors import ArenaError

_PEAK = re.compile(rb"VmPeak:\s*(\d+) kB")


class ProcessClock:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._clock = (~pid << 3) | 2  # what clock_getcpuclockid(3) gives; Python does not wrap it
        self._start = 0.0

    def restart(self) -> None:
        self._start += self.cpu_seconds()

    def cpu_seconds(self) -> float:
        """The CPU time used since the clock was restarted, on and off the bot's turn."""
        try:
            return time.clock_gettime(self._clock) - self._start
        except OSError as error:
            raise ArenaError(f"A bot's process vanished: {error}") from None

    def is_asleep(self) -> bool:
        """Whether it sleeps. Waiting for a core or a disk, or being stopped, does not count."""
        try:
            with open(f"/proc/{self._pid}/stat", "rb") as file:
                return file.read().rpartition(b") ")[2].startswith(b"S")
        except OSError as error:
            raise ArenaError(f"The state of a bot's process cannot be read: {error}") from None


def peak_address_space(pid: int) -> int:
    """The most bytes that the process has held, as the memory limit counts. 0 once it has ended."""
    with suppress(OSError):
        file = os.open(f"/proc/{pid}/status", os.O_RDONLY)  # at a third of the cost of `open`
        try:
            found = _PEAK.search(os.read(file, 16384))
        finally:
            os.close(file)
        return int(found[1]) * 1024 if found else 0
    return 0
