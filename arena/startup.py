"""Loads Django. Kept apart so that the local commands never have to."""

import os

SETTINGS_MODULE = "arena.settings"


def choose_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", SETTINGS_MODULE)


def load_django() -> None:
    import django

    choose_settings()
    django.setup()


def run_django_command(argv: list[str]) -> None:
    from django.core.management import execute_from_command_line

    choose_settings()
    execute_from_command_line(argv)
