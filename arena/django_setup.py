"""Loads Django for the commands that need it. The author's commands never do."""

import gc
import importlib.util
import os
import sys

from engine.errors import ArenaError, InputError

SETTINGS_MODULE = "arena.settings"

_ONLY_LOOKING = "_ARENA_ONLY_LOOKING"


def choose_settings() -> None:
    if importlib.util.find_spec(SETTINGS_MODULE) is None:
        raise InputError(
            "This is the bot author's workbench alone. To run an arena, install the whole product "
            "from its repository."
        )
    if sys.platform == "win32":
        raise ArenaError(
            "The service's commands do not run on Windows itself, so use WSL 2 or "
            "`docker compose up`. The commands for your own machine work here."
        )
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)


def is_only_looking() -> bool:
    return _ONLY_LOOKING in os.environ


def load_django(only_looking: bool = False) -> None:
    """Sets Django up. With `only_looking`, no data folder or secret key is made."""
    choose_settings()
    if only_looking:
        os.environ[_ONLY_LOOKING] = "1"
    gc.disable()  # what is imported here is never garbage, and looking through it takes time
    try:
        import django

        django.setup()
    finally:
        gc.freeze()
        gc.enable()


def run_django_command(argv: list[str]) -> None:
    choose_settings()
    from django.core.management import execute_from_command_line

    execute_from_command_line(argv)
