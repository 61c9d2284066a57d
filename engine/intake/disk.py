"""Reads a file or a folder from disk."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path

from engine.errors import InputError
from engine.intake.clutter import ENVIRONMENT_MARKERS, is_clutter
from engine.intake.members import Member, check_regular_file, read_members
from engine.intake.names import relative_path, shown
from engine.intake.sizes import check_entry_count
from engine.limits import UploadLimits


def is_folder(path: Path) -> bool:
    with _explaining_failure(path):
        return stat.S_ISDIR(path.stat().st_mode)


def read_file(path: Path, most_bytes: int) -> bytes:
    with _explaining_failure(path):
        # Checked first, because merely opening a pipe waits for a writer.
        check_regular_file(path.stat().st_mode, str(path))
        with path.open("rb") as file:
            return file.read(most_bytes)


def read_folder(root: Path, limits: UploadLimits) -> dict[str, bytes]:
    return read_members(_members(root, limits), limits)


def _members(root: Path, limits: UploadLimits) -> Iterator[Member]:
    entries_seen = count(1)
    folders = [root]
    while folders:
        folder = folders.pop()
        if any(os.path.isfile(folder / marker) for marker in ENVIRONMENT_MARKERS):
            continue
        if folder != root:
            yield Member(_as_utf8(folder.relative_to(root)), stat.S_IFDIR, 0, bytes)
        with _explaining_failure(folder), os.scandir(folder) as entries:
            for entry in entries:
                check_entry_count(next(entries_seen), limits)
                if is_clutter(entry.name):
                    continue
                path, status = folder / entry.name, entry.stat(follow_symlinks=False)
                if stat.S_ISDIR(status.st_mode):
                    folders.append(path)
                else:
                    name = relative_path(_as_utf8(path.relative_to(root)))
                    yield Member(name, status.st_mode, status.st_size, partial(read_file, path))


def _as_utf8(path: Path) -> str:
    """Names are UTF-8 on disk even under LANG=C, where Python may read them as ASCII."""
    return os.fsencode(path.as_posix()).decode("utf-8", "surrogateescape")


@contextmanager
def _explaining_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (FileNotFoundError, NotADirectoryError, ValueError):  # ValueError: an impossible name
        raise InputError(
            f"There is no file or folder {shown(str(path))}. Check the path."
        ) from None
    except OSError as error:
        raise InputError(
            f"{shown(str(path))} cannot be read: {error.strerror}. "
            "Check the path and its permissions."
        ) from None
