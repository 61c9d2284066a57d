"""For commands that run a bot in their own process."""

import os
import signal
import subprocess
import sys

from engine.runtime.bot import ENVIRONMENT


def restart_as_a_bots_process() -> None:
    """Runs this command again with the hash seed, UTF-8 mode and the like that the sandbox has."""
    wanted = {name: value for name, value in ENVIRONMENT.items() if name != "PYTHONBREAKPOINT"}
    # An editor's debugger would lose the process.
    if is_being_debugged() or wanted.items() <= os.environ.items():
        return
    command, environment = [sys.executable, *sys.orig_argv[1:]], {**os.environ, **wanted}
    if sys.platform == "win32":  # which has no true exec
        with subprocess.Popen(command, env=environment) as process:
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches both, and is for that one
        sys.exit(process.returncode)
    os.execve(sys.executable, command, environment)


def is_being_debugged() -> bool:
    return "pydevd" in sys.modules  # which both VS Code and PyCharm use
