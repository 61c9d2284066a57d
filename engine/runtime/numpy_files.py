"""Stand-ins for the ways in which numpy looks for a file other than by Python's `open`."""

import ctypes
import gc
import mmap
import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from types import SimpleNamespace
from typing import Any

import numpy

from engine.runtime import library_patches


@cache
def install() -> None:
    library_patches.replace(numpy, "fromfile", lambda bot: _fromfile)
    library_patches.replace(mmap, "mmap", _mapper)  # for `numpy.memmap` and `mmap_mode`
    # `loadtxt` would take a missing file for a web address, and load the modules for fetching one.
    library_patches.replace(numpy.lib.npyio.DataSource, "exists", lambda bot: _exists)
    # A C type refuses new attributes, so this one goes straight into its dictionary.
    method = SimpleNamespace(tofile=numpy.ndarray.tofile)
    library_patches.replace(method, "tofile", lambda bot: _tofile)
    gc.get_referents(vars(numpy.ndarray))[0]["tofile"] = method.tofile
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(numpy.ndarray))


def _exists(source: object, path: str) -> bool:
    return os.path.exists(path)


def _opened(file: Any, mode: str) -> AbstractContextManager[Any]:
    if isinstance(file, str | bytes | os.PathLike):
        return open(file, mode)
    file.flush()
    return nullcontext(getattr(file, "buffer", file))


def _fromfile(
    file: Any, dtype: Any = float, count: int = -1, sep: str = "", offset: int = 0
) -> Any:
    with _opened(file, "rb") as source:
        if sep:
            return numpy.fromstring(source.read(), dtype, count, sep=sep)
        start, size = source.seek(offset, os.SEEK_CUR), numpy.dtype(dtype).itemsize
        available = max(0, source.seek(0, os.SEEK_END) - start) // size
        source.seek(start)
        array = numpy.empty(available if count < 0 else min(count, available), dtype)
        source.readinto(array.reshape(-1).view(numpy.uint8))
        return array


def _tofile(array: Any, file: Any, sep: str = "", format: str = "%s") -> None:
    with _opened(file, "wb") as target:
        if sep:
            target.write(sep.join((format or "%s") % item for item in array.flat).encode())
        else:
            target.write(array.tobytes())
        target.flush()


def _mapper(bot: library_patches.Caller) -> Callable[..., Any]:
    def map_file(fileno: int, length: int, access: int = 0, offset: int = 0) -> Any:
        file = bot.files.content(fileno)
        if file is None:
            return NotImplemented
        content = file.edit() if access == mmap.ACCESS_WRITE else file.content
        view = memoryview(content)[offset : offset + length if length else None]
        if access == mmap.ACCESS_COPY:
            return bytearray(view)
        return view if access == mmap.ACCESS_WRITE else view.toreadonly()

    return map_file
