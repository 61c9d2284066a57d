"""SQLite, with writers that take turns.

Left to itself, a writer that finds the database busy sleeps and tries again, less often the longer
it has waited. In a rush newcomers overtake it until it gives up. Here writers queue, and give up
only if nobody commits.

A turn also covers the checkpoint that a commit may start. SQLite up to 3.51.2 can damage a
database when a checkpoint meets another connection's write.
"""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from django.db.backends.sqlite3 import base

from arena.databases.sqlite.writer_queue import take_turn

_WRITE = re.compile(r"\s*(BEGIN IMMEDIATE|INSERT|UPDATE|DELETE)\b", re.IGNORECASE)


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: IO[bytes] | None = None

    def create_cursor(self, name: str | None = None) -> Any:
        cursor = self.connection.cursor(factory=_Cursor)
        cursor.owner = self
        return cursor

    def start_turn(self) -> None:
        patience = self.settings_dict["OPTIONS"]["timeout"]
        seen, deadline = None, time.monotonic() + patience

        def is_moving() -> bool:
            nonlocal seen, deadline
            commits = self.connection.execute("PRAGMA data_version").fetchall()
            if commits != seen:
                seen, deadline = commits, time.monotonic() + patience
            return bool(time.monotonic() < deadline)

        try:
            self._turn = self._turn or take_turn(self.settings_dict["NAME"], is_moving, every=1)
        except OSError as error:
            raise sqlite3.OperationalError(str(error)) from None
        if not self._turn:
            raise sqlite3.OperationalError("database is locked")

    def end_turn(self) -> None:
        """Lets the next writer in, unless a transaction is still open."""
        if self._turn and not (self.connection and self.connection.in_transaction):
            turn, self._turn = self._turn, None
            turn.close()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self.end_turn()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self.end_turn()

    def close(self) -> None:
        try:
            super().close()
        finally:
            if self._turn:
                self._turn.close()
                self._turn = None


class _Cursor(base.SQLiteCursorWrapper):
    owner: DatabaseWrapper

    def execute(self, query: str, params: Any = None) -> Any:
        with self._in_turn(query):
            return super().execute(query, params)

    def executemany(self, query: str, param_list: Any) -> Any:
        with self._in_turn(query):
            return super().executemany(query, param_list)

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.owner.end_turn()

    @contextmanager
    def _in_turn(self, query: str) -> Iterator[None]:
        is_write, has_rows = _WRITE.match(query), False
        try:
            if is_write:
                self.owner.start_turn()
            yield
            has_rows = self.description is not None
        finally:
            if not (is_write and has_rows):  # `INSERT ... RETURNING` commits once they are read
                self.owner.end_turn()
