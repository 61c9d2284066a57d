"""The form of the server's log lines, and keeping an outage from flooding them."""

import copy
import errno
import logging
import os
import re
import time

from django.db import InterfaceError, OperationalError

from engine.errors import ArenaError
from engine.text import one_line, printable

PROCESS_NAME = "_ARENA_PROCESS"  # the variable in which `arena serve` names each child

_SECRET_IN_PATH = re.compile(r"(/(?:link|join|plays|reset)/)\S+")
_QUIET_SECONDS = 60

_last_reported: dict[str, float] = {}


def should_report(trouble: str) -> bool:
    """Whether to log this trouble now, which is at most once a minute for each."""
    now = time.monotonic()
    if trouble in _last_reported and now - _last_reported[trouble] < _QUIET_SECONDS:
        return False
    _last_reported[trouble] = now
    return True


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        name = os.environ.get(PROCESS_NAME, "arena")
        super().__init__(f"%(asctime)s %(levelname)s {name}: %(message)s", "%Y-%m-%dT%H:%M:%S%z")

    def formatMessage(self, record: logging.LogRecord) -> str:
        # One line each, so that a user's text cannot pass for a line of ours.
        return _SECRET_IN_PATH.sub(r"\1...", one_line(super().formatMessage(record)))

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if error and _is_outage(error):
            record, message = copy.copy(record), record.getMessage()
            record.msg = message if str(error) in message else f"{message} ({error})"
            record.args = record.exc_info = record.exc_text = None
        return printable(super().format(record))


def _is_outage(error: BaseException) -> bool:
    """Whether the error is an outage, not a bug, so that its traceback would bury the cause."""
    is_brokers = type(error).__module__ in ("kombu.exceptions", "redis.exceptions")
    is_disks = isinstance(error, OSError) and error.errno == errno.ENOSPC
    is_known = isinstance(error, ArenaError | InterfaceError | OperationalError)
    return is_brokers or is_disks or is_known
