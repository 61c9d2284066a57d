"""The form of the server's log lines."""

import logging
import os
import re

from engine.text import one_line, printable

PROCESS_NAME = "_ARENA_PROCESS"  # the variable in which `arena serve` names each child

_SECRET_IN_PATH = re.compile(r"(/(?:link|join|reset)/)\S+")


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        name = os.environ.get(PROCESS_NAME, "arena")
        super().__init__(f"%(asctime)s %(levelname)s {name}: %(message)s", "%Y-%m-%dT%H:%M:%S%z")

    def formatMessage(self, record: logging.LogRecord) -> str:
        # One line each, so that a user's text cannot pass for a line of ours.
        return _SECRET_IN_PATH.sub(r"\1...", one_line(super().formatMessage(record)))

    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))
