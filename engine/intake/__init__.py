"""Turns what a person brings into a `Bundle`."""

from pathlib import Path

from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.errors import InputError
from engine.limits import UploadLimits, size_text

DEFAULT_LIMITS = UploadLimits()


def check_upload_size(size: int, limits: UploadLimits) -> None:
    if size > limits.upload_bytes:
        raise InputError(f"The upload is over the limit of {size_text(limits.upload_bytes)}.")


def decode_text(content: bytes, name: str) -> str:
    try:
        return content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeError:
        raise InputError(f"{name} is not UTF-8. Save it as UTF-8.") from None


def read_upload(filename: str, content: bytes, limits: UploadLimits = DEFAULT_LIMITS) -> Bundle:
    check_upload_size(len(content), limits)
    return Bundle(DEFAULT_ENTRY, {DEFAULT_ENTRY: decode_text(content, filename).encode()})


def read_path(path: Path, limits: UploadLimits = DEFAULT_LIMITS) -> Bundle:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Check the path.")
    with path.open("rb") as file:
        return read_upload(path.name, file.read(limits.upload_bytes + 1), limits)
