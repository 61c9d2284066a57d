"""The rules that the files of an archive and of a folder share."""

import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from engine.bundle import FOLDER_MARKER
from engine.errors import InputError
from engine.intake.clutter import environment_marked_by, is_clutter
from engine.intake.names import check_distinct, folders_of, shown, storable_path
from engine.intake.sizes import check_file_count, check_unpacked_size
from engine.limits import UploadLimits


@dataclass(frozen=True)
class Member:
    path: str
    mode: int
    stated_size: int
    read: Callable[[int], bytes]  # gives at most that many bytes


def without_clutter(members: Sequence[Member]) -> Iterator[Member]:
    """An archive's members, less what tools left there. A folder of nothing else is kept, empty."""
    environments = {environment_marked_by(member.path) for member in members}
    for member in members:
        if not member.path or not environments.isdisjoint(folders_of(f"{member.path}/")):
            continue
        folder = member.path.rpartition("/")[0]
        if not is_clutter(member.path):
            yield member
        elif folder and not is_clutter(folder):
            yield Member(folder, stat.S_IFDIR, 0, bytes)


def read_members(members: Iterable[Member], limits: UploadLimits) -> dict[str, bytes]:
    """Checks every name and size before it reads anything."""
    accepted: list[tuple[str, Member]] = []
    folders: set[str] = set()
    total = 0
    for member in members:
        if stat.S_ISDIR(member.mode):
            folders.add(member.path)
            continue
        check_regular_file(member.mode, member.path)
        accepted.append((storable_path(member.path), member))
        total += member.stated_size
        check_file_count(len(accepted), limits)
        check_unpacked_size(total, member.path, limits)
    check_distinct(path for path, _ in accepted)
    files = {path: _read_stated_size(member) for path, member in accepted}
    return files | dict.fromkeys(_markers(sorted(folders)[: limits.files], list(files)), b"")


def _markers(folders: list[str], files: list[str]) -> Iterator[str]:
    """One for each empty folder, such as `logs`, in which the bot may expect to write."""
    filled = {above.lower() for path in (*files, *folders) for above in folders_of(path)}
    names = {f"{path.lower()}/" for path in files}
    for folder in folders:
        with suppress(InputError):  # it holds nothing, so it is no reason to refuse the bot
            marker = storable_path(f"{folder}/{FOLDER_MARKER}")
            chain = list(folders_of(marker.lower()))
            if chain[-1] not in filled and names.isdisjoint(chain):
                filled.add(chain[-1])
                yield marker


def check_regular_file(mode: int, path: str) -> None:
    if stat.S_ISLNK(mode):
        raise InputError(f"{shown(path)} is a link. Put a copy of the real file in its place.")
    if not stat.S_ISREG(mode):
        raise InputError(
            f"{shown(path)} is a pipe, socket or device, not an ordinary file. "
            "Save what it holds as a file, or leave it out."
        )


def _read_stated_size(member: Member) -> bytes:
    content = member.read(member.stated_size + 1)
    if len(content) != member.stated_size:
        raise InputError(
            f"{shown(member.path)} is damaged, or still being written: it is not the size that "
            "it claims to be. Save or zip it again."
        )
    return content
