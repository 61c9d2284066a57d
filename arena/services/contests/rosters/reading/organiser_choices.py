"""What an organiser can say about a roster, and the questions that make them say it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from arena.services.contests.rosters.reading.header_words import Role

SKIP, KEEP, NEW, SAME = "skip", "keep", "new", "same"
ROW_ANSWER = re.compile(f"{SKIP}|{KEEP}|{NEW}|{SAME}|[0-9]{{1,18}}")  # or a member's id


@dataclass(frozen=True)
class Choices:
    """What the organiser has said about a file. The rest is worked out."""

    sheet: str | None = None
    header_line: int | None = None  # 0 for none
    columns: Mapping[str, Role] = field(default_factory=dict)
    rows: Mapping[int, str] = field(default_factory=dict)  # a `ROW_ANSWER`, by line
    mark_leavers: bool = False  # whether a course's students whom the file lacks have left


@dataclass(frozen=True)
class Question:
    """Something about a file that must not be guessed. Nothing is imported while one is open."""

    text: str
    choice: str  # the field of `Choices` that answers it
    example: object  # an answer
