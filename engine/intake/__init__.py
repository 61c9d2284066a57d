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
from engine.intake.names import base_name, shown, stem
from engine.intake.sizes import check_unpacked_size, check_upload_size
from engine.intake.tarball import is_tar, read_tar
from engine.limits import UploadLimits

__all__ = ["check_upload_size", "decode_text", "read_path", "read_upload"]

DEFAULT_LIMITS = UploadLimits()


def read_upload(filename: str, content: bytes, limits: UploadLimits = DEFAULT_LIMITS) -> Bundle:
    """Reads one Python file, a zip or a tar. The content decides which it is, not the name."""
    check_upload_size(len(content), limits)
    name = base_name(filename) or "The upload"
    if read := read_zip if is_zip(content) else read_tar if is_tar(content) else None:
        return bundle_of_files(read(content, shown(name), limits), shown(name), stem(name))
    check_unpacked_size(len(content), name, limits)
    return bundle_of_one_file(content, name)


def read_path(path: Path, limits: UploadLimits = DEFAULT_LIMITS) -> Bundle:
    """Reads a Python file, an archive or a folder."""
    if is_folder(path):
        files, container = read_folder(path, limits), f"The folder {shown(str(path))}"
        return bundle_of_files(files, container, path.resolve().name)
    return read_upload(path.name, read_file(path, limits.upload_bytes + 1), limits)
