"""Takes in a request's body before a thread is given to it, in bounded memory and disk."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.urls import Resolver404, resolve

from arena.services.common.refusals import RefusalError
from arena.services.contests.rosters.reading.spreadsheets import MOST_BYTES as MOST_ROSTER_BYTES
from engine.limits import KB, MB, size_text

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

# A browser shows no answer until it has sent everything, so a large file is read to its end,
# and dropped, to get the refusal through. Beyond this it is not worth the wait.
_MOST_DRAINED = 200 * MB
_IN_MEMORY_BYTES = 64 * KB
_ON_DISK_BYTES = 512 * MB  # for all the bodies that one process holds
_STALL_SECONDS = 120

_ROSTER_ROUTES = (
    "contest-manage",
    "contest-roster",
    "contest-roster-preview",
    "course-students",
    "course-roster",
    "course-roster-preview",
)

_on_disk: dict["Body", int] = {}  # oldest first


def largest_file(path: str = "") -> int:
    """The size in bytes above which the form at that address takes no file."""
    with suppress(Resolver404):
        if resolve(path).url_name in _ROSTER_ROUTES:
            return MOST_ROSTER_BYTES
    return int(settings.ARENA_LIMITS.upload.upload_bytes)


def announced_size(environ: Mapping[str, Any]) -> int:
    """The size of a request's body. Raises `RefusalError` if it is not worth reading."""
    if "chunked" in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
        raise RefusalError("Send the request with a Content-Length.", status=411)
    length = str(environ.get("CONTENT_LENGTH", ""))
    size = int(length[:20]) if length.isdecimal() else 0
    if environ.get("CONTENT_TYPE", "").partition(";")[0].strip().lower() == "multipart/form-data":
        what, limit = "upload", settings.ARENA_LIMITS.upload.upload_bytes
        most = limit + _MOST_DRAINED
    else:
        what, limit = "request", settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        most = limit
    if size > most:
        raise RefusalError(f"The {what} is too large. The limit is {size_text(limit)}.", status=413)
    return size


class Body:
    """A body on its way in. Make one with `new_body`."""

    def __init__(self, file: IO[bytes], path: str) -> None:
        self.file, self._path = file, path
        self._patience: asyncio.Timeout | None = None  # set while it arrives
        self._is_dropped = False

    async def read(self, size: int, receive: Receive) -> bool:
        """Fills the file, and says whether the client sent all `size` bytes."""
        try:
            async with asyncio.timeout(None) as self._patience:
                await self._fill(size, receive, self._patience)
        except TimeoutError:
            if not self._is_dropped:
                raise RefusalError("The request stopped arriving.", status=408) from None
        except OSError:
            raise _no_room() from None
        finally:
            self._patience = None
        if self._is_dropped:
            raise _no_room()
        is_whole = self.file.tell() == size
        self.file.seek(0)
        return is_whole

    async def _fill(self, size: int, receive: Receive, patience: asyncio.Timeout) -> None:
        unwanted, more = _unwanted(size, self._path), size > 0
        while more and not self._is_dropped:
            patience.reschedule(asyncio.get_running_loop().time() + _STALL_SECONDS)
            message = await receive()
            chunk, more = message.get("body", b""), message.get("more_body", False)
            start = self.file.tell()
            if start in unwanted and start + len(chunk) in unwanted:
                self.file.seek(start + len(chunk))  # a hole, which takes no space and reads as 0
                continue
            if start + len(chunk) > _IN_MEMORY_BYTES:
                self._claim_disk(len(chunk))
            self.file.write(chunk)

    def _claim_disk(self, size: int) -> None:
        """Makes room by dropping the oldest unfinished bodies, so slow ones shut out no other."""
        _on_disk[self] = _on_disk.get(self, 0) + size
        while sum(_on_disk.values()) > max(_ON_DISK_BYTES, 8 * largest_file()):
            oldest = next(body for body in _on_disk if body._patience)
            del _on_disk[oldest]
            if oldest is self:
                raise OSError
            oldest._is_dropped = True
            if oldest._patience and not oldest._patience.expired():
                oldest._patience.reschedule(0)


@contextmanager
def new_body(path: str) -> Iterator[Body]:
    body = Body(SpooledTemporaryFile(_IN_MEMORY_BYTES), path)  # noqa: SIM115
    try:
        yield body
    finally:
        _on_disk.pop(body, None)
        with suppress(OSError):  # on a full disk, from what it had yet to write
            body.file.close()


def _unwanted(size: int, path: str) -> range:
    """The middle of an oversize upload, whose ends hold the form's other fields.

    It is so long that whichever file or field it falls in is refused for its size.
    """
    fields = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    middle = range(fields, size - fields)
    # The pieces that straddle its two ends are kept, and each is far below 1 MB.
    return middle if middle and len(middle) > max(largest_file(path), fields) + 2 * MB else range(0)


def _no_room() -> RefusalError:
    problem = "The server has no room for more uploads just now. Send it again in a moment."
    return RefusalError(problem, status=503)
