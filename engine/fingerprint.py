"""A digest that two bots share if their code is the same, comments, layout and names aside.

A name that cannot be traced to the bot's own definition is kept: a doubt makes two bots differ.
Fingerprints are stored, so a change in their values needs a migration that recomputes them.
"""

import ast
import hashlib
import json
import re
import subprocess
from itertools import count

from engine import limited_process
from engine.bundle import Bundle

MOST_SOURCE_BYTES = 500_000  # the smallest files are parsed, and the rest count byte for byte
MOST_MEMORY_BYTES = 2**30
MOST_CPU_SECONDS = 10

_IGNORED_FIELDS = ("annotation", "ctx", "returns", "simple")

# The names that one function defines, or all modules, or all classes and their instances. Each
# maps to the word that stands for it: empty until it has been met, and None if it is `global`.
_Scope = dict[str, str | None]


def fingerprint(bundle: Bundle, *, is_trusted: bool = False) -> str:
    """32 hex digits. Code that cannot be parsed within the limits counts byte for byte.

    Trusted code, such as a house bot's, is parsed in this process, which is quicker.
    """
    sources, others, bytes_left = {}, [], MOST_SOURCE_BYTES
    for path, content in sorted(bundle.files.items(), key=lambda file: (len(file[1]), file[0])):
        is_code = path.endswith(".py")
        if is_code and (bytes_left := bytes_left - len(content)) >= 0:
            sources[path] = content.decode(errors="replace")
        else:  # code opens a data file by its name, so that counts, but a helper's does not
            name = "" if is_code else path.rpartition("/")[2]
            others.append((name, hashlib.sha256(content).hexdigest()))
    try:
        if is_trusted:
            code = neutral_form(sources, bundle.entry)
        else:
            limits = {"memory": MOST_MEMORY_BYTES, "seconds": MOST_CPU_SECONDS}
            code = limited_process.call(neutral_form, sources, bundle.entry, **limits)
    except subprocess.SubprocessError:
        return bundle.digest[:32]
    return hashlib.sha256((code + json.dumps(sorted(others))).encode()).hexdigest()[:32]


def neutral_form(sources: dict[str, str], entry: str) -> str:
    """The code as text that has no comments, layout or chosen names. This has no limits."""
    trees = {path: _parse(text) for path, text in sources.items()}
    # Names are numbered as they are met, so the files need an order that no renaming changes.
    draft = _Describer(trees, entry)
    order = sorted(trees, key=lambda path: (path != entry, re.sub(r"\$\d+", "", draft.file(path))))
    return ascii(list(filter(None, map(_Describer(trees, entry).file, order))))


def _parse(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError):  # one unused, broken file must not disguise the others
        return ast.Module([ast.Return(ast.Constant(text))], [])


class _Describer:
    """Writes syntax trees as text, with a number in place of each name that the bot chose.

    It is not `ast.dump`, whose text changes from one version of Python to the next.
    """

    def __init__(self, trees: dict[str, ast.Module], entry: str) -> None:
        self.trees, self.entry, self.numbers = trees, entry, count()
        self.modules = {part for path in trees for part in _module_parts(path)}
        self.top: _Scope = {**dict.fromkeys(self.modules, ""), "act": "act"}
        self.attributes: _Scope = {}
        self.inner_scopes: dict[ast.AST, _Scope] = {}
        self.parameters: dict[str, _Scope] = {}  # by the name that is called
        self.imports: dict[str, list[str]] = {}  # of the file that is being described
        for path in sorted(trees, key=lambda path: path == entry):
            self._note_definitions(trees[path], self.top, "")

    def file(self, path: str) -> str:
        """Empty for a helper that does nothing."""
        self.imports = _imports(self.trees[path])
        act = self._imported(self.imports.get("act", []))  # it is used without being named
        body = act + self._describe(self.trees[path].body, self.top)
        if path == self.entry or not body:
            return body
        return f"{self._imported(_module_parts(path))}:{body}"

    def _note_definitions(self, node: ast.AST, scope: _Scope, class_name: str) -> None:
        match node:
            case ast.ClassDef(name):
                scope.setdefault(name, "")
                scope = self.inner_scopes[node] = self.parameters[name] = self.attributes
                class_name = name
            case ast.FunctionDef(name, parameters) | ast.AsyncFunctionDef(name, parameters):
                scope.setdefault(name, "")
                if name == "act" and scope is self.top and parameters.args:
                    scope = {parameters.args[0].arg: "view"}  # its attributes are the arena's
                elif scope is self.top or scope is self.attributes:  # an inner one shares its scope
                    scope = {}
                self.inner_scopes[node] = scope
                self.parameters[class_name if name == "__init__" else name] = scope
            case ast.Attribute(_, name, ast.Store()):
                self.attributes.setdefault(name, "")
            case (
                ast.Name(name, ast.Store())
                | ast.arg(name)
                | ast.ExceptHandler(name=str(name))
                | ast.MatchAs(name=str(name))
                | ast.MatchStar(str(name))
            ):
                scope.setdefault(name, "")
            case ast.Global(names):
                for name in names:
                    scope[name] = None
                    self.top[name] = self.top.get(name) or ""
        for child in ast.iter_child_nodes(node):
            self._note_definitions(child, scope, class_name)

    def _describe(self, node: object, scope: _Scope) -> str:
        match node:
            case None | ast.Pass() | ast.Expr(ast.Constant()):  # a docstring, or what replaced one
                return ""
            case ast.Import(names) | ast.ImportFrom(names=names) if names[0].name != "*":
                return ""  # imported names are spelled out where they are used
            case list():
                return ",".join(filter(None, (self._describe(item, scope) for item in node)))
            case ast.Constant(value):
                return ascii(value)
            case ast.JoinedStr(parts):  # some versions of Python add empty pieces
                pieces = (self._describe(part, scope) for part in parts)
                return f"f({','.join(piece for piece in pieces if piece != ascii(''))})"
            case ast.AnnAssign(target, _, value):
                return self._describe(ast.Assign([target], value or ast.Constant(...)), scope)
            case ast.Name() | ast.Attribute() if path := self._imported_path(node, scope):
                return self._imported(path)
            case ast.Name(name) | ast.arg(name) | str(name):
                return self._word(name, scope, self.top)
            case ast.Attribute(value, name):
                owner = self._describe(value, scope)
                return f"{owner}.{name if owner == 'view' else self._word(name, self.attributes)}"
            case ast.Call(function, arguments, keywords):
                called = getattr(function, "id", getattr(function, "attr", ""))
                text = f"{self._describe(function, scope)}({self._describe(arguments, scope)}"
                for keyword in keywords:
                    word = self._word(keyword.arg or "**", self.parameters.get(called, {}))
                    text += f",{word}={self._describe(keyword.value, scope)}"
                return f"{text})"
            case ast.AST():
                inner = self.inner_scopes.get(node, scope)
                fields = (
                    (field, self._describe(value, scope if field == "name" else inner))
                    for field, value in sorted(ast.iter_fields(node))
                    if field not in _IGNORED_FIELDS
                )
                return f"{type(node).__name__}({' '.join(f'{f}={v}' for f, v in fields if v)})"
        return str(node or "")

    def _imported_path(self, node: ast.AST, scope: _Scope) -> list[str]:
        """The dotted path that a name or an attribute stands for, if it comes from an import."""
        match node:
            case ast.Name(name) if scope is self.top or name not in scope:
                return self.imports.get(name, [])
            case ast.Attribute(value, name) if path := self._imported_path(value, scope):
                return [*path, name]
        return []

    def _imported(self, path: list[str]) -> str:
        is_own = path and path[0] in self.modules
        return ".".join(self._word(p, self.top, self.attributes) if is_own else p for p in path)

    def _word(self, name: str, *scopes: _Scope) -> str:
        """The number for a name that one of the scopes defines, or else the name itself."""
        is_special = name.startswith("__") and name.endswith("__")  # Python chose it, not the bot
        for scope in scopes:
            if scope.get(name) is not None and not is_special:
                word = scope[name] = scope[name] or f"${next(self.numbers)}"
                return word
        return name


def _module_parts(path: str) -> list[str]:
    return path.removesuffix(".py").split("/")


def _imports(tree: ast.Module) -> dict[str, list[str]]:
    """For each imported name, the parts of the dotted path that it stands for."""
    paths = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = re.findall(r"\w+", getattr(node, "module", None) or "")
            for alias in node.names:
                parts = alias.name.split(".")
                paths[alias.asname or parts[0]] = module + (parts if alias.asname else parts[:1])
    return paths
