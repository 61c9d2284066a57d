"""Runs `arena` as a user does, in a process of its own."""

import os
import subprocess
import sys

ARENA = [sys.executable, "-m", "arena.cli"]
SHORT_GAME = ["skyjo", "--option", "max_rounds=1"]


def arena(*arguments, status=0, env=None, **keywords):
    done = subprocess.run(
        [*ARENA, *arguments],
        env={**os.environ, **(env or {})},
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **keywords},
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == status, done.stderr
    return done


def refusal(*arguments, status=2, **keywords):
    """The message of a command that must fail cleanly."""
    done = arena(*arguments, status=status, **keywords)
    assert done.stdout == ""
    assert "Traceback" not in done.stderr
    return done.stderr


def into_a_closed_pipe(*arguments):
    """What the command says on stderr when its reader has left, as `head` does."""
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open(write_end, "wb") as pipe:
        return arena(*arguments, status=1, stdout=pipe, env={"PYTHONUNBUFFERED": ""}).stderr


ASCII_ONLY = {"LC_ALL": "C", "LANG": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
