"""A bot's own files, served from memory, since a sealed process can open nothing."""

import builtins
import errno
import io
import os
import posixpath
import stat
from typing import IO, Any

from engine.runtime.listing import Listing

ROOT = "/bot"

_files: dict[str, bytes] = {}  # by absolute path; empty in the template
_working_folder = ROOT


def install() -> None:
    """Call before libraries are imported: some keep the `open` that they first saw."""
    for module, name, served in (
        (builtins, "open", _open),
        (io, "open", _open),
        (os, "stat", _stat),
        (os, "lstat", _stat),
        (os, "listdir", _listdir),
        (os, "scandir", _scandir),
        (os, "access", _access),
        (os, "chdir", _chdir),
        (os, "getcwd", lambda: _working_folder),
    ):
        setattr(module, name, _once_mounted(served, getattr(module, name)))


def mount(files: dict[str, bytes]) -> None:
    _files.update({f"{ROOT}/{name}": content for name, content in files.items()})


def unmount() -> None:
    _files.clear()


def _once_mounted(served: Any, real: Any) -> Any:
    return lambda *arguments, **keywords: (served if _files else real)(*arguments, **keywords)


def _absolute(path: Any) -> str:
    return posixpath.normpath(posixpath.join(_working_folder, os.fsdecode(path)))


def _missing(path: Any) -> OSError:
    message = "No such file among the bot's own, and it can read no others"
    return FileNotFoundError(errno.ENOENT, message, os.fsdecode(path))


def _open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    *_: object,
    **__: object,
) -> IO[Any]:
    if isinstance(file, int) or set(mode) & set("wax+"):
        raise PermissionError(errno.EACCES, "A bot can only read files, and only its own", file)
    if _absolute(file) not in _files:
        raise _missing(file)
    content = io.BytesIO(_files[_absolute(file)])
    content.name = os.fspath(file)
    return content if "b" in mode else io.TextIOWrapper(content, encoding, errors, newline)


def _listdir(path: Any = ".") -> list[str]:
    folder = _absolute(path) + "/"
    names = {name[len(folder) :].partition("/")[0] for name in _files if name.startswith(folder)}
    if not names:
        raise _missing(path)
    return sorted(names)


def _stat(path: Any, **_: object) -> os.stat_result:
    content = _files.get(_absolute(path))
    mode, size = (
        (stat.S_IFDIR, len(_listdir(path))) if content is None else (stat.S_IFREG, len(content))
    )
    return os.stat_result((mode | 0o555, 0, 0, 1, 0, 0, size, 0, 0, 0))


def _access(path: Any, mode: int, **_: object) -> bool:
    return posixpath.exists(path) and not mode & os.W_OK


def _chdir(path: Any) -> None:
    global _working_folder
    _listdir(path)  # refuses a folder that is not there
    _working_folder = _absolute(path)


class _Entry:
    def __init__(self, folder: str, name: str) -> None:
        self.name, self.path = name, posixpath.join(folder, name)

    def __fspath__(self) -> str:
        return self.path

    def is_file(self, **_: object) -> bool:
        return _absolute(self.path) in _files

    def is_dir(self, **_: object) -> bool:
        return not self.is_file()

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink

    def stat(self, **_: object) -> os.stat_result:
        return _stat(self.path)


def _scandir(path: Any = ".") -> Listing[_Entry]:
    return Listing([_Entry(os.fsdecode(path), name) for name in _listdir(path)])
