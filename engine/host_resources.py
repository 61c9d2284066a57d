"""How much of this machine a process may use. A container or a systemd unit may allow less."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")
_MEMBERSHIP = Path("/proc/self/cgroup")


def cores() -> int:
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [*_limits("", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([count or 1, *(math.ceil(quota / period) for quota, period in quotas)])


def memory_bytes() -> int:
    import psutil  # here, as the workbench does without it

    files = (("", "memory.max"), ("", "memory.high"), ("memory", "memory.limit_in_bytes"))
    limits = [limit for where in files for [limit] in _limits(*where)]
    return min([psutil.virtual_memory().total, *limits])


def _limits(controller: str, *names: str) -> Iterator[list[int]]:
    """The numbers in those files, for our cgroup and each one above it that sets a limit.

    Version 1 of cgroups has a tree for each controller. Version 2 has one, whose name is empty.
    """
    own = Path()
    with suppress(OSError):
        for line in _MEMBERSHIP.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controller in controllers.split(","):
                own = Path(path.lstrip("/"))
    for group in (own, *own.parents):
        with suppress(OSError, ValueError):  # no limit is written as `max`, or as -1
            texts = [(_CGROUP / controller / group / name).read_text() for name in names]
            numbers = [int(word) for text in texts for word in text.split()]
            if min(numbers) > 0:
                yield numbers
