"""From tokens to statements, without what only layout or annotations add."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from engine.fingerprint.tokens import Token

BLOCK_WORDS = frozenset("async class def elif else except finally for if try while with".split())
ASSIGNMENTS = frozenset("= += -= *= /= //= %= **= &= |= ^= <<= >>= @=".split())
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")


class Statement(NamedTuple):
    level: int  # how many blocks it is inside
    tokens: list[Token]


def read_statements(tokens: list[Token]) -> Iterator[Statement]:
    indents = [0]
    for indent, line in _logical_lines(tokens):
        while indent < indents[-1]:
            indents.pop()
        if indent > indents[-1]:
            indents.append(indent)
        level = len(indents) - 1
        colon = find(line, ":")
        if line[0].text in BLOCK_WORDS or (line[0].text == "case" and colon > 1):
            yield Statement(level, _tidy(line[: colon + 1]))
            level, line = level + 1, line[colon + 1 :]
        for part in split(line, ";"):
            # A docstring does nothing, and `pass` may stand where one was removed.
            if part[0].text != "pass" and any(token.kind != "string" for token in part):
                yield Statement(level, _tidy(part))


def _logical_lines(tokens: list[Token]) -> Iterator[tuple[int, list[Token]]]:
    line: list[Token] = []
    indent = depth = 0
    for kind, text, _ in tokens:
        if kind != "newline":
            depth -= depth > 0 and text in CLOSING
            line.append(Token(kind, text, depth))
            depth += text in OPENING
        elif depth == 0:
            if line:
                yield indent, line
            indent, line = len(text[1:].expandtabs()), []
    if line:
        yield indent, line


def find(tokens: list[Token], *texts: str) -> int:
    """The first such token outside brackets, or else the end."""
    found = (at for at, token in enumerate(tokens) if token.text in texts and not token.depth)
    return next(found, len(tokens))


def split(tokens: list[Token], text: str, depth: int = 0) -> list[list[Token]]:
    groups = groupby(tokens, lambda token: token.text == text and token.depth == depth)
    return [list(group) for is_separator, group in groups if not is_separator]


def _tidy(tokens: list[Token]) -> list[Token]:
    tokens = _without_trailing_commas(_with_strings_joined(tokens))
    return _without_outer_parentheses(_without_annotations(tokens))


def _with_strings_joined(tokens: list[Token]) -> list[Token]:
    joined: list[Token] = []
    for kind, group in groupby(tokens, lambda token: token.kind):
        run = list(group)
        if kind == "string":
            run = [run[0]._replace(text='"' + "".join(token.text[1:] for token in run))]
        joined += run
    return joined


def _without_trailing_commas(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    # For each open bracket. The only comma of `(x,)` makes a tuple, so it is not spare.
    spare_commas: list[int] = []
    for token in tokens:
        if token.text in OPENING:
            follows_value = bool(kept) and (kept[-1].kind == "name" or kept[-1].text in CLOSING)
            may_be_tuple = token.text == ("[" if follows_value else "(")
            spare_commas.append(-1 if may_be_tuple else 0)
        elif token.text == "," and spare_commas:
            spare_commas[-1] += 1
        elif token.text in CLOSING and spare_commas:
            has_spare_comma = spare_commas.pop() > 0
            if has_spare_comma and kept[-1].text == ",":
                kept.pop()
        kept.append(token)
    return kept


def _without_annotations(tokens: list[Token]) -> list[Token]:
    if defined_by(tokens) != "def":
        colon, equals = find(tokens, ":"), find(tokens, "=", "lambda")
        is_annotated = tokens[0].kind == "name" and colon < min(equals, len(tokens) - 1)
        return tokens[:colon] + tokens[equals:] if is_annotated else tokens
    kept = []
    in_annotation = in_default = False
    for token in tokens[: min(find(tokens, "->"), len(tokens) - 1)]:
        if token.depth == 0 or (token.depth == 1 and token.text in (",", "=")):
            in_annotation, in_default = False, token.text == "="
        elif token.depth == 1 and token.text == ":" and not in_default:
            in_annotation = True
        if not in_annotation:
            kept.append(token)
    return [*kept, tokens[-1]]


def _without_outer_parentheses(tokens: list[Token]) -> list[Token]:
    """Formatters put these around a value or a condition, to spread it over lines."""
    has_keyword = tokens[0].text in ("return", "yield", "if", "elif", "while", "with", "assert")
    start = 1 if has_keyword else find(tokens, *ASSIGNMENTS, "import") + 1
    end = len(tokens) - (tokens[-1].text == ":")
    inner = tokens[start + 1 : end - 1]
    if not inner or tokens[start].text != "(" or not all(token.depth for token in inner):
        return tokens
    return tokens[:start] + [each._replace(depth=each.depth - 1) for each in inner] + tokens[end:]


def defined_by(tokens: list[Token]) -> str:
    """`def` or `class` for a statement that starts one."""
    keywords = (token.text for token in tokens[: min(2, len(tokens) - 2)] if not token.depth)
    return next((word for word in keywords if word in ("def", "class")), "")


def is_import(tokens: list[Token]) -> bool:
    return tokens[0].text in ("import", "from") and tokens[-1].text != "*"
