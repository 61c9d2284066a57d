"""Small bots and zips for the tests to build on."""

import io
import struct
import tarfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from engine.errors import InputError
from engine.intake import DEFAULT_LIMITS, read_upload
from engine.limits import UploadLimits

CODE = "def act(view):\n    return view.legal[0]\n"
BOT = CODE.encode()
HELPER = b"WEIGHT = 3\n"

# Where each field lies in an entry of a zip's directory, and its layout.
ENTRY_FIELDS = {
    "flags": (8, "<H"),
    "method": (10, "<H"),
    "packed_size": (20, "<I"),
    "size": (24, "<I"),
}

Files = Mapping[str, bytes] | Iterable[tuple[str | ZipInfo, bytes]]


def zipped(files: Files, method: int = ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive, warnings.catch_warnings(action="ignore"):
        for name, content in files.items() if isinstance(files, Mapping) else files:
            info = name
            if not isinstance(info, ZipInfo):
                info = ZipInfo()
                info.filename = name  # set directly, so that Windows keeps the backslashes
            archive.writestr(info, content, method)
    return buffer.getvalue()


def tarred(files: Mapping[str | tarfile.TarInfo, bytes], mode: str = "w:gz", **options) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode, **options) as archive:
        for name, content in files.items():
            info = tarfile.TarInfo(name) if isinstance(name, str) else name
            info.size = len(content)
            if info.name.endswith("/"):
                info.type = tarfile.DIRTYPE
            archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


def with_field(content: bytes, field: str, value: int) -> bytes:
    """The zip, with a false value in its first entry."""
    offset, layout = ENTRY_FIELDS[field]
    changed = bytearray(content)
    struct.pack_into(layout, changed, content.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def write_folder(root: Path, files: Mapping[str, bytes]) -> Path:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).mkdir() if name.endswith("/") else (root / name).write_bytes(content)
    return root


def source_of(content: bytes) -> str:
    return read_upload("bot.py", content).files["bot.py"].decode()


def refusal(content: bytes, name: str = "bot.zip", limits: UploadLimits = DEFAULT_LIMITS) -> str:
    with pytest.raises(InputError) as caught:
        read_upload(name, content, limits)
    return str(caught.value)
