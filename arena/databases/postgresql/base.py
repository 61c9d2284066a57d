"""PostgreSQL with nothing left on a session between transactions, so PgBouncer can share them."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus


class DatabaseWrapper(base.DatabaseWrapper):
    def _set_autocommit(self, autocommit: bool) -> None:
        super()._set_autocommit(autocommit)  # type: ignore[misc]
        if not autocommit:  # A process that freezes in a transaction must not keep its locks.
            with self.wrap_database_errors:
                self.connection.execute("SET LOCAL idle_in_transaction_session_timeout = '30s'")

    def chunked_cursor(self) -> Any:
        """Keeps the rows on the server only in a transaction, which has its session to itself."""
        if self.connection and self.connection.info.transaction_status != TransactionStatus.IDLE:
            return super().chunked_cursor()
        return self.cursor()
