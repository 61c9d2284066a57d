"""The service, and the `arena` command. Only `arena.lab` is public; the rest may change."""

import os
import sys


def drop_working_folder() -> None:
    """Takes the working folder off the front of the import path, where a launcher has put it.

    It may hold anyone's `engine.py` or `random.py`, which would run outside the sandbox.
    """
    first, *rest = map(os.path.realpath, sys.path)
    is_only_way_here = first == os.path.realpath(f"{__path__[0]}/..") and first not in rest
    if not sys.flags.safe_path and first == os.path.realpath(".") and not is_only_way_here:
        del sys.path[0]


if sys.argv[:1] == ["-m"] and "arena.cli" in sys.orig_argv:  # before the command imports anything
    drop_working_folder()
