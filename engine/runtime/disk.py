"""The folders and files that a bot sees. They live in memory, and last for one game."""

import errno
import os
import posixpath
import stat
import time
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from itertools import chain
from typing import Any

from engine.bundle import FOLDER_MARKER

ROOT = os.path.abspath("/bot")

_UPLOAD_TIME = 1_000_000_000.0  # fixed, so that games repeat; a zip cannot store one before 1980
_HOME_AND_TEMPORARY = [
    os.environ[name] for name in ("HOME", "USERPROFILE", "TMPDIR", "TEMP") if name in os.environ
]


class File:
    """A file in memory. With a `sink` it is a device, which passes writes on and keeps nothing."""

    def __init__(self, content: bytes = b"", sink: Callable[[bytes], object] | None = None) -> None:
        self.content: bytes | bytearray = content
        self.sink, self.modified = sink, _UPLOAD_TIME

    def edit(self) -> bytearray:
        """The content, to be changed in place. An uploaded file is copied the first time."""
        if not isinstance(self.content, bytearray):
            self.content = bytearray(self.content)
        self.modified = time.time()
        return self.content

    def resize(self, size: int) -> None:
        content = self.edit()
        content[size:] = bytes(max(0, size - len(content)))


Folder = dict[str, Any]  # a File or a Folder, by name


def failure(code: int, path: Any = None) -> OSError:
    message = os.strerror(code)
    if code == errno.ENOENT:
        message = "No such file among the bot's own, and it can read no others"
    return OSError(code, message, os.fspath(path) if isinstance(path, os.PathLike) else path)


def status_of(node: File | Folder) -> os.stat_result:
    if isinstance(node, File):
        mode = (stat.S_IFCHR if node.sink else stat.S_IFREG) | 0o644
        size, when = len(node.content), node.modified
    else:
        mode, size, when = stat.S_IFDIR | 0o755, 0, _UPLOAD_TIME
    times = [int(when)] * 3 + [when] * 3 + [int(when * 1e9)] * 3
    return os.stat_result((mode, id(node), 0, 1, 0, 0, size, *times))


class Disk:
    """A file system in memory, with `files` under `root`. Most methods mirror those of `os`."""

    def __init__(
        self, files: Mapping[str, bytes], root: str, console: Callable[[bytes], object]
    ) -> None:
        self._files, self._root, self._working_folder = files, root, root
        self.console = File(sink=console)
        self.fallback_folder = ""  # for a relative path that leads nowhere from the root

    # Finding

    def locate(self, path: Any) -> tuple[Folder, str]:
        """The folder that holds `path` or would hold it, and its name there."""
        *parents, name = self._resolve(path)
        folder = self._top
        for parent in parents:
            if parent not in folder:
                raise failure(errno.ENOENT, path)
            folder = folder[parent]
            if isinstance(folder, File):
                raise failure(errno.ENOTDIR, path)
        return folder, name

    def find(self, path: Any) -> File | Folder:
        folder, name = self.locate(path)
        if name not in folder:
            raise failure(errno.ENOENT, path)
        node: File | Folder = folder[name]
        return node

    def folder(self, path: Any) -> Folder:
        if isinstance(node := self.find(path), File):
            raise failure(errno.ENOTDIR, path)
        return node

    def file(self, path: Any) -> File:
        if not isinstance(node := self.find(path), File):
            raise failure(errno.EISDIR, path)
        return node

    def get(self, path: Any) -> File | Folder | None:
        try:
            return self.find(path)
        except OSError:
            return None

    # Asking

    def exists(self, path: Any) -> bool:
        return self.get(path) is not None

    def isfile(self, path: Any) -> bool:
        return isinstance(node := self.get(path), File) and not node.sink

    def isdir(self, path: Any) -> bool:
        return isinstance(self.get(path), dict)

    def access(self, path: Any, mode: int, **_: object) -> bool:
        return self.exists(path)

    def abspath(self, path: Any, strict: object = False) -> Any:
        if strict is True:  # as `realpath`, which is the same where there are no links
            self.find(path)
        return _like(path, os.path.normpath(os.path.join(self._working_folder, os.fsdecode(path))))

    def getcwd(self) -> str:
        return self._working_folder

    def listdir(self, path: Any = None) -> list[str | bytes]:
        return [_like(path, name) for name in sorted(self.folder("." if path is None else path))]

    def scandir(self, path: Any = ".") -> "_Listing":
        folder = self.folder(path)
        return _Listing([_Entry(path, name, folder[name]) for name in sorted(folder)])

    def readlink(self, path: Any, **_: object) -> str:
        raise failure(errno.EINVAL if self.exists(path) else errno.ENOENT, path)

    # Changing

    def chdir(self, path: Any) -> None:
        self.folder(path)
        drive = os.path.splitdrive(self._root)[0]
        self._working_folder = drive + os.path.normpath("/".join(self._resolve(path)) or "/")

    def add(self, path: Any, node: File | Folder) -> None:
        folder, name = self.locate(path)
        if name in folder:
            raise failure(errno.EEXIST, path)
        folder[name] = node

    def mkdir(self, path: Any, mode: int = 0o777, **_: object) -> None:
        self.add(path, {})

    def link(self, src: Any, dst: Any, **_: object) -> None:
        self.add(dst, self.file(src))

    def remove(self, path: Any, **_: object) -> None:
        self.file(path)
        folder, name = self.locate(path)
        del folder[name]

    def rmdir(self, path: Any, **_: object) -> None:
        if self.folder(path):
            raise failure(errno.ENOTEMPTY, path)
        folder, name = self.locate(path)
        del folder[name]

    def rename(self, src: Any, dst: Any, **_: object) -> None:
        moved, replaced = self.find(src), self.get(dst)
        if moved is replaced:
            return
        (old_folder, old_name), (new_folder, new_name) = self.locate(src), self.locate(dst)
        if self._resolve(dst)[: len(source := self._resolve(src))] == source:
            raise failure(errno.EINVAL, src)  # a folder cannot go into itself
        if replaced is not None:
            (self.remove if isinstance(moved, File) else self.rmdir)(dst)
        new_folder[new_name] = old_folder.pop(old_name)

    def utime(self, path: Any, times: tuple[float, float] | None = None, **_: object) -> None:
        if isinstance(node := self.find(path), File):
            node.modified = times[1] if times else time.time()

    def chmod(self, path: Any, *_: object, **__: object) -> None:
        self.find(path)  # there is nobody to keep out

    # Paths

    @cached_property
    def _top(self) -> Folder:
        """The folder above all others. `/` is its one entry, named `""`."""
        null = File(sink=len)
        devices = {"null": null, "stdout": self.console, "stderr": self.console}
        top: Folder = {"": {"dev": devices, "tmp": {}}}
        for usual in _HOME_AND_TEMPORARY:
            _make_folders(top, self._split(usual))
        root = _make_folders(top, self._split(self._root))
        for path, content in self._files.items():
            *parents, name = path.split("/")
            folder = _make_folders(root, parents)
            if name != FOLDER_MARKER:
                folder[name] = File(content)
        return top

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each name that was uploaded, by its folded form."""
        return {_folded(name): name for path in self._files for name in path.split("/")}

    def _resolve(self, path: Any) -> list[str]:
        """The names that lead from the top to `path`."""
        text = os.fsdecode(path)
        if not text:
            raise failure(errno.ENOENT, path)
        names, missing = self._follow("/dev/null" if text == os.devnull else text)
        if self.fallback_folder and self._working_folder == self._root:
            inner, inner_missing = self._follow(os.path.join(self.fallback_folder, text))
            if inner_missing < missing:
                return inner
        return names

    def _split(self, path: str) -> list[str]:
        """The names in a path. A backslash separates too, since bots are written on Windows."""
        joined = os.path.join(self._working_folder, path.replace("\\", "/"))
        absolute = posixpath.normpath(os.path.splitdrive(joined)[1].replace("\\", "/"))
        return ["", *filter(None, absolute.split("/"))]

    def _follow(self, path: str) -> tuple[list[str], int]:
        """The names in a path, and how many of them are missing from the disk.

        It mends the case of uploaded names, which macOS and Windows let an author get wrong.
        """
        names, node = self._split(path), self._top
        for depth, name in enumerate(names):
            folder = node if isinstance(node, dict) else {}
            spelling = name if name in folder else self._spellings.get(_folded(name), name)
            if spelling not in folder:
                return names, len(names) - depth
            names[depth], node = spelling, folder[spelling]
        return names, 0


def _make_folders(folder: Folder, names: Iterable[str]) -> Folder:
    for name in names:
        if not isinstance(folder.get(name), dict):
            folder[name] = {}
        folder = folder[name]
    return folder


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _like(path: Any, text: str) -> Any:
    """`text` as bytes if `path` is bytes, which is how `os` answers."""
    return os.fsencode(text) if isinstance(path, bytes) else text


class _Entry:
    """Stands in for `os.DirEntry`."""

    def __init__(self, folder: Any, name: str, node: File | Folder) -> None:
        self.name, self._node = _like(folder, name), node
        self.path = os.path.join(folder, self.name)

    def __fspath__(self) -> Any:
        return self.path

    def is_file(self, **_: object) -> bool:
        return isinstance(self._node, File)

    def is_dir(self, **_: object) -> bool:
        return not self.is_file()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink

    def stat(self, **_: object) -> os.stat_result:
        return status_of(self._node)


class _Listing(chain[_Entry], AbstractContextManager["_Listing"]):
    """Stands in for what `os.scandir` returns, which `glob` and `os.walk` rest on."""

    def close(self, *_: object) -> None:
        pass

    __exit__ = close
