"""Tells code from strings and comments, without giving untrusted text to Python's parser."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice

# Bounds the time. Past this many, the rest counts as one string, which nothing may change.
MOST_STRINGS_AND_COMMENTS = 3_000

STRING_OR_COMMENT = re.compile(
    r"""
      \#[^\n]*
    | ("{3}|'{3}) .*? (?:\1|\Z)
    | (["'])      .*? (?:\2|(?<!\\)(?=\n)|\Z)  # an unclosed one ends with its line
    """,
    re.DOTALL | re.VERBOSE,
)
ACT_DEFINITION = re.compile(r"\ndef[ \t]+act[ \t]*\(")  # far quicker to look for than with ^


class Kind(Enum):
    CODE = auto()
    STRING = auto()
    COMMENT = auto()


def segments(text: str) -> Iterator[tuple[Kind, str]]:
    """Splits a text with `\\n` line ends into pieces that join to make it again."""
    unescaped = text.replace("\\\\", "__").replace('\\"', "__").replace("\\'", "__")
    matches = STRING_OR_COMMENT.finditer(unescaped)
    position = 0
    for match in islice(matches, MOST_STRINGS_AND_COMMENTS):
        start, end = match.span()
        yield Kind.CODE, text[position:start]
        yield Kind.COMMENT if text[start] == "#" else Kind.STRING, text[start:end]
        position = end
    yield Kind.STRING if next(matches, None) else Kind.CODE, text[position:]


def without_comments(text: str) -> str:
    return "".join(piece for kind, piece in segments(text) if kind is not Kind.COMMENT)


def only_code(text: str) -> str:
    """Every string and comment is covered with `#`, so that positions stay as they were."""
    return "".join(
        piece if kind is Kind.CODE else "#" * len(piece) for kind, piece in segments(text)
    )


def may_define_act(text: str) -> bool:
    return bool(ACT_DEFINITION.search(f"\n{text}"))


def defines_act(text: str) -> bool:
    return may_define_act(text) and may_define_act(only_code(text))
