"""Turns what a person brings into a `Bundle`, for the web form, the API and the command line.

This runs on untrusted bytes, outside the sandbox. So it never parses or runs the code, never
writes to disk, bounds its time and memory, and fails only with `InputError`.
"""

from pathlib import Path

from engine.bundle import Bundle
from engine.intake.archive import is_zip, read_zip
from engine.intake.disk import is_folder, read_file, read_folder
from engine.intake.encoding import decode_text
from engine.intake.layout import bundle_of_files, bundle_of_one_file
from engine.intake.names import base_name, shown
from engine.intake.sizes import check_unpacked_size, check_upload_size
from engine.limits import UploadLimits

__all__ = ["check_upload_size", "decode_text", "read_path", "read_upload"]

DEFAULT_LIMITS = UploadLimits()


def read_upload(filename: str, content: bytes, limits: UploadLimits = DEFAULT_LIMITS) -> Bundle:
    """Reads one Python file or a zip. The content decides which it is, not the name."""
    check_upload_size(len(content), limits)
    name = base_name(filename) or "The upload"
    if is_zip(content):
        return bundle_of_files(read_zip(content, shown(name), limits), shown(name))
    check_unpacked_size(len(content), name, limits)
    return bundle_of_one_file(content, name)


def read_path(path: Path, limits: UploadLimits = DEFAULT_LIMITS) -> Bundle:
    """Reads a Python file, a zip or a folder."""
    if is_folder(path):
        return bundle_of_files(read_folder(path, limits), f"The folder {shown(str(path))}")
    return read_upload(path.name, read_file(path, limits.upload_bytes + 1), limits)
