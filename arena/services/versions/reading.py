"""A version's files, as lines of text for people to read."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from html import escape
from pathlib import PurePosixPath
from subprocess import SubprocessError
from typing import Literal

from django.db.models import QuerySet

from arena.models import Bot, Source, Viewer
from arena.services.versions import slow_work
from engine import limited_process
from engine.bundle import Bundle
from engine.limits import KB, MB

MOST_BYTES, MOST_LINES = 256 * KB, 10_000  # of a file that is shown
# A crafted file can keep a lexer or difflib busy for hours, so each runs in a process of its own.
PROCESS_LIMITS = {"memory": 512 * MB, "seconds": 2}

Kind = Literal["text", "binary", "too_large"]

_LANGUAGES = {".py": "python", ".json": "json", ".toml": "toml", ".yaml": "yaml", ".yml": "yaml"}


@dataclass(frozen=True)
class File:
    path: str
    content: bytes
    is_entry: bool  # it has `act`

    @property
    def size(self) -> int:
        return len(self.content)

    @property
    def kind(self) -> Kind:
        if self.lines is not None:
            return "text"
        return "too_large" if self._is_large else "binary"

    @cached_property
    def lines(self) -> list[str] | None:
        """None if it is binary or too large. They are numbered as in a traceback."""
        if self._is_large or b"\0" in self.content:
            return None
        try:
            lines = re.split(r"\r\n?|\n", self.content.decode("utf-8-sig"))
        except UnicodeDecodeError:
            return None
        return lines if lines[-1] else lines[:-1]

    @property
    def text(self) -> str | None:
        return None if self.lines is None else self.content.decode()

    @property
    def _is_large(self) -> bool:
        if self.size > MOST_BYTES:
            return True
        return max(self.content.count(b"\n"), self.content.count(b"\r")) > MOST_LINES


def sources_of(viewer: Viewer, bot: Bot) -> QuerySet[Source]:
    """The bot's versions that the viewer may read."""
    return Source.objects.visible_to(viewer).filter(version__bot=bot)


def files_of(bundle: Bundle) -> dict[str, File]:
    """By path: the file that has `act`, and then the others in order."""
    paths = sorted(bundle.files, key=lambda path: (path != bundle.entry, path))
    return {path: File(path, bundle.files[path], path == bundle.entry) for path in paths}


def as_html(file: File) -> list[str]:
    """Each line of a text file, escaped, and with Pygments' classes if its language is known."""
    language = _LANGUAGES.get(PurePosixPath(file.path).suffix.lower())
    lines = file.lines or []
    coloured = _coloured("\n".join(lines), language) if language and lines else []
    return coloured if len(coloured) == len(lines) else [escape(line) for line in lines]


@lru_cache(maxsize=8)
def _coloured(text: str, language: str) -> list[str]:
    with suppress(SubprocessError):
        return list(limited_process.call(slow_work.highlight, text, language, **PROCESS_LIMITS))
    return []
