"""Calls a parser in a process of its own, since a stranger's file can crash it or take all memory.

This file is also that process's program, so it imports only the standard library.
"""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 60  # by the clock, on a machine that is badly overloaded


def call(function: Callable[..., Any], *arguments: object, memory: int, seconds: int) -> Any:
    """The result, by way of JSON. Any failure, as at a limit, is a `SubprocessError`."""
    output = subprocess.check_output(
        [sys.executable, "-P", __file__, str(memory), str(seconds)],
        input=pickle.dumps((function, arguments)),
        stderr=subprocess.DEVNULL,
        # So that hashes from several calls agree, and numpy's threads do not use up the memory.
        env=os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
        timeout=PATIENCE_SECONDS,
    )
    return json.loads(output)


def _main(memory: int, seconds: int) -> None:
    from resource import RLIMIT_AS, RLIMIT_CORE, RLIMIT_CPU, getrlimit, setrlimit  # not on Windows

    for kind, most in ((RLIMIT_AS, memory), (RLIMIT_CPU, seconds), (RLIMIT_CORE, 0)):
        hard = getrlimit(kind)[1]
        setrlimit(kind, (most if hard < 0 else min(most, hard),) * 2)
    sys.setrecursionlimit(10_000)  # in Python code, a long chain of `elif` or `+` is a deep tree
    sys.path.insert(0, str(Path(__file__).parents[1]))  # the caller's own copy of the project
    function, arguments = pickle.load(sys.stdin.buffer)
    sys.stdout.buffer.write(json.dumps(function(*arguments), ensure_ascii=False).encode())


if __name__ == "__main__":
    _main(*map(int, sys.argv[1:]))
