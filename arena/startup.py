"""Loads Django. Kept apart so that the local commands never have to."""

import importlib.util
import os

from engine.errors import InputError

SETTINGS_MODULE = "arena.settings"


def choose_settings() -> None:
    if importlib.util.find_spec(SETTINGS_MODULE) is None:
        raise InputError(
            "This is the bot author's workbench alone. To run an arena, install the whole product "
            "from its repository."
        )
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)


def load_django() -> None:
    choose_settings()
    import django

    django.setup()


def run_django_command(argv: list[str]) -> None:
    choose_settings()
    from django.core.management import execute_from_command_line

    execute_from_command_line(argv)
