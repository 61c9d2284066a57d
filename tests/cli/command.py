"""Runs the `arena` command: in this process, which is quick, or in one of its own."""

import io
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache
from unittest import mock

import pytest
import typer

from arena.cli.app import run

ARENA = [sys.executable, "-m", "arena.cli"]
SHORT_GAME = ["skyjo", "--option", "max_rounds=1"]
ASCII_ONLY = {"LC_ALL": "C", "LANG": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

_parser_made_once = cache(typer.main.get_command)


def arena(*arguments, status=0, env=None):
    """Runs it in this process, with no terminal. Bots still run in processes of their own."""
    argv = ["arena", *map(str, arguments)]
    with (
        mock.patch.multiple(sys, argv=argv, stdin=io.StringIO(), excepthook=sys.excepthook),
        mock.patch.dict(os.environ, env or {}),
        mock.patch("typer.main.get_command", _parser_made_once),
        mock.patch("gc.freeze"),
        mock.patch("os.execve", side_effect=AssertionError("This needs `arena_process`.")),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
        pytest.raises(SystemExit) as ended,
    ):
        run()
    assert ended.value.code == status, stderr.getvalue()
    return subprocess.CompletedProcess(argv, status, stdout.getvalue(), stderr.getvalue())


def arena_process(*arguments, status=0, env=None, **keywords):
    """Runs it as a user does, for tests of its streams, its locale or its imports."""
    done = subprocess.run(
        [*ARENA, *arguments],
        env={**os.environ, **(env or {})},
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **keywords},
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == status, done.stderr
    return done


def refusal(*arguments, status=2):
    """The message of a command that must fail cleanly."""
    done = arena(*arguments, status=status)
    assert done.stdout == ""
    assert "Traceback" not in done.stderr
    return done.stderr


def into_a_closed_pipe(*arguments):
    """What the command says on stderr when its reader has left, as `head` does."""
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open(write_end, "wb") as pipe:
        return arena_process(*arguments, status=1, stdout=pipe, env={"PYTHONUNBUFFERED": ""}).stderr


def on_a_terminal(*arguments):
    """All that the command shows on a terminal, however often a progress bar is drawn."""
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "100"}
    shown = b""
    with subprocess.Popen([*ARENA, *arguments], stdout=theirs, stderr=theirs, env=environment) as p:
        os.close(theirs)
        with open(ours, "rb", buffering=0) as screen, suppress(OSError):  # how a terminal ends
            while more := screen.read(4096):
                shown += more
    assert p.returncode == 0, shown
    return shown.decode()
