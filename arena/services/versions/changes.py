"""What differs between two versions' files, line by line."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile
from subprocess import SubprocessError
from typing import Literal

from arena.models import Bot, Source, Viewer
from arena.services.versions import reading, slow_work
from arena.services.versions.reading import File
from arena.services.versions.slow_work import Edit
from engine import limited_process
from engine.bundle import Bundle
from engine.limits import MB

CONTEXT = 3  # unchanged lines on either side of a change
MOST_BYTES = 2 * MB  # that are compared, of both versions together
MOST_LINES = 5_000  # removed or added, that are shown in all

Why = Literal["", "binary", "too_large", "too_many_changes", "line_ends"]


@dataclass(frozen=True)
class Line:
    kind: Literal["same", "removed", "added"]
    old: int | None  # its number in each version
    new: int | None
    text: str
    differs: tuple[int, int] = (0, 0)  # the part that the line it is paired with lacks

    @property
    def parts(self) -> tuple[str, str, str]:
        start, end = self.differs
        return self.text[:start], self.text[start:end], self.text[end:]


@dataclass
class FileChange:
    old: File | None
    new: File | None
    path: str
    hunks: list[list[Line]] = field(default_factory=list)
    removed: int = 0
    added: int = 0
    not_shown: Why = ""

    @property
    def status(self) -> str:
        return "added" if self.old is None else "removed" if self.new is None else "changed"

    @property
    def differs(self) -> bool:
        return not (self.old and self.new) or self.old.content != self.new.content

    @property
    def sides(self) -> list[File]:
        return [file for file in (self.old, self.new) if file]

    @property
    def lines(self) -> tuple[list[str], list[str]]:
        return (self.old and self.old.lines) or [], (self.new and self.new.lines) or []


@dataclass(frozen=True)
class Changes:
    old: int  # the versions' numbers
    new: int
    files: list[FileChange]
    unchanged: int  # files
    is_rough: bool  # matching took too long, so each file is shown as one block of changes


def between(viewer: Viewer, bot: Bot, old: int | None, new: int | None) -> Changes | None:
    """None unless the viewer may read both. By default: the newest, and the one before it."""
    sources = reading.sources_of(viewer, bot).select_related("version").order_by("version__number")
    later = (sources if new is None else sources.filter(version__number=new)).last()
    if later is None:
        return None
    if old is None:
        earlier = sources.filter(version__number__lt=later.version.number).last() or later
        return _changes(earlier, later)
    chosen = sources.filter(version__number=old).first()
    return _changes(chosen, later) if chosen else None


def _changes(old: Source, new: Source) -> Changes:
    paired = list(_paired(old.bundle, new.bundle))
    files = [each for each in paired if each.differs]
    comparable, room = [], MOST_BYTES
    for change in files:
        size = sum(file.size for file in change.sides)
        change.not_shown = _why_unreadable(change) or ("too_many_changes" if size > room else "")
        if not change.not_shown:
            comparable.append(change)
            room -= size
    all_edits, is_rough = _edits([change.lines for change in comparable])
    room = MOST_LINES
    for change, edits in zip(comparable, all_edits, strict=True):
        change.removed = sum(end - start for start, end, _, _ in edits)
        change.added = sum(end - start for _, _, start, end in edits)
        if change.removed + change.added > room:
            change.not_shown = "too_many_changes"
        elif not edits and change.status == "changed":
            change.not_shown = "line_ends"
        else:
            change.hunks = _hunks(*change.lines, edits)
            room -= change.removed + change.added
    unchanged = len(paired) - len(files)
    return Changes(old.version.number, new.version.number, files, unchanged, is_rough)


def _paired(old: Bundle, new: Bundle) -> Iterator[FileChange]:
    """Pairs files by path. The entry is paired even if renamed, as by the editor."""
    before, after = reading.files_of(old), reading.files_of(new)
    if old.entry not in after and new.entry not in before:
        before[new.entry] = before.pop(old.entry)
    for path in after | before:
        yield FileChange(before.get(path), after.get(path), path)


def _why_unreadable(change: FileChange) -> Why:
    return next((file.kind for file in change.sides if file.kind != "text"), "")


def _edits(pairs: Sequence[tuple[list[str], list[str]]]) -> tuple[list[list[Edit]], bool]:
    """Each pair's edits, and whether they are only rough."""
    # What they begin and end with needs no search.
    blocks = [_changed_block(old, new) for old, new in pairs]
    middles = tuple(
        (tuple(old[a:b]), tuple(new[c:d]))
        for (old, new), (a, b, c, d) in zip(pairs, blocks, strict=True)
    )
    whole = [[block] if any(middle) else [] for block, middle in zip(blocks, middles, strict=True)]
    if all(min(map(len, middle)) == 0 or max(map(len, middle)) == 1 for middle in middles):
        return whole, False
    if (found := _matched(middles)) is None:
        return whole, True
    return [
        [(a + skipped, b + skipped, c + skipped, d + skipped) for a, b, c, d in edits]
        for (skipped, *_), edits in zip(blocks, found, strict=True)
    ], False


@lru_cache(maxsize=8)  # or each visit to published source could take a process and its time
def _matched(pairs: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]) -> list[list[Edit]] | None:
    """Each pair's edits, or None if finding them passes the limits."""
    try:
        return list(limited_process.call(slow_work.edits, pairs, **reading.PROCESS_LIMITS))
    except SubprocessError:
        return None


def _changed_block(old: Sequence[str], new: Sequence[str]) -> Edit:
    """What is left of two lists of lines, or of two lines, without their common ends."""
    start = _common_length(old, new)
    end = _common_length(old[start:][::-1], new[start:][::-1])
    return start, len(old) - end, start, len(new) - end


def _common_length(old: Sequence[str], new: Sequence[str]) -> int:
    """How many lines or characters both begin with."""
    return sum(takewhile(bool, map(operator.eq, old, new)))


def _hunks(old: list[str], new: list[str], edits: Sequence[Edit]) -> list[list[Line]]:
    """The edits with their context. Those that are close together share a hunk."""
    hunks = list[list[Line]]()
    shown = -1  # where the last hunk ends, in the old lines
    for index, (a, b, c, d) in enumerate(edits):
        if a - CONTEXT > shown or not hunks:
            hunks.append([])
        following = edits[index + 1][0] if index + 1 < len(edits) else len(old)
        before = range(max(a - CONTEXT, shown, 0), a)
        after = range(b, shown := min(b + CONTEXT, following))
        hunks[-1] += [Line("same", n + 1, n + 1 + c - a, old[n]) for n in before]
        hunks[-1] += _replaced(old[a:b], new[c:d], a + 1, c + 1)
        hunks[-1] += [Line("same", n + 1, n + 1 + d - b, old[n]) for n in after]
    return hunks


def _replaced(old: list[str], new: list[str], first_old: int, first_new: int) -> list[Line]:
    """Where as many lines come as go, each is paired with its own, to mark what differs in it."""
    marks = [(0, 0, 0, 0)] * max(len(old), len(new))
    if len(old) == len(new):
        marks = [_changed_block(*pair) for pair in zip(old, new, strict=True)]
    return [
        *(Line("removed", first_old + n, None, text, marks[n][:2]) for n, text in enumerate(old)),
        *(Line("added", None, first_new + n, text, marks[n][2:]) for n, text in enumerate(new)),
    ]
