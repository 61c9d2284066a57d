"""Runs the suite in a process of its own, which can be stopped whatever the game does.

Its hash seed is fixed, so that a finding shows again. A second process has another.
"""

import faulthandler
import io
import os
import pickle
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from engine.conformance.findings import Case, Finding
from engine.conformance.lines import first_own_line
from engine.conformance.playing import Playout
from engine.conformance.repeating import digests
from engine.conformance.suite import Report, Request, Suite
from engine.games import find_game

# One piece of work may take this many times the rules' CPU limit by the clock. It is for code
# that cannot be interrupted, such as a loop that catches every exception.
_PATIENCE = 12
_HASH_SEEDS = "1", "2"

Send = Callable[[object], None]


def check_game(request: Request) -> Report:
    messages, done = _call(_run_suite, request, None, _HASH_SEEDS[0])
    if messages and isinstance(messages[-1], Report):
        return messages[-1]
    errors = done.stderr.decode(errors="replace")
    places = [(file, int(n)) for file, n in re.findall(r'File "(.*)", line (\d+) in', errors)]
    line, case = first_own_line(find_game(request.name), places), (messages or [None])[-1]
    if "Timeout (" in errors:
        return Report(Finding("ends", "A step never returns, and was stopped.", line, case))
    problem = f"Its process ended with status {done.returncode}. {errors[-1000:]}".strip()
    return Report(Finding("runs", problem, line, case))


def _call(
    function: Callable[[Request, Any, Send], None], request: Request, more: object, hash_seed: str
) -> tuple[list[Any], subprocess.CompletedProcess[bytes]]:
    """Calls the function in a new process. Gives all that it sent, and how it ended."""
    done = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
        input=pickle.dumps((function, request, more)),
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": hash_seed, "OPENBLAS_NUM_THREADS": "1"},
    )
    return list(_messages(io.BytesIO(done.stdout))), done


def _messages(stream: io.BytesIO) -> Iterator[Any]:
    with suppress(EOFError):
        while True:
            yield pickle.load(stream)


def serve() -> None:
    """The program of such a process."""
    function, request, more = pickle.load(sys.stdin.buffer)
    channel = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a game's prints, a thousand times over
    faulthandler.enable()

    def send(message: object) -> None:
        pickle.dump(message, channel)
        channel.flush()
        faulthandler.dump_traceback_later(_PATIENCE * request.cpu_seconds, exit=True)

    function(request, more, send)


def _run_suite(request: Request, _: None, send: Send) -> None:
    def elsewhere(cases: list[Case]) -> list[list[int]]:
        faulthandler.cancel_dump_traceback_later()  # that process has its own limit
        found = _call(_play_again, request, cases, _HASH_SEEDS[1])[0][1:]
        return found + [[]] * (len(cases) - len(found))

    send(Suite(request, on_case=send).run(elsewhere))


def _play_again(request: Request, cases: list[Case], send: Send) -> None:
    game = find_game(request.name)
    send(None)  # which starts the clock
    for case in cases:
        played = Playout(game, case)
        played.play()
        send(digests(played))
