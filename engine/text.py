"""Reading the text that people bring, and making it safe to store and to show."""

import re
from collections.abc import Iterable

from engine.errors import InputError

# What editors and spreadsheets save in, and then what coding lines often name. With rarer ones
# on offer, a short text is more often misread.
_ENCODINGS = """
    ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1250 cp1251 cp1252
    cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp874 cp932 cp949 big5 gb18030 mac-roman cp850
    latin-1 iso8859-2 iso8859-15 koi8-r shift_jis euc-jp euc-kr
""".split()

# Controls that a terminal obeys or PostgreSQL refuses, marks that reorder text, lone surrogates.
_UNSAFE_CHARACTERS = "\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE = re.compile(f"[{_UNSAFE_CHARACTERS}]")
UNFIT_FOR_A_NAME = re.compile(f"[{_UNSAFE_CHARACTERS}\t\n\u2028\u2029]")


def encoding_of(data: bytes, also: Iterable[str] = ()) -> str | None:
    """The encoding that the bytes are most likely in, or None if they are not text."""
    import chardet  # here, as it would slow the start of every command

    return chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=[*_ENCODINGS, *also],
        no_match_encoding=None,
    )["encoding"]


def decode(data: bytes, name: str = "The file") -> str:
    """A file's text, with `\\n` line ends and no byte order mark. A refusal calls it `name`."""
    encoding = encoding_of(data)
    if encoding is None or "\0" in (text := data.decode(encoding, "replace")):
        raise InputError(f"{name} is binary data or damaged text. Save it as plain UTF-8 text.")
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")


def printable(text: str) -> str:
    """The text with every unsafe character spelled out, as in `\\x1b`. Lines and tabs stay."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def shown(name: str) -> str:
    """A name or a snippet, made fit for a message: short, and with `?` for what is unsafe."""
    return UNFIT_FOR_A_NAME.sub("?", name if len(name) <= 120 else f"{name[:60]}...{name[-60:]}")


def base_name(path: str) -> str:
    """The last part of a path, whichever system wrote it."""
    return path.replace("\\", "/").rpartition("/")[2]


def stem(name: str) -> str:
    """A file's name without its ending, of which `.tar.gz` is one."""
    return re.sub(r"(?i)(?<=.)(\.tar\.gz|\.[^.]+)\Z", "", name)
