"""Which of a plug-in's files are its rules, and a digest of them. Nothing here runs any.

The rules are `game.py`, the modules beside it that it imports, and the data files that these name.
Whatever else lies in the folder, such as a teacher's own bot, reaches no sandbox and no workbench.
"""

import ast
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

GAME_FILE = "game.py"

_DATA = (".csv", ".json", ".npy", ".npz", ".toml", ".tsv", ".txt")
_HAS_DOCSTRING = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


@dataclass
class Source:
    files: dict[str, bytes] = field(default_factory=dict)  # by relative path, with `/`
    libraries: set[str] = field(default_factory=set)  # every other module that they import
    digest: str = ""  # which comments, docstrings, layout and line ends do not change


def read_source(folder: Path, own_names: tuple[str, ...]) -> Source:
    """Follows the imports from `game.py`. `own_names` are the folder's names as a package."""
    source, meanings, texts = Source(), dict[str, bytes](), set[str]()
    waiting = [GAME_FILE]
    while waiting:
        file = waiting.pop()
        if file in source.files or not (folder / file).is_file():
            continue
        source.files[file] = content = (folder / file).read_bytes()
        try:
            tree = ast.parse(content)
        except (SyntaxError, ValueError):  # which importing it will report
            meanings[file] = content
            continue
        meanings[file] = repr(_meaning(tree)).encode()
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                texts.add(node.value.rpartition("/")[2])
            for module in _imported(node, ".".join([own_names[0], *file.split("/")[:-1]])):
                own = next((name for name in own_names if module.startswith(f"{name}.")), None)
                if own:
                    waiting += _files_of(module.removeprefix(f"{own}."))
                elif module not in own_names:
                    source.libraries.add(module)
    for path in (*folder.glob("*.*"), *folder.glob("*/*.*")):
        file = path.relative_to(folder).as_posix()
        is_a_bots = file.startswith(("bots/", "."))
        if path.suffix in _DATA and path.name in texts and path.is_file() and not is_a_bots:
            source.files[file] = path.read_bytes()
            meanings[file] = source.files[file].replace(b"\r\n", b"\n")
    source.digest = digest_of(meanings)
    return source


def digest_of(files: dict[str, bytes]) -> str:
    parts = (name.encode() + hashlib.sha256(files[name]).digest() for name in sorted(files))
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def _imported(node: ast.AST, package: str) -> Iterator[str]:
    """The full name of each module that a statement in `package` may import."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        start = [package.rsplit(".", node.level - 1)[0]] if node.level else []
        yield (module := ".".join([*start, *filter(None, [node.module])]))
        yield from (f"{module}.{alias.name}" for alias in node.names if alias.name != "*")


def _files_of(module: str) -> Iterator[str]:
    parts = module.split(".")
    for end in range(1, len(parts) + 1):
        yield from ("/".join(parts[:end]) + ending for ending in (".py", "/__init__.py"))


def _meaning(node: object) -> object:
    """A syntax tree as plain values. Unlike `ast.dump`, it is the same on every Python."""
    if isinstance(node, list):
        return [_meaning(each) for each in node]
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if not isinstance(node, ast.AST):
        return node
    fields = dict(ast.iter_fields(node))
    if isinstance(node, _HAS_DOCSTRING) and ast.get_docstring(node, clean=False) is not None:
        fields["body"] = node.body[1:]
    kept = [(name, _meaning(value)) for name, value in sorted(fields.items()) if value]
    return type(node).__name__, kept
