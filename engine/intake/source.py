"""Turns the bytes of one Python file into clean source."""

from engine.intake.effort import Effort
from engine.intake.encoding import decode_code
from engine.intake.formats import check_not_binary_format, check_not_text_format
from engine.intake.pasted import undo_pasting


def read_source(content: bytes, name: str, effort: Effort) -> str:
    check_not_other_format(content, name)
    text = decode_code(content, name, effort)
    check_not_text_format(text, name)  # again, for a page or notebook saved as UTF-16
    return undo_pasting(text, name, effort)


def check_not_other_format(content: bytes, name: str) -> None:
    """Needs no decoding, so a web page is called a web page even if its encoding is unclear."""
    check_not_binary_format(content, name)
    check_not_text_format(content.decode("utf-8-sig", "replace"), name)
