"""From text to tokens, each with one spelling."""

import re
from collections.abc import Iterator
from typing import NamedTuple

KEYWORDS = frozenset(
    """False None True and as assert async await break class continue def del elif else except
    finally for from global if import in is lambda nonlocal not or pass raise return try while
    with yield""".split()
)

TOKEN = re.compile(
    r"""
      (?P<skip>    (?: [ \t\f\r] | \\\n | \#[^\n]* )++ )
    | (?P<newline> \n[ \t]* )
    | (?P<string>  (?P<prefix> (?:[rR]?(?P<f>[fF])[rR]?|[rRbBuU]{1,2})? )
                   (?P<quote> "{3} | '{3} | " | ' )
                   (?P<body> (?: (?(f) (?:\{\{|\{[^{}\n]*\}) | (?!)) | \\. | (?!(?P=quote)). )*+ )
                   (?P=quote)? )
    | (?P<number>  0[xXoObB][0-9a-fA-F_]+
                 | (?: [0-9][0-9_]*\.?[0-9_]* | \.[0-9][0-9_]* ) (?:[eE][-+]?[0-9_]+)? [jJ]? )
    | (?P<name>    [A-Za-z_\x80-\U0010ffff] [A-Za-z0-9_\x80-\U0010ffff]{0,99} )
    | (?P<sign>    -> | \.\.\. | (?: \*\* | // | << | >> | [-+*/%&|^@<>=!:] ) =? | . )
    """,
    re.DOTALL | re.VERBOSE,
)
FIELD = re.compile(r"\{\{|\{([^{}]+)")
FIELD_FORMAT = re.compile(r"""(?:![rsa])?(?::[^:\])'"]*)?\Z""")
ESCAPE = re.compile(r"\\.|[\n\t]", re.DOTALL)
ONE_SPELLING = {"\\'": "'", '\\"': '"', "\\\n": "", "\n": "\\n", "\t": "\\t"}


class Token(NamedTuple):
    kind: str  # a group of `TOKEN`
    text: str  # a string's starts with a quote, so that it equals no name or sign
    depth: int = 0  # how many brackets it is inside


def read_tokens(text: str) -> Iterator[Token]:
    for found in TOKEN.finditer(text):
        kind = found.lastgroup or ""
        if kind == "string":
            yield from _string_tokens(found["prefix"].lower(), found["body"])
        elif kind == "number":
            yield Token(kind, _number(found[0]))
        elif kind != "skip":
            yield Token("sign" if found[0] in KEYWORDS else kind, found[0])


def _number(text: str) -> str:
    whole, point, fraction = text.lower().replace("_", "").partition(".")
    if "e" not in fraction:
        fraction = fraction.rstrip("0")
    return (whole or "0") + point + fraction


def _string_tokens(prefix: str, body: str) -> Iterator[Token]:
    def literal(text: str) -> Token:
        text = text.replace("\\", "\\\\") if "r" in prefix else text
        return Token("string", '"' + ESCAPE.sub(lambda at: ONE_SPELLING.get(at[0], at[0]), text))

    if "b" in prefix:
        yield Token("sign", "b")
    position = 0
    for found in FIELD.finditer(body if "f" in prefix else ""):
        if found[1]:
            expression = FIELD_FORMAT.sub("", found[1])  # it has no braces, so no fields either
            yield literal(body[position : found.start()])
            yield Token("sign", "{")
            yield from read_tokens(expression)
            yield Token("sign", "}")
            position = found.start(1) + len(expression)
    yield literal(body[position:])
