"""Finds the file that has `act`, by its name and its text. No code is parsed or run."""

import posixpath
import re
from collections.abc import Collection

from engine.bundle import DEFAULT_ENTRY
from engine.errors import InputError
from engine.intake.effort import Effort
from engine.intake.names import base_name, listed
from engine.intake.packages import PACKAGE_FILES, TOOLING, has_relative_import
from engine.intake.segments import defines_act, may_define_act

GETS_ACT = re.compile(
    r"\nact[ \t]*[=:]|\n[ \t]*from[ \t]+[\w.]+[ \t]+import\b(?:[ \t]*\([^()]*|[^\n(]*)\bact\b"
)


def find_entry(sources: dict[str, str], container: str) -> str:
    finder = _Finder(sources, container)
    top = [path for path in sources if "/" not in path]
    entry = finder.among(top)
    if entry is None or TOOLING.match(entry):
        entry = finder.in_packages() or entry
    if entry:
        return entry
    named = [path for path in sources if base_name(path).lower() == DEFAULT_ENTRY]
    if named or not top:
        raise InputError(
            f"{container} has no {DEFAULT_ENTRY} at its top, only {listed(named or sources)}. "
            f"Send just the folder that holds the bot, or move {DEFAULT_ENTRY} to the top."
        )
    if len(top) > 1:
        raise InputError(
            f"{container} has no {DEFAULT_ENTRY}, and none of {listed(top)} defines act. "
            f"Name the main file {DEFAULT_ENTRY}."
        )
    return top[0]


class _Finder:
    def __init__(self, sources: dict[str, str], container: str) -> None:
        self._sources, self._container = sources, container
        self._effort = Effort()  # once it runs out, a definition within a string counts too
        self._effort_on_imports = Effort()

    def among(self, paths: Collection[str]) -> str | None:
        """The entry among the files of one folder."""
        by_name = {base_name(path).lower(): path for path in paths}
        usual = [by_name[name] for name in (DEFAULT_ENTRY, *PACKAGE_FILES) if name in by_name]
        for path in usual:
            if self._defines(path) or self._gets(path):
                return path
        if DEFAULT_ENTRY in by_name:
            return by_name[DEFAULT_ENTRY]
        return self._only([*filter(self._defines, paths)] or [*filter(self._gets, paths)])

    def in_packages(self) -> str | None:
        """The entry of the outermost package that has one."""
        folders: dict[str, list[str]] = {}
        for path in self._sources:
            folder = posixpath.dirname(path)
            if folder and "." not in folder and not TOOLING.match(folder):
                folders.setdefault(folder, []).append(path)
        for depth in sorted({folder.count("/") for folder in folders}):
            level = (paths for folder, paths in folders.items() if folder.count("/") == depth)
            entries = map(self.among, filter(self._is_package, level))
            if entry := self._only(list(filter(None, entries))):
                return entry
        return None

    def _is_package(self, paths: list[str]) -> bool:
        return any(
            base_name(path) in PACKAGE_FILES or has_relative_import(self._sources[path])
            for path in paths
        )

    def _defines(self, path: str) -> bool:
        text = self._sources[path]
        return may_define_act(text) and (not self._effort.spend(len(text)) or defines_act(text))

    def _gets(self, path: str) -> bool:
        """By an import or an assignment."""
        text = self._sources[path]
        may = "act" in text and self._effort_on_imports.spend(len(text))
        return may and bool(GETS_ACT.search(f"\n{text}"))

    def _only(self, acting: list[str]) -> str | None:
        if len(acting) > 1:
            raise InputError(
                f"{self._container} has several files that define act: {listed(acting)}. "
                f"Name the one to play {DEFAULT_ENTRY}, and put it at the top."
            )
        return acting[0] if acting else None
