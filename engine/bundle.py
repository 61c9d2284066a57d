"""A bot's files, in the one form that is stored and played."""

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

    def write_to(self, folder: Path) -> None:
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
