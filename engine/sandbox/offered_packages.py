"""Loads an operator's packages into a template, and refuses any that would weaken the sandbox."""

import atexit
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import ArenaError
from engine.runtime import packages


@contextmanager
def _leaving_no_trace() -> Iterator[None]:
    """As yet /tmp is the real one, and once sealed, a package cannot tidy up after itself."""
    home, os.environ["HOME"] = os.environ["HOME"], os.devnull
    usual = tempfile.tempdir
    try:
        with tempfile.TemporaryDirectory(prefix="arena-") as tempfile.tempdir:
            yield
    finally:
        os.environ["HOME"], tempfile.tempdir = home, usual
        atexit._clear()


@_leaving_no_trace()
def load() -> None:
    names, open_before = packages.offered(), _open_files()
    for name in names:
        packages.load(name)
        if flaw := _flaw(open_before):
            raise ArenaError(
                f"Bots are offered {name}, which cannot work sealed: on import it {flaw}. "
                f"Take it out of {packages.VARIABLE}."
            )


def _flaw(open_before: set[str]) -> str:
    """Anything that every bot would inherit, and that could break a fork or link two games."""
    if len(os.listdir("/proc/self/task")) > 1:
        return "starts a thread"
    if _has_a_child():
        return "starts a process"
    with open("/proc/self/maps") as maps:
        if any(rights[1] == "w" and rights[3] == "s" for _, rights, *_ in map(str.split, maps)):
            return "maps shared memory"
    return "keeps a file or a socket open" if _open_files() - open_before else ""


def _open_files() -> set[str]:
    links = [f"/proc/self/fd/{number}" for number in os.listdir("/proc/self/fd")]
    return {link for link in links if os.path.lexists(link)}  # all but the listing's own


def _has_a_child() -> bool:
    try:
        return os.waitpid(-1, os.WNOHANG)[0] == 0 or _has_a_child()
    except ChildProcessError:
        return False
