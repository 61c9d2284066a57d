"""For commands that run a bot in their own process."""

import os
import sys


def restart_with_fixed_hashes() -> None:
    """Runs this command again with the sandbox's hash seed, so a bot's sets keep their order."""
    # An editor's debugger would lose the process, and Windows has no true exec.
    if sys.flags.hash_randomization and not is_being_debugged() and sys.platform != "win32":
        if os.environ.get("PYTHONHASHSEED") != "0":  # `python -E` ignores it, and must not loop
            os.execve(sys.executable, sys.orig_argv, {**os.environ, "PYTHONHASHSEED": "0"})


def is_being_debugged() -> bool:
    return "pydevd" in sys.modules  # which both VS Code and PyCharm use
