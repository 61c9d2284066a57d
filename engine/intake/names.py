"""File names: which are safe to keep, and how to show any of them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from engine.errors import InputError

MOST_PATH_BYTES = 240  # under the 255 that file systems allow for one name
MOST_SHOWN_CHARACTERS = 120
MOST_NAMES_LISTED = 5

# Control characters, line separators, direction overrides and lone surrogates.
UNSAFE_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
ABSOLUTE_PATH = re.compile(r"/|[A-Za-z]:")


def shown(text: str) -> str:
    """Any name or snippet, made fit for a message."""
    if len(text) > MOST_SHOWN_CHARACTERS:
        half = MOST_SHOWN_CHARACTERS // 2
        text = f"{text[:half]}...{text[-half:]}"
    return UNSAFE_CHARACTER.sub("?", text)


def listed(paths: Iterable[str]) -> str:
    names = [shown(path) for path in paths]
    more = len(names) - MOST_NAMES_LISTED
    return ", ".join(names[:MOST_NAMES_LISTED]) + (f" and {more} more" if more > 0 else "")


def stem(name: str) -> str:
    """A file's name without its ending, of which `.tar.gz` is one."""
    return re.sub(r"(?i)(?<=.)(\.tar\.gz|\.[^.]+)\Z", "", name)


def base_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def is_python(path: str) -> bool:
    return path.lower().endswith(".py")


def folders_of(path: str) -> Iterator[str]:
    """Every folder above a path, outermost first: `""`, `"a/"` and `"a/b/"` for `a/b/c`."""
    yield ""
    for slash in re.finditer("/", path[:MOST_PATH_BYTES]):
        yield path[: slash.end()]


def relative_path(name: str) -> str:
    """One spelling for a path, whichever system wrote it. It cannot leave the bot's folder."""
    path = name.replace("\\", "/")
    parts = [part for part in path.split("/") if part not in ("", ".")]
    if ABSOLUTE_PATH.match(path) or ".." in parts:
        raise InputError(
            f"The path {shown(name)} points outside the bot's folder. "
            "Zip the folder again, without absolute paths or `..`."
        )
    return "/".join(parts)


def storable_path(path: str) -> str:
    # On Windows, a colon names a drive or a hidden stream.
    if UNSAFE_CHARACTER.search(path) or ":" in path:
        raise InputError(
            f"The name {shown(path)} has a colon, a control character or an unreadable "
            "character in it. Rename the file."
        )
    # macOS stores é as e and an accent, but code that opens the file has it as one character.
    # The cut spares the work on a path that is too long in any form.
    path = unicodedata.normalize("NFC", path[: 4 * MOST_PATH_BYTES])
    if len(path.encode()) > MOST_PATH_BYTES:
        raise InputError(
            f"The path {shown(path)} is over the limit of {MOST_PATH_BYTES} bytes. Shorten it."
        )
    return path


def check_distinct(paths: Iterable[str]) -> None:
    """Ignores case, as macOS and Windows do, so that a bot is the same everywhere."""
    files: set[str] = set()
    folders: set[str] = set()
    for path in paths:
        key = f"{path.lower()}/"
        parents = set(folders_of(path.lower()))
        if key in files or key in folders or parents & files:
            raise InputError(
                f"The name {shown(path)} clashes with another file or folder (upper and lower "
                "case count as the same). Remove or rename one of the two."
            )
        files.add(key)
        folders |= parents
