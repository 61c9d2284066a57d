"""The rules that the files of a zip and of a folder share."""

import stat
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from engine.errors import InputError
from engine.intake.names import check_distinct, shown, storable_path
from engine.intake.sizes import check_file_count, check_unpacked_size
from engine.limits import UploadLimits


@dataclass(frozen=True)
class Member:
    path: str
    mode: int
    stated_size: int
    read: Callable[[int], bytes]  # gives at most that many bytes


def read_members(members: Iterable[Member], limits: UploadLimits) -> dict[str, bytes]:
    """Checks every name and size before it reads anything."""
    accepted: list[tuple[str, Member]] = []
    total = 0
    for member in members:
        check_regular_file(member.mode, member.path)
        accepted.append((storable_path(member.path), member))
        total += member.stated_size
        check_file_count(len(accepted), limits)
        check_unpacked_size(total, member.path, limits)
    check_distinct(path for path, _ in accepted)
    return {path: _read_stated_size(member) for path, member in accepted}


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
