"""Tells a folder that is a Python package from one that merely wraps a bot."""

import re
from collections.abc import Sequence

from engine.limits import KB
from engine.runtime.modules import IMPORTABLE

PACKAGE_FILES = ("__init__.py", "__main__.py")
TOOLING = re.compile(r"(bench|build|conftest|eval|example|setup|test|train|tun[ei])", re.IGNORECASE)
UNNAMED = "package"

SEARCHED_SIZE = 64 * KB  # of each file, which bounds the time
RELATIVE_IMPORT = re.compile(r"\n[ \t]*from[ \t]*\.")
# The first name in an import or in a quoted path, and whether more follows it.
OUTER_NAME = re.compile(r"""\n[ \t]*(?:from|import)[ \t]+(\w+)(\.?)|["']([\w-]+)/""")


def has_relative_import(text: str) -> bool:
    return bool(RELATIVE_IMPORT.search(f"\n{text[:SEARCHED_SIZE]}"))


def package_folders(
    wrappers: Sequence[str], entry: str, sources: dict[str, str], data: Sequence[str]
) -> list[str]:
    """Those of the folders around the bot, outermost first, that its code needs to lie in."""
    own = {path: text for path, text in sources.items() if path == entry or not TOOLING.match(path)}
    named = _outer_names(own, data)
    for depth in reversed(range(len(wrappers))):
        if wrappers[depth] in named:
            return [_importable(name) for name in wrappers[depth:]]
    top = {path: text for path, text in own.items() if "/" not in path}
    needs_a_package = (
        entry in PACKAGE_FILES
        or any(map(has_relative_import, top.values()))
        or ("__main__.py" in top and "/" not in entry)
        or ("__init__.py" in top and "/" in entry)
        # A pickle names the package that its classes were in.
        or ("__init__.py" in top and any("pickle" in text for text in own.values()))
    )
    return [_importable(wrappers[-1])] if needs_a_package else []


def _outer_names(sources: dict[str, str], data: Sequence[str]) -> set[str]:
    """The names that the code uses, and that neither a library nor its own files explain."""
    folders = {name for path in (*sources, *data) for name in path.split("/")[:-1]}
    modules = {path.rpartition("/")[2][:-3] for path in sources}
    return {
        imported or in_path
        for text in sources.values()
        for imported, dot, in_path in set(OUTER_NAME.findall(f"\n{text[:SEARCHED_SIZE]}"))
        if dot or imported not in modules
    } - (folders | IMPORTABLE)


def _importable(name: str) -> str:
    return name if re.fullmatch(r"[\w-]{1,60}", name) and name not in IMPORTABLE else UNNAMED
