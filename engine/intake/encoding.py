"""Turns bytes into text, whichever way an editor saved them."""

import codecs
import re

from engine.errors import InputError
from engine.intake.codepages import NON_ASCII, plausible_code_pages, read_as
from engine.intake.effort import Effort
from engine.intake.names import is_python, shown
from engine.intake.segments import without_comments

BYTE_ORDER_MARK = "\ufeff"
WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
HEAD_SIZE = 4096

PRINTABLE_ASCII = re.compile(r"[\t\n\r -~]")
BINARY_BYTE = re.compile(rb"[\x00-\x06\x0e-\x19]")
CODING_COOKIE = re.compile(
    rb"(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]{1,30})"  # on line 1 or 2
)
# Python knows these as encodings, but no editor saves in them, and some are very slow.
NOT_CHARACTER_SETS = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")


def decode_text(content: bytes, name: str) -> str:
    """The text, with `\\n` line ends and no byte order mark. A `.py` name selects `decode_code`."""
    return decode_code(content, name, Effort()) if is_python(name) else _decode(content, name, None)


def decode_code(content: bytes, name: str, effort: Effort) -> str:
    """Like `decode_text`, but heeds a coding cookie, and lets comments be misread."""
    return _decode(content, name, effort)


def _decode(content: bytes, name: str, effort: Effort | None) -> str:
    is_code = effort is not None  # only code is slow to guess at, for its comments
    wide = _read_wide(content)
    if wide is not None:
        content = wide.encode()
    # No code page has a line end inside a character, so these can be changed before decoding.
    content = content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in content:
        raise _not_text(content, name)
    declared = _read_as_declared(content) if is_code and wide is None else None
    known = [text for text in (declared, read_as(content, "utf-8")) if text is not None]
    if known:
        # A cookie that outlived a change to UTF-8 makes several characters out of each one.
        return min(known, key=len).lstrip(BYTE_ORDER_MARK)
    if BINARY_BYTE.search(content):
        raise _not_text(content, name)
    if effort and not effort.spend(len(content)):
        raise InputError(
            f"{shown(name)} is not valid UTF-8 at line {_first_doubtful_line(content)}, and there "
            "is too much code to guess its encoding. Save the files as UTF-8, and send them again."
        )
    return _read_unknown(content, name, is_code).lstrip(BYTE_ORDER_MARK)


def _read_wide(content: bytes) -> str | None:
    """UTF-16 and UTF-32 show in a byte order mark, or else in the zeros that pad ASCII."""
    heads = {each: content[:HEAD_SIZE].decode(each, "replace") for each in WIDE_ENCODINGS}
    for encoding, head in heads.items():
        if head.startswith(BYTE_ORDER_MARK):
            return read_as(content, encoding)
    ascii_counts = {each: len(PRINTABLE_ASCII.findall(head)) for each, head in heads.items()}
    best = max(ascii_counts, key=ascii_counts.__getitem__)
    # A stray zero in other text makes one such character, and random bytes make very few.
    return read_as(content, best) if ascii_counts[best] > max(1, len(heads[best]) / 20) else None


def _read_as_declared(content: bytes) -> str | None:
    cookie = CODING_COOKIE.match(content[:HEAD_SIZE])
    if not cookie:
        return None
    try:
        encoding = codecs.lookup(cookie[1].decode()).name
        # An encoding in which the cookie itself would be garbled cannot be the right one.
        if encoding in NOT_CHARACTER_SETS or read_as(b"# coding", encoding) != "# coding":
            return None
    except LookupError:
        return None
    return read_as(content, encoding)


def _read_unknown(content: bytes, name: str, is_code: bool) -> str:
    """Accepts a guess only if every plausible guess agrees on all that matters."""
    matters = _without_comments(content) if is_code else content
    code_pages = [] if content.startswith(codecs.BOM_UTF8) else plausible_code_pages(content)
    if matters.isascii():
        return content.decode(code_pages[0] if code_pages else "utf-8", "replace")
    readings = (matters.decode(page, "replace") for page in code_pages)
    if as_utf8 := read_as(matters, "utf-8"):
        # Stray bytes in the comments of UTF-8, unless a code page reads it just as compactly.
        if all(len(reading) > len(as_utf8) for reading in readings):
            return content.decode("utf-8", "replace")
    elif (first := next(readings, None)) and all(reading == first for reading in readings):
        return content.decode(code_pages[0])
    raise InputError(
        f"{shown(name)} is not valid UTF-8, and its encoding is ambiguous: line "
        f"{_first_doubtful_line(matters)} can be read in more than one way. "
        "Save the file as UTF-8, and send it again."
    )


def _without_comments(content: bytes) -> bytes:
    # Quotes, `#` and line ends are the same in every code page, and Latin-1 keeps every byte.
    return without_comments(content.decode("latin-1")).encode("latin-1")


def _first_doubtful_line(content: bytes) -> int:
    try:
        content.decode("utf-8")
    except UnicodeDecodeError as error:
        return content.count(b"\n", 0, error.start) + 1
    return _line_of(NON_ASCII, content)


def _line_of(pattern: re.Pattern[bytes], content: bytes) -> int:
    return pattern.split(content, maxsplit=1)[0].count(b"\n") + 1


def _not_text(content: bytes, name: str) -> InputError:
    return InputError(
        f"{shown(name)} is binary data or damaged text: line {_line_of(BINARY_BYTE, content)} has "
        "a NUL or other control character. Send a plain text file, saved as UTF-8."
    )
