"""What any sandbox in Python must pay. Each runs in an idle interpreter of its own, on one core."""

import subprocess
import sys

_PROGRAM = """
import os, resource, time

def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime

def round_trips(count):
    (asked, ask), (answered, answer) = os.pipe(), os.pipe()
    if os.fork() == 0:
        for _ in range(count):
            os.write(answer, os.read(asked, 1))
        os._exit(0)
    for _ in range(count):
        os.write(ask, b"x")
        os.read(answered, 1)
    os.wait()

def forks(count):
    for _ in range(count):
        if os.fork() == 0:
            os._exit(0)
        os.wait()

os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
start = cpu_seconds()
{work}({count})
print((cpu_seconds() - start) / {count})
"""


def round_trip() -> float:
    """CPU seconds, of both sides, for one byte to go through a pipe and come back."""
    return _cost("round_trips", 20_000)


def two_forks() -> float:
    """CPU seconds, of both sides, for two children that end at once."""
    return 2 * _cost("forks", 200)


def _cost(work: str, count: int) -> float:
    program = _PROGRAM.format(work=work, count=count)
    return float(subprocess.check_output([sys.executable, "-I", "-c", program]))
