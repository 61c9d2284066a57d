"""The operator's commands."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from arena.django_setup import load_django, run_django_command
from engine.errors import ArenaError, InputError

Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The data folder, instead of ARENA_DATA_DIR or your own."),
]


# Django's commands that set up an arena, or have no use for one. Any other expects to find one.
_NEEDING_NO_ARENA = "check diffsettings help makemigrations migrate spectacular version".split()


class Part(StrEnum):
    WEB = "web"
    WORKER = "worker"
    SCHEDULER = "scheduler"


def serve(
    host: Annotated[str, typer.Option(help="Use 0.0.0.0 to let other machines in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    workers: Annotated[
        int | None,
        typer.Option(min=1, max=1024, help="Matches at once. The default fits cores and memory."),
    ] = None,
    data: Data = None,
    only: Annotated[
        list[Part] | None, typer.Option(help="Run just this part here. May be repeated.")
    ] = None,
    # For docker-compose.yml, whose container cannot tell where its port is published.
    published: Annotated[str, typer.Option(hidden=True)] = "",
) -> None:
    """Run the whole service: the site, the workers and the scheduler."""
    from engine.runtime import packages
    from engine.sandbox.template_pool import check_sandbox

    parts = only or list(Part)
    if Part.WORKER in parts or sys.platform != "linux":
        check_sandbox()
    packages.require_installed()
    if workers:
        os.environ["ARENA_WORKERS"] = str(workers)
    with django(data):
        from arena.cli.operations import serve

        serve.serve(host, port, parts, published)


def user(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    admin: Annotated[bool, typer.Option("--admin", help="Make it an administrator.")] = False,
    link: Annotated[
        bool, typer.Option("--link", help="Also give a one-time link to choose a new password.")
    ] = False,
    data: Data = None,
) -> None:
    """Create an account if it is missing, and print a new API token for it."""
    with django(data, only_looking=data is not None):
        from django.conf import settings

        from arena.services.accounts import links, tokens, users
        from arena.services.operations import database_checks, schema_migrations, setup_and_upgrade

        if schema_migrations.pending():
            file = database_checks.sqlite_file()
            if data and file and not _is_empty_folder(file.parent):  # so it may be mistyped
                require_an_arena()
            setup_and_upgrade.prepare(announce=lambda notice: print(notice, file=sys.stderr))
        existing = users.find_account(name)
        account = existing or users.account_without_password(name, pseudonymous=False)
        if admin:
            users.make_administrator(account)
        print(tokens.issue_token(user=account, label="arena user")[1])
        if link or not existing:
            address = settings.ARENA_PUBLIC_URL + links.issue(links.Purpose.PASSWORD, account)
            print(f"To choose a password, open this on the site: {address}", file=sys.stderr)


def manage(context: typer.Context, data: Data = None) -> None:
    """Run one of Django's commands."""
    name = context.args[0] if context.args else "help"
    if not (name.startswith("-") or name in _NEEDING_NO_ARENA or "--help" in context.args):
        with django(data, only_looking=True):
            require_an_arena()
    _choose_data_dir(data)
    run_django_command(["arena manage", *context.args])


def require_an_arena() -> None:
    from arena.services.operations import database_checks, schema_migrations

    if not schema_migrations.holds_an_arena():
        raise InputError(
            f"There is no arena here ({database_checks.location()}). Give this command the --data, "
            "ARENA_DATA_DIR or DATABASE_URL that `arena serve` has. To make a new arena, run "
            "`arena serve` or `arena manage migrate`."
        )


@contextmanager
def django(data: Path | None, only_looking: bool = False) -> Iterator[None]:
    """Loads Django on that data folder, and explains a database that fails."""
    _choose_data_dir(data)
    load_django(only_looking)
    from django.db import Error as DatabaseError

    try:
        yield
    except DatabaseError as error:
        raise ArenaError(f"The database failed: {error}\n`arena doctor` can tell more.") from None


def _choose_data_dir(data: Path | None) -> None:
    if data:
        os.environ["ARENA_DATA_DIR"] = str(data.expanduser().absolute())


def _is_empty_folder(path: Path) -> bool:
    return os.access(path, os.R_OK) and path.is_dir() and not any(path.iterdir())
