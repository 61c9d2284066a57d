"""The operator's commands."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from arena.startup import load_django, run_django_command
from engine.errors import ArenaError

Data = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The data folder, instead of ARENA_DATA_DIR or your own."),
]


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
) -> None:
    """Run the whole service: the site, the workers and the scheduler."""
    parts = only or list(Part)
    if Part.WORKER in parts or sys.platform != "linux":
        _check_sandbox()
    if workers:
        os.environ["ARENA_WORKERS"] = str(workers)
    with django(data):
        from arena.cli import serving

        serving.serve(host, port, parts)


def user(
    name: Annotated[str, typer.Argument(metavar="NAME")],
    admin: Annotated[bool, typer.Option("--admin", help="Make it an administrator.")] = False,
    link: Annotated[
        bool, typer.Option("--link", help="Also give a one-time link to choose a new password.")
    ] = False,
    data: Data = None,
) -> None:
    """Create an account if it is missing, and print a new API token for it."""
    with django(data):
        from django.conf import settings

        from arena.services import accounts, links, preparation, schema

        if preparation.needs_migrating():
            is_new = not schema.holds_an_arena()
            preparation.prepare()
            if is_new:  # which is also what a mistyped --data gives
                where = schema.sqlite_file() or "that database"
                print(f"There was no arena in {where}, so a new one was made.", file=sys.stderr)
        existing = accounts.find_account(name)
        account = existing or accounts.account_without_password(name)
        if admin:
            accounts.make_administrator(account)
        print(accounts.issue_token(user=account, label="arena user")[1])
        if link or not existing:
            address = settings.ARENA_PUBLIC_URL + links.issue(links.Purpose.PASSWORD, account)
            print(f"To choose a password, open this on the site: {address}", file=sys.stderr)


def manage(context: typer.Context) -> None:
    """Run one of Django's commands."""
    run_django_command(["arena manage", *context.args])


@contextmanager
def django(data: Path | None, only_looking: bool = False) -> Iterator[None]:
    """Loads Django on that data folder, and explains a database that fails."""
    if data:
        os.environ["ARENA_DATA_DIR"] = str(data.expanduser().absolute())
    load_django(only_looking)
    from django.db import Error as DatabaseError

    try:
        yield
    except DatabaseError as error:
        raise ArenaError(f"The database failed: {error}\n`arena doctor` can tell more.") from None


def _check_sandbox() -> None:
    from engine.sandbox.syscalls import filter_program

    filter_program()  # first, since the rest cannot even be imported on other systems
    from engine.sandbox.venue import Sandbox

    with closing(Sandbox()) as sandbox:
        sandbox.layers()
