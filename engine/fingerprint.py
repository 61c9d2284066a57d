"""A digest that two bots share if they are the same, comments and names aside.

The source is untrusted, and digests are stored. So it is split here by patterns that take linear
time and mean the same in every version of Python, never by `ast` or `tokenize`. A name that
cannot be traced to the bot's own definition is kept as it is: a doubt makes two bots differ.
"""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import NamedTuple

from engine.bundle import Bundle

# These bound the time. The smallest files are read first, and the rest count byte for byte.
MOST_SOURCE_BYTES = 1_000_000
MOST_TOKENS = 100_000
MOST_IMPORT_PARTS = 8

KEYWORDS = frozenset(
    """False None True and as assert async await break class continue def del elif else except
    finally for from global if import in is lambda nonlocal not or pass raise return try while
    with yield""".split()
)
BLOCK_WORDS = frozenset("async class def elif else except finally for if try while with".split())
ASSIGNMENTS = frozenset("= += -= *= /= //= %= **= &= |= ^= <<= >>= @=".split())
OPENING, CLOSING = ("(", "[", "{"), (")", "]", "}")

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


class Statement(NamedTuple):
    level: int  # how many blocks it is inside
    tokens: list[Token]


def fingerprint(bundle: Bundle) -> str:
    """32 hex digits. Never fails, whatever the files hold."""
    sources = _read_sources(bundle)
    paths = sorted(sources, key=lambda path: (path != bundle.entry, _shape(sources[path]), path))
    words = _Renamer({path: sources[path] for path in paths}, bundle.entry).words()
    # Code opens a data file by its name, so that counts. A helper's name does not.
    others = sorted(
        ("" if path.endswith(".py") else path.rpartition("/")[2], hashlib.sha256(data).hexdigest())
        for path, data in bundle.files.items()
        if path not in sources
    )
    text = "".join(f"{len(word)}:{word}" for part in (words, *others) for word in part)
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:32]


def _read_sources(bundle: Bundle) -> dict[str, list[Statement]]:
    sources = {}
    bytes_left, tokens_left = MOST_SOURCE_BYTES, MOST_TOKENS
    for path, content in sorted(bundle.files.items(), key=lambda file: (len(file[1]), file[0])):
        if path.endswith(".py") and len(content) <= bytes_left:
            text = content.decode("utf-8-sig", "surrogateescape")
            tokens = list(islice(_tokens(text), tokens_left + 1))
            if len(tokens) > tokens_left:
                break
            bytes_left, tokens_left = bytes_left - len(content), tokens_left - len(tokens)
            sources[path] = list(_statements(tokens))
    return sources


def _shape(statements: list[Statement]) -> list[str]:
    """Puts files in an order that no renaming changes."""
    tokens = (token for each in statements if not _is_import(each.tokens) for token in each.tokens)
    return [token.text for token in tokens if token.kind != "name"]


# From text to tokens.


def _tokens(text: str) -> Iterator[Token]:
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
            yield from _tokens(expression)
            yield Token("sign", "}")
            position = found.start(1) + len(expression)
    yield literal(body[position:])


# From tokens to statements, without what does not change their meaning.


def _statements(tokens: list[Token]) -> Iterator[Statement]:
    indents = [0]
    for indent, line in _logical_lines(tokens):
        while indent < indents[-1]:
            indents.pop()
        if indent > indents[-1]:
            indents.append(indent)
        level = len(indents) - 1
        colon = _find(line, ":")
        if line[0].text in BLOCK_WORDS or (line[0].text == "case" and colon > 1):
            yield Statement(level, _tidy(line[: colon + 1]))
            level, line = level + 1, line[colon + 1 :]
        for part in _split(line, ";"):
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


def _find(tokens: list[Token], *texts: str) -> int:
    """The first such token outside brackets, or else the end."""
    found = (at for at, token in enumerate(tokens) if token.text in texts and not token.depth)
    return next(found, len(tokens))


def _split(tokens: list[Token], text: str, depth: int = 0) -> list[list[Token]]:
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
    if _defined_by(tokens) != "def":
        colon, equals = _find(tokens, ":"), _find(tokens, "=", "lambda")
        is_annotated = tokens[0].kind == "name" and colon < min(equals, len(tokens) - 1)
        return tokens[:colon] + tokens[equals:] if is_annotated else tokens
    kept = []
    in_annotation = in_default = False
    for token in tokens[: min(_find(tokens, "->"), len(tokens) - 1)]:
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
    start = 1 if has_keyword else _find(tokens, *ASSIGNMENTS, "import") + 1
    end = len(tokens) - (tokens[-1].text == ":")
    inner = tokens[start + 1 : end - 1]
    if not inner or tokens[start].text != "(" or not all(token.depth for token in inner):
        return tokens
    return tokens[:start] + [each._replace(depth=each.depth - 1) for each in inner] + tokens[end:]


def _defined_by(tokens: list[Token]) -> str:
    """`def` or `class` for a statement that starts one."""
    keywords = (token.text for token in tokens[: min(2, len(tokens) - 2)] if not token.depth)
    return next((word for word in keywords if word in ("def", "class")), "")


def _is_import(tokens: list[Token]) -> bool:
    return tokens[0].text in ("import", "from") and tokens[-1].text != "*"


# From statements to words, with a number in place of each name that the bot chose.


@dataclass(eq=False)
class _Scope:
    """The names of one function, of all modules, or of all classes and their instances."""

    names: set[str] = field(default_factory=set)


class _Renamer:
    def __init__(self, sources: dict[str, list[Statement]], entry: str) -> None:
        self.entry = entry
        self.modules = {part for path in sources for part in _module_parts(path)}
        self.top, self.attributes = _Scope(set(self.modules)), _Scope()
        self.functions: dict[str, _Scope] = {}
        self.view = ""  # what `act` calls its argument
        self.numbers: dict[tuple[_Scope, str], int] = {}
        self.files = {path: list(self._with_scopes(each)) for path, each in sources.items()}

    def words(self) -> Iterator[str]:
        for path, statements in self.files.items():
            if not statements and path != self.entry:
                continue
            yield "file"
            if path != self.entry:
                yield from (self._word(part, self.top) for part in _module_parts(path))
            imports = _imports(each.tokens for each, _, _ in statements)
            yield from self._imported_words(imports.get("act", []))  # used without being named
            for (level, tokens), owner, scope in statements:
                if not _is_import(tokens):
                    yield f"\n{level}"
                    yield from self._statement_words(tokens, owner, scope, imports)

    def _with_scopes(
        self, statements: list[Statement]
    ) -> Iterator[tuple[Statement, _Scope, _Scope]]:
        """Notes every definition. Gives each statement the scopes around it and within it."""
        blocks = [(-1, "", self.top)]
        shared: set[str] = set()
        for statement in statements:
            level, tokens = statement
            while level <= blocks[-1][0]:
                blocks.pop()
            _, owner_name, owner = blocks[-1]
            scope = owner
            if keyword := _defined_by(tokens):
                name = tokens[_find(tokens, keyword) + 1].text
                owner.names.add(name)
                if keyword == "class":
                    scope = self.attributes
                elif owner in (self.top, self.attributes):  # an inner function shares its scope
                    scope, shared = _Scope(), set()
                self.functions[owner_name if name == "__init__" else name] = scope
                blocks.append((level, name, scope))
                if name == "act" and owner is self.top and not self.view:
                    self.view = next(_parameters(tokens), "")
                if keyword == "def":
                    scope.names.update(_parameters(tokens))
            elif tokens[0].text == "global":
                shared.update(token.text for token in tokens)
            for at in _targets(tokens):
                name = tokens[at].text
                if at and tokens[at - 1].text == ".":
                    self.attributes.names.add(name)
                else:
                    (self.top if name in shared else scope).names.add(name)
            yield statement, owner, scope

    def _statement_words(
        self, tokens: list[Token], owner: _Scope, scope: _Scope, imports: dict[str, list[str]]
    ) -> Iterator[str]:
        texts = ["", "", *(token.text for token in tokens), ""]
        called: list[str] = []  # the token before each open bracket
        is_signature = _defined_by(tokens) == "def"
        for at, (kind, text, depth) in enumerate(tokens):
            receiver, before, _, after = texts[at : at + 4]
            del called[depth:]
            if text in OPENING:
                called.append(before)
            if kind != "name":
                yield text
            elif before in ("def", "class"):
                yield self._word(text, owner)
            elif before == ".":
                yield self._attribute_word(text, receiver, imports)
            elif called and after == "=" and before in "(," and not (is_signature and depth == 1):
                function = self.functions.get(called[-1])
                yield self._word(text, function) if function else text
            elif text in imports and (scope is self.top or text not in scope.names):
                yield from self._imported_words(imports[text])
            elif scope is self.attributes and (at or text not in scope.names):
                yield self._word(text, self.top, scope)
            else:
                yield self._word(text, scope, self.top)

    def _imported_words(self, path: list[str]) -> Iterator[str]:
        """Spelled out in full, so that the order and the style of imports do not count."""
        for at, part in enumerate(path):
            if at:
                yield "."
            yield self._word(part, self.top) if path[0] in self.modules else part

    def _attribute_word(self, name: str, receiver: str, imports: dict[str, list[str]]) -> str:
        if receiver in imports:
            is_own = imports[receiver][0] in self.modules
            return self._word(name, self.top, self.attributes) if is_own else name
        if receiver in self.modules and name in self.top.names:
            return self._word(name, self.top)
        return name if receiver == self.view else self._word(name, self.attributes)

    def _word(self, name: str, *scopes: _Scope) -> str:
        """Python gives meaning to names such as `__lt__`, so the bot did not choose those."""
        for scope in scopes:
            if name in scope.names and not (name.startswith("__") and name.endswith("__")):
                if name == "act" and scope is self.top:
                    break
                return f"${self.numbers.setdefault((scope, name), len(self.numbers))}"
        return name


def _module_parts(path: str) -> list[str]:
    return path.removesuffix(".py").split("/")


def _imports(statements: Iterable[list[Token]]) -> dict[str, list[str]]:
    """For each imported name, the parts of the dotted path that it stands for."""
    paths = {}
    for tokens in filter(_is_import, statements):
        keyword = _find(tokens, "import")
        module = _names(tokens[:keyword])[:MOST_IMPORT_PARTS]
        for item in _split(tokens[keyword + 1 :], ","):
            if names := _names(item):
                has_alias = _find(item, "as") < len(item) and len(names) > 1
                name, path = (names[-1], names[:-1]) if has_alias else (names[0], names[:1])
                paths[name] = module + path[:MOST_IMPORT_PARTS]
    return paths


def _names(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens if token.kind == "name"]


def _parameters(tokens: list[Token]) -> Iterator[str]:
    for part in _split([token for token in tokens if token.depth], ",", depth=1):
        yield from _names(part)[:1]


def _targets(tokens: list[Token]) -> Iterator[int]:
    """The positions of the names that a statement gives a value."""
    texts = ["", *(token.text for token in tokens), ""]
    end = _find(tokens, "lambda")
    assignments = (at for at in range(end) if texts[at + 1] in ASSIGNMENTS and not tokens[at].depth)
    last_assignment = max(assignments, default=len(tokens) == 1)  # alone, it is a class's field
    is_pattern = texts[1] == "case" and texts[-2] == ":"
    in_list = False  # of the variables of a loop, a lambda or a pattern
    subscript_depth = len(tokens)
    for at, (kind, text, depth) in enumerate(tokens):
        before, after = texts[at], texts[at + 2]
        if text in ("for", "lambda", "in", ":", "if") or (is_pattern and at == 0):
            in_list = text in ("for", "lambda", "case")
        elif text == "[" and at and (tokens[at - 1].kind == "name" or before in CLOSING):
            subscript_depth = min(subscript_depth, len(tokens) if is_pattern else depth)
        elif depth <= subscript_depth:
            subscript_depth = len(tokens)
        if kind != "name" or after in (".", "(", "[") or (is_pattern and at == 0):
            continue
        if is_pattern and (after == "=" or before == "."):
            continue
        is_assigned = at < last_assignment and depth <= subscript_depth
        if is_assigned or in_list or before == "as" or after == ":=":
            yield at
