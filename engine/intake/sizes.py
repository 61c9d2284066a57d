"""The refusals for being too big."""

from engine.errors import InputError
from engine.intake.names import shown
from engine.limits import UploadLimits, size_text

# Clutter does not count as files, but looking through it still takes time.
MOST_ENTRIES = 50_000


def check_upload_size(size: int, limits: UploadLimits) -> None:
    if size > limits.upload_bytes:
        raise InputError(
            f"The file is over the upload limit of {size_text(limits.upload_bytes)}. "
            "Leave out what the bot does not need, or make its data smaller."
        )


def check_unpacked_size(total: int, last_path: str, limits: UploadLimits) -> None:
    if total > limits.unpacked_bytes:
        raise InputError(
            f"With {shown(last_path)}, the bot is over the limit of "
            f"{size_text(limits.unpacked_bytes)} unpacked. "
            "Leave out what it does not need, or make its data smaller."
        )


def check_file_count(count: int, limits: UploadLimits) -> None:
    if count > limits.files:
        raise InputError(
            f"The bot is over the limit of {limits.files} files. "
            "Leave out what it does not need, or merge its data files."
        )


def check_entry_count(count: int, limits: UploadLimits) -> None:
    if count > MOST_ENTRIES + limits.files:
        raise InputError(
            f"There are over {MOST_ENTRIES:,} files and folders to look through, and a bot may "
            f"have {limits.files} files. Put the bot in a folder of its own, and send that."
        )
