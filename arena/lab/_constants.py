"""Finds the top-level constants of a bot's source, and gives them other values.

The source is only split into tokens, in flat memory. It is never compiled or run here.
"""

import ast
import keyword
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import pairwise
from tokenize import TokenInfo

_BLOCKS = {"if", "elif", "else", "try", "except", "finally", "with", "for", "while"}
_UPDATES = {"+=", "-=", "*=", "/=", "//=", "%=", "**=", "|=", "&=", "^=", "<<=", ">>="}
_MOST_TOKENS = 200  # of a statement that are kept. Its targets come first

_Statement = list[tuple[int, TokenInfo]]  # each token, with how many brackets are open around it


@dataclass(frozen=True)
class Assignment:
    name: str
    value: str  # its source, or "" if the name is one of several
    end: tuple[int, int]  # of the statement: a line from 1, and a column


def assignments(source: str) -> Iterator[Assignment]:
    """Each assignment to a name that runs on import. Raises SyntaxError for broken source."""
    for statement in _statements(source):
        tokens = [token for _, token in statement]
        signs = [
            place
            for place, (depth, token) in enumerate(statement)
            if not depth and (token.string == "=" or token.string in _UPDATES)
        ]
        for start, stop in pairwise([-1, *signs]):
            target = tokens[start + 1 : stop]
            names = _names_in(target[:1] if len(target) > 1 and target[1].string == ":" else target)
            is_plain = len(names) == len(signs) == 1 and tokens[stop].string == "="
            value = " ".join(token.string for token in tokens[stop + 1 :]) if is_plain else ""
            yield from (Assignment(name, value, tokens[-1].end) for name in names)
            if not names:
                break


def overridden(source: str, values: Mapping[Assignment, object]) -> str:
    """The source with each value assigned right after its statement, as in `LIMIT = 4; LIMIT = 7`.

    So whatever follows sees the new value, and every line keeps its number.
    """
    lines = source.split("\n")
    for assignment in sorted(values, key=lambda each: each.end, reverse=True):
        number, column = assignment.end
        literal = ast.unparse(ast.Constant(values[assignment]))  # type: ignore[arg-type]
        line = lines[number - 1]
        lines[number - 1] = f"{line[:column]}; {assignment.name} = {literal}{line[column:]}"
    return "\n".join(lines)


def _names_in(target: Sequence[TokenInfo]) -> list[str]:
    """The names of a target such as `A` or `(A, B)`. None for an item or an attribute."""
    names, follows_a_name = [], False
    for token in target:
        is_name = token.type == tokenize.NAME and not keyword.iskeyword(token.string)
        if token.string not in (",", ")", "]") and (
            follows_a_name or not (is_name or token.string in ("(", "[", "*"))
        ):
            return []
        names += [token.string] * is_name
        follows_a_name = is_name
    return names


def _statements(source: str) -> Iterator[_Statement]:
    """The simple statements outside any function, class or `if __name__` block."""
    statement: _Statement = []
    depth = indent = 0
    skipped_from: int | None = None  # the indent of the line that opened such a block
    at_line_start = True
    for token in _tokens(source):
        indent += (token.type == tokenize.INDENT) - (token.type == tokenize.DEDENT)
        if token.type in (tokenize.INDENT, tokenize.DEDENT, tokenize.COMMENT, tokenize.NL):
            continue
        if at_line_start and skipped_from is not None and indent <= skipped_from:
            skipped_from = None
        at_line_start = token.type == tokenize.NEWLINE
        if skipped_from is not None:
            continue
        first = statement[0][1].string if statement else ""
        sign = token.string if token.type == tokenize.OP else ""
        if token.type == tokenize.NAME and (
            token.string in ("def", "class") or (first, token.string) == ("if", "__name__")
        ):
            skipped_from, statement, depth = indent, [], 0
        elif at_line_start or (sign == ";" and not depth):
            yield statement
            statement = []
        elif sign == ":" and not depth and first in _BLOCKS:
            statement = []
        else:
            depth += (sign in ("(", "[", "{")) - (sign in (")", "]", "}"))
            statement[_MOST_TOKENS:] = []
            statement.append((depth, token))


def _tokens(source: str) -> Iterator[TokenInfo]:
    try:
        yield from tokenize.generate_tokens(StringIO(source).readline)
    except tokenize.TokenError as error:
        problem, (line, column) = error.args
        raise SyntaxError(problem, ("", line, column, "")) from None
