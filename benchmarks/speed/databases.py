"""Django in this process, on scratch databases. Import this before anything that needs Django."""

import logging
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import django
from django.db import connection, connections

from arena import config
from tests.live.servers import Postgres

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # which never reach a real arena's data
django.setup()
logging.getLogger("arena").setLevel(logging.WARNING)

SQLITE, POSTGRES = VENDORS = ("SQLite", "PostgreSQL")


class Database:
    """A new arena, with the connection settings that the service itself uses."""

    def __init__(self, url: str) -> None:
        from arena.services.operations import setup_and_upgrade

        self.url = url
        with patch.dict(os.environ, DATABASE_URL=url):
            given = {"default": config.database(Path())}
        self._settings = connections.configure_settings(given)["default"]
        connections.settings["default"] = self._settings
        self._connection = connections.create_connection("default")
        self.use()
        setup_and_upgrade.prepare()

    def use(self) -> None:
        """From now on, and in any thread that starts."""
        connections.settings["default"], connections["default"] = self._settings, self._connection

    def cpu_seconds(self) -> float:
        """So far, of this process and of PostgreSQL's process for this connection."""
        if self._connection.vendor == "sqlite":
            return time.process_time()
        self._connection.ensure_connection()
        backend = Path(f"/proc/{self._connection.connection.info.backend_pid}/schedstat")
        return time.process_time() + int(backend.read_text().split()[0]) / 1e9

    def close(self) -> None:
        self._connection.close()


@contextmanager
def databases(vendor: str, count: int = 1) -> Iterator[list[Database]]:
    with ExitStack() as stack:
        if vendor == POSTGRES:
            server = stack.enter_context(closing(Postgres())).start()
            urls = [server.new_database() for _ in range(count)]
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="arena-speed-"))
            urls = [f"sqlite:///{folder}/{number}.sqlite3" for number in range(count)]
        yield [stack.enter_context(closing(Database(url))) for url in urls]


def settle() -> None:
    """What PostgreSQL does by itself within a minute or so of many writes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
