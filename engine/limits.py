"""The limits that bots meet, on the server and on an author's own machine alike."""

from dataclasses import dataclass

from engine.errors import InputError

KB = 1024
MB = 1024 * KB

LEAST_CPU_SECONDS = 0.1
MOST_CPU_SECONDS = 60.0


@dataclass(frozen=True)
class PlayLimits:
    cpu_seconds: float = 2.0  # per bot per game, loading included
    memory_bytes: int = 512 * MB
    console_bytes: int = 64 * KB  # per bot per match


@dataclass(frozen=True)
class UploadLimits:
    upload_bytes: int = 5 * MB
    unpacked_bytes: int = 20 * MB
    files: int = 200


def size_text(size: int) -> str:
    """A limit as people say it, such as `5 MB`."""
    return f"{size / MB:.4g} MB" if size >= MB else f"{size / KB:.4g} KB"


def check_cpu_seconds(seconds: float) -> None:
    if not LEAST_CPU_SECONDS <= seconds <= MOST_CPU_SECONDS:
        raise InputError(
            f"The time limit must be from {LEAST_CPU_SECONDS:g} to {MOST_CPU_SECONDS:g} seconds, "
            f"not {seconds:g}."
        )
