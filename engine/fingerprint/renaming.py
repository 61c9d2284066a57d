"""From statements to words, with a number in place of each name that the bot chose."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from engine.fingerprint.statements import (
    ASSIGNMENTS,
    CLOSING,
    OPENING,
    Statement,
    defined_by,
    find,
    is_import,
    split,
)
from engine.fingerprint.tokens import Token

MOST_IMPORT_PARTS = 8


@dataclass(eq=False)
class _Scope:
    """The names of one function, of all modules, or of all classes and their instances."""

    names: set[str] = field(default_factory=set)


class Renamer:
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
                if not is_import(tokens):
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
            if keyword := defined_by(tokens):
                name = tokens[find(tokens, keyword) + 1].text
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
        is_signature = defined_by(tokens) == "def"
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
    for tokens in filter(is_import, statements):
        keyword = find(tokens, "import")
        module = _names(tokens[:keyword])[:MOST_IMPORT_PARTS]
        for item in split(tokens[keyword + 1 :], ","):
            if names := _names(item):
                has_alias = find(item, "as") < len(item) and len(names) > 1
                name, path = (names[-1], names[:-1]) if has_alias else (names[0], names[:1])
                paths[name] = module + path[:MOST_IMPORT_PARTS]
    return paths


def _names(tokens: list[Token]) -> list[str]:
    return [token.text for token in tokens if token.kind == "name"]


def _parameters(tokens: list[Token]) -> Iterator[str]:
    for part in split([token for token in tokens if token.depth], ",", depth=1):
        yield from _names(part)[:1]


def _targets(tokens: list[Token]) -> Iterator[int]:
    """The positions of the names that a statement gives a value."""
    texts = ["", *(token.text for token in tokens), ""]
    end = find(tokens, "lambda")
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
