"""Imports a bot's own modules from memory, and holds it to the published list for the rest."""

import linecache
import marshal
import os
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec
from io import StringIO
from types import ModuleType

from engine.bundle import Bundle
from engine.runtime.bytecode import compile_source
from engine.runtime.modules import IMPORTABLE


class BundleImporter:
    """A finder and loader for `sys.meta_path`. The files appear to lie under `root`."""

    def __init__(self, bundle: Bundle, root: str, own_builtins: dict[str, object]) -> None:
        self.bytecode: Mapping[str, bytes] = {}  # by file, where it was compiled beforehand
        self._bundle, self._root = bundle, root
        self._sources = _sources_by_module(bundle)
        self.module_names = self._sources.keys()
        self._builtins = own_builtins
        own_builtins["__import__"] = self._checked_import

    def load_entry(self, entry: str) -> ModuleType:
        """Runs the entry file under the name `bot`, so a `__main__` block is left alone."""
        module = sys.modules["bot"] = ModuleType("bot")
        self._run(entry, module)
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        source = self._sources[name]
        is_package = source is None or source.endswith("/__init__.py")
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if source := self._sources[module.__name__]:
            self._run(source, module)

    def _run(self, source: str, module: ModuleType) -> None:
        path = f"{self._root}{os.sep}{source}"
        text = self._bundle.files[source].decode()
        # With no modification time, linecache never looks for the file, and tracebacks quote it.
        linecache.cache[path] = len(text), None, StringIO(f"{text}\n").readlines(), path
        vars(module).update(__file__=path, __builtins__=self._builtins)
        ready = self.bytecode.get(source)
        code = marshal.loads(ready) if ready else compile_source(self._bundle, source, self._root)
        exec(code, vars(module))

    def _checked_import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        # This gives a clear message everywhere. It is no guard: the sandbox's kernel filter is.
        top = name.partition(".")[0]
        # C code imports on its caller's behalf (`_strptime`, say), and passes a list to do so.
        is_statement = not isinstance(fromlist, list)
        if is_statement and level == 0 and top not in IMPORTABLE and top not in self._sources:
            raise ModuleNotFoundError(
                f"No module named {top!r} in the arena. A bot can import its own files, numpy, and "
                "the standard library's computing modules, such as math, random and collections.",
                name=top,
            )
        return __import__(name, globals, locals, fromlist, level)


def _sources_by_module(bundle: Bundle) -> dict[str, str | None]:
    """The file of each module that the bundle holds; None for a folder with no `__init__.py`."""
    sources: dict[str, str | None] = {"bot": bundle.entry}
    for path in bundle.files:
        if not path.endswith(".py") or path == bundle.entry:
            continue
        parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
        sources[".".join(parts)] = path
        for depth in range(1, len(parts)):
            sources.setdefault(".".join(parts[:depth]), None)
    return sources
