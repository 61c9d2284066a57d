"""Looking after a service: checking it, backing it up and restoring it."""

import signal
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from arena.cli.operations.commands import Data, django, require_an_arena
from arena.lab._files import explained
from engine.text import one_line

File = Annotated[Path, typer.Argument(metavar="FILE")]


def doctor(data: Data = None) -> None:
    """Check the sandbox, the database, the broker, the workers and the disk."""
    with django(data, only_looking=True):
        from arena.services.operations import health

        findings = [health.sandbox(), *health.modules(), *health.service(thorough=True)]
    for finding in findings:
        print(f"{finding.level:<9}{finding.part:<16}{one_line(finding.detail)}")
        if finding.remedy:
            print(textwrap.indent(textwrap.fill(one_line(finding.remedy), 75), " " * 25))
    if any(finding.level == health.Level.FAILED for finding in findings):
        raise typer.Exit(1)


def backup(file: File, data: Data = None) -> None:
    """Save the whole arena in one file. The service can keep running."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so no draft is left
    with django(data, only_looking=True), explained("write", file):
        from django.conf import settings

        from arena import config
        from arena.services.operations.backups import saving

        require_an_arena()  # first, since saving leaves a lock in the folder
        config.make_data_dir(settings.ARENA_DATA_DIR)
        manifest = saving.save(file)
    print(f"Saved {manifest.summary} in {file}")


def restore(file: File, data: Data = None) -> None:
    """Load a backup into a new data folder or database, on SQLite or PostgreSQL."""
    with django(data), explained("restore", file):
        from arena.services.operations import setup_and_upgrade
        from arena.services.operations.backups import restoring

        manifest = restoring.restore(file)
        setup_and_upgrade.prepare()
    print(f"Restored {manifest.summary}, as of {manifest.made_at:%Y-%m-%d %H:%M} UTC.")
    print("`arena serve` carries on from there. Everyone will have to sign in again.")
