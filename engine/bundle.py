"""A bot's files, in the one form that is stored and played."""

import hashlib
from pathlib import Path

import msgspec

DEFAULT_ENTRY = "bot.py"
FOLDER_MARKER = ".keep"  # an empty file that stands for an empty folder

_DECOMPRESSORS = (b"base64", b"binascii", b"bz2", b"codecs", b"gzip", b"lzma", b"zipfile", b"zlib")


class Bundle(msgspec.Struct, frozen=True, weakref=True):
    """A bot's files by relative path, with `/`. Every `.py` file is UTF-8 with `\\n` line ends."""

    entry: str  # the file that has `act`. One in a folder is a module of a package
    files: dict[str, bytes]

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values()))

    @property
    def sources(self) -> list[bytes]:
        return [content for path, content in self.files.items() if path.endswith(".py")]

    @property
    def uses_numpy(self) -> bool:
        """Whether the bot may need numpy. A compressed pickle can hold arrays and not show it."""
        if any(b"numpy" in content for content in self.files.values()):
            return True
        code = b"".join(self.sources)
        return b"pickle" in code and any(name in code for name in _DECOMPRESSORS)

    @property
    def reads_time_left(self) -> bool:
        return any(b"time_left" in content for content in self.files.values())

    @property
    def digest(self) -> str:
        """A hash of the files, in any order. It is stored, so it may never change."""
        # The name of a lone file makes no difference to the bot.
        named = [self.entry, sorted(self.files.items())]
        listing = msgspec.msgpack.encode(named if len(self.files) > 1 else self.files[self.entry])
        return hashlib.sha256(listing).hexdigest()

    def write_to(self, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
