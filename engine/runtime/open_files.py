"""The files that a bot has open on its disk, as file objects and as descriptors."""

import errno
import io
import os
from itertools import count
from typing import IO, Any

from engine.runtime.disk import Disk, File, Folder, failure, status_of

_FIRST_DESCRIPTOR = 1 << 24  # past any real one, so that C code cannot mistake it for such
_CONSOLE_DESCRIPTORS = (1, 2)
_FLAGS = {
    "r": 0,
    "w": os.O_CREAT | os.O_TRUNC,
    "a": os.O_CREAT | os.O_APPEND,
    "x": os.O_CREAT | os.O_EXCL,
}


class _Descriptor:
    """A place in a file, and the right to read or write there."""

    def __init__(self, node: File | Folder, flags: int) -> None:
        self.node, self.position = node, 0
        self._reads = not flags & os.O_WRONLY
        self._writes = bool(flags & (os.O_WRONLY | os.O_RDWR))
        self._appends = bool(flags & os.O_APPEND)

    def read(self, size: int | None) -> bytes:
        end = None if size is None else self.position + size
        piece = self._file(self._reads).content[self.position : end]
        self.position += len(piece)
        return bytes(piece)

    def read_into(self, room: memoryview) -> int:
        with memoryview(self._file(self._reads).content) as content:
            size = max(0, min(len(room), len(content) - self.position))
            room[:size] = content[self.position : self.position + size]
        self.position += size
        return size

    def write(self, data: Any) -> int:
        file, piece = self._file(self._writes), memoryview(data).tobytes()
        if file.sink:
            file.sink(piece)
            return len(piece)
        if self._appends:
            self.position = len(file.content)
        if self.position > len(file.content):
            file.resize(self.position)
        file.edit()[self.position : self.position + len(piece)] = piece
        self.position += len(piece)
        return len(piece)

    def seek(self, offset: int, whence: int) -> int:
        position = offset + (0, self.position, len(self._file(True).content))[whence]
        if position < 0:
            raise failure(errno.EINVAL)
        self.position = position
        return position

    def truncate(self, size: int) -> None:
        self._file(self._writes).resize(size)

    def _file(self, allowed: bool) -> File:
        if not isinstance(self.node, File):
            raise failure(errno.EISDIR)
        if not allowed:
            raise failure(errno.EBADF)
        return self.node


class OpenFiles:
    """A bot's open files. Methods mirror `os`, but give NotImplemented for a real descriptor."""

    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._numbers = count(_FIRST_DESCRIPTOR)
        self._open: dict[int, _Descriptor] = {}

    def file_object(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
        newline: str | None = None,
        closefd: bool = True,
        opener: Any = None,
    ) -> IO[Any]:
        """Stands in for the built-in `open`."""
        raw = self.raw_file(file, mode, closefd, opener)
        binary: Any = raw
        if buffering != 0:
            one_way = io.BufferedReader if "r" in mode else io.BufferedWriter
            binary = (io.BufferedRandom if "+" in mode else one_way)(raw)
        if "b" in mode:
            return binary  # type: ignore[no-any-return]
        encoding = "utf-8" if encoding in (None, "locale") else encoding
        newline_as_on_linux = newline if newline is not None or raw.readable() else "\n"
        text = io.TextIOWrapper(binary, encoding, errors, newline_as_on_linux, buffering == 1)
        text.mode = mode  # type: ignore[misc]
        return text

    def raw_file(
        self, file: Any, mode: str = "r", closefd: bool = True, opener: Any = None
    ) -> "_RawFile":
        """Stands in for `io.FileIO`."""
        kind = mode.strip("bt+")
        if kind not in _FLAGS:
            raise ValueError(f"invalid mode: {mode!r}")
        access = os.O_RDWR if "+" in mode else os.O_RDONLY if kind == "r" else os.O_WRONLY
        if isinstance(file, int):
            number = file
        else:
            file = os.fspath(file)
            number = (opener or self.open)(file, _FLAGS[kind] | access)
        descriptor = self._find(number)
        if descriptor is None:
            raise failure(errno.EBADF)
        if not isinstance(descriptor.node, File):
            raise failure(errno.EISDIR, file)
        if kind == "a":
            descriptor.seek(0, os.SEEK_END)
        owned = self._open if closefd else {}
        return _RawFile(descriptor, number, file, f"{kind}b{'+' * ('+' in mode)}", owned)

    def open(self, path: Any, flags: int, mode: int = 0o777, **_: object) -> int:
        if flags & os.O_CREAT and (flags & os.O_EXCL or not self._disk.exists(path)):
            self._disk.add(path, File())
            self._disk.utime(path)
        writes = flags & (os.O_WRONLY | os.O_RDWR)
        node = self._disk.file(path) if writes else self._disk.find(path)
        if flags & os.O_TRUNC and isinstance(node, File):
            node.content = b""
            node.edit()
        self._open[number := next(self._numbers)] = _Descriptor(node, flags)
        return number

    def close(self, fd: int) -> Any:
        return None if self._open.pop(fd, None) else NotImplemented

    def read(self, fd: int, length: int) -> Any:
        return own.read(length) if (own := self._open.get(fd)) else NotImplemented

    def write(self, fd: int, data: Any) -> Any:
        return own.write(data) if (own := self._find(fd)) else NotImplemented

    def lseek(self, fd: int, position: int, whence: int) -> Any:
        return own.seek(position, whence) if (own := self._find(fd)) else NotImplemented

    def fsync(self, fd: Any) -> Any:
        return None if self._find(fd if isinstance(fd, int) else fd.fileno()) else NotImplemented

    def stat(self, path: Any, **_: object) -> Any:
        if not isinstance(path, int):
            return status_of(self._disk.find(path))
        return status_of(own.node) if (own := self._find(path)) else NotImplemented

    def truncate(self, path: Any, length: int) -> Any:
        if not isinstance(path, int):
            return self._disk.file(path).resize(length)
        return own.truncate(length) if (own := self._find(path)) else NotImplemented

    def content(self, fd: int) -> File | None:
        node = own.node if (own := self._open.get(fd)) else None
        return node if isinstance(node, File) else None

    def _find(self, number: int) -> _Descriptor | None:
        if number in _CONSOLE_DESCRIPTORS:
            return _Descriptor(self._disk.console, os.O_WRONLY)
        return self._open.get(number)


class _RawFile(io.RawIOBase):
    """An unbuffered file on the bot's disk. Python's own buffers and text layer go on top."""

    def __init__(
        self, descriptor: _Descriptor, number: int, name: Any, mode: str, owned: dict[int, Any]
    ) -> None:
        self._descriptor, self._number, self._owned = descriptor, number, owned
        self.name, self.mode = name, mode

    def fileno(self) -> int:
        return self._number

    def readable(self) -> bool:
        return self.mode == "rb" or "+" in self.mode

    def writable(self) -> bool:
        return self.mode != "rb"

    def seekable(self) -> bool:
        return not getattr(self._descriptor.node, "sink", None)

    def readinto(self, buffer: Any, /) -> int:
        return self._descriptor.read_into(memoryview(buffer).cast("B"))

    def readall(self) -> bytes:
        return self._descriptor.read(None)

    def write(self, data: Any, /) -> int:
        return self._descriptor.write(data)

    def seek(self, offset: int, whence: int = os.SEEK_SET, /) -> int:
        return self._descriptor.seek(offset, whence)

    def truncate(self, size: int | None = None, /) -> int:
        size = self._descriptor.position if size is None else size
        self._descriptor.truncate(size)
        return size

    def close(self) -> None:
        self._owned.pop(self._number, None)
        super().close()
