"""A bot's files, in the one form that is stored and played."""

import hashlib
from pathlib import Path

import msgspec

DEFAULT_ENTRY = "bot.py"


class Bundle(msgspec.Struct, frozen=True):
    """Paths are relative and use `/`. Every `.py` file is UTF-8 with `\\n` line ends."""

    entry: str  # the top-level file that defines `act`
    files: dict[str, bytes]

    @property
    def size(self) -> int:
        return sum(map(len, self.files.values()))

    @property
    def uses_numpy(self) -> bool:
        # Data files count too: a pickle can hold arrays that no source file mentions.
        return any(b"numpy" in content for content in self.files.values())

    @property
    def reads_time_left(self) -> bool:
        return any(b"time_left" in content for content in self.files.values())

    @property
    def digest(self) -> str:
        """The same for identical files, in any order. It is stored, so it may never change."""
        # The name of a lone file makes no difference to the bot.
        named = [self.entry, sorted(self.files.items())]
        listing = msgspec.msgpack.encode(named if len(self.files) > 1 else self.files[self.entry])
        return hashlib.sha256(listing).hexdigest()

    def write_to(self, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
