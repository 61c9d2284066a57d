"""Imports a bot's own modules from its disk, and holds it to the published list for the rest."""

import builtins
import linecache
import marshal
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib.machinery import ModuleSpec
from io import StringIO
from types import ModuleType
from typing import Any

from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.runtime import packages
from engine.runtime.bytecode import compile_source
from engine.runtime.disk import Disk, File, Folder
from engine.runtime.modules import IMPORTABLE

_LIBRARIES = IMPORTABLE | sys.stdlib_module_names


def copy_of_builtins() -> ModuleType:
    module = ModuleType("builtins")
    vars(module).update(vars(builtins))
    return module


def main_module(find: Callable[[str], object]) -> ModuleType:
    """Makes a `__main__` module whose attributes come from an importer's `find_in_main`."""
    module = ModuleType("__main__")
    vars(module)["__getattr__"] = find
    return module


class BundleImporter:
    """A finder and loader for `sys.meta_path`. It follows `sys.path`, as Python's own does."""

    def __init__(
        self, bundle: Bundle, disk: Callable[[], Disk], root: str, own_builtins: ModuleType
    ) -> None:
        self.bytecode: Mapping[str, bytes] = {}  # by file, where it was compiled beforehand
        self.names: dict[str, None] = {"__main__": None}  # the bot's own in `sys.modules`, in order
        self.displaced: dict[str, ModuleType] = {}  # what had those names before
        self._bundle, self._disk, self._root, self._builtins = bundle, disk, root, own_builtins
        self._entry_module: Any = None
        self._stems = {
            part
            for path in bundle.files
            if path.endswith(".py") and path != bundle.entry
            for part in path[:-3].split("/")
        }
        vars(own_builtins)["__import__"] = self._checked_import

    def load_entry(self) -> ModuleType:
        """Runs the entry file under a name other than `__main__`, so that block is left alone."""
        sys.path.insert(0, self._root)
        return self._load_package() if "/" in self._bundle.entry else self._load_script()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if spec := self._search(name, path):
            self._claim(name)
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        if path := module.__spec__.origin:
            self._run(path, self._disk().file(path).content, module)

    def _load_script(self) -> ModuleType:
        """Loads the entry as `python bot.py` would, under `bot` and under its file's name."""
        entry = self._bundle.entry
        module = None
        for name in ("bot",) if entry == DEFAULT_ENTRY else ("bot", entry[:-3]):
            if name not in _LIBRARIES and not (name in self._stems and self._search(name, None)):
                self._claim(name, module := module or ModuleType(name))
        if module is None:
            self._claim("__bot__", module := ModuleType("__bot__"))
        self._run(f"{self._root}{os.sep}{entry}", self._bundle.files[entry], module)
        return module

    def _load_package(self) -> ModuleType:
        """Loads the entry as `python -m` would. Files beside the entry are found too."""
        entry = self._bundle.entry
        folder = os.path.normpath(os.path.join(self._root, os.path.dirname(entry)))
        self._disk().fallback_folder = folder
        sys.path.append(folder)
        parts = entry[:-3].removesuffix("/__init__").split("/")
        if parts[0] == "src" and entry.count("/") > 1:  # where projects keep their packages
            sys.path.insert(0, os.path.join(self._root, parts.pop(0)))
        name = ".".join(parts)
        try:
            self._checked_import(name)
        except SystemExit as stop:  # `__main__.py` has no need of the usual guard
            if stop.code or not hasattr(self._entry_module, "act"):
                raise
        return self._entry_module or sys.modules[name]

    def find_in_main(self, name: str) -> object:
        """Finds what a pickle names in `__main__`, in whichever of the bot's modules has it."""
        others = [sys.modules.get(own) for own in self.names if own != "__main__"]
        for module in (self._entry_module, *(() if name.startswith("__") else others)):
            if module and name in vars(module):
                return vars(module)[name]
        raise AttributeError(f"module '__main__' has no attribute {name!r}")

    def _claim(self, name: str, module: ModuleType | None = None) -> None:
        if name not in self.names:
            self.names[name] = None
            if name in sys.modules:
                self.displaced[name] = sys.modules.pop(name)
        if module:
            sys.modules[name] = module

    def _search(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        stem, namespace = name.rpartition(".")[2], []
        for place in self._places(name) if path is None else path:
            folder = self._disk().get(place or ".")
            if not isinstance(folder, dict):
                continue
            base = os.path.join(str(self._disk().abspath(os.fsdecode(place))), stem)
            inner = folder.get(stem)
            if isinstance(inner, dict) and "__init__.py" in inner:
                return self._spec(name, os.path.join(base, "__init__.py"), [base])
            is_script = path is None and f"{base}.py" == os.path.join(
                self._root, self._bundle.entry
            )
            if isinstance(folder.get(f"{stem}.py"), File) and not is_script:
                return self._spec(name, f"{base}.py", None)
            if isinstance(inner, dict) and name not in sys.stdlib_module_names and _sources(inner):
                namespace.append(base)
        return self._spec(name, None, namespace) if namespace else None

    def _places(self, name: str) -> Sequence[str]:
        """Where to look for a module. Libraries come before any folder that the bot appends."""
        if name in _LIBRARIES and self._root in sys.path:
            return sys.path[: sys.path.index(self._root) + 1]
        return sys.path

    def _spec(self, name: str, origin: str | None, folders: list[str] | None) -> ModuleSpec:
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        spec.submodule_search_locations = folders
        return spec

    def _run(self, path: str, content: bytes | bytearray, module: ModuleType) -> None:
        source = path[len(self._root) + 1 :].replace(os.sep, "/")
        if source == self._bundle.entry:
            self._entry_module = self._entry_module or module
        # With no modification time, linecache never looks for the file, and tracebacks quote it.
        linecache.cache[path] = len(content), None, _Lines(content), path  # type: ignore[assignment]
        vars(module).update(__file__=path, __builtins__=vars(self._builtins))
        ready = content is self._bundle.files.get(source) and self.bytecode.get(source)
        exec(
            marshal.loads(ready) if ready else compile_source(content.decode(), path), vars(module)
        )

    def _checked_import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level == 0 and top not in self.names:
            if top == "builtins":
                return self._builtins
            if top in self._stems or top not in IMPORTABLE:
                # C code imports on its caller's behalf (`_strptime`, say), and passes a list.
                self._admit(top, is_statement=not isinstance(fromlist, list))
        return __import__(name, globals, locals, fromlist, level)

    def _admit(self, top: str, is_statement: bool) -> None:
        """Lets the bot's own module hide a library. Refuses one that is neither own nor listed."""
        if spec := self._search(top, None):
            self._claim(top)
            for place in spec.submodule_search_locations or ():
                for inner in _sources(self._disk().folder(place)):
                    self._claim(f"{top}.{inner}")
        elif is_statement and top not in IMPORTABLE and not self.is_alias(top):
            if top in (offered := packages.offered()):
                return
            # This gives a clear message everywhere. It is no guard: the kernel's filter is.
            raise ModuleNotFoundError(
                f"No module named {top!r} in the arena. A bot can import its own files, numpy, and "
                "the standard library's computing modules, such as math, random and collections."
                + (f" This arena also offers {', '.join(offered)}." if offered else ""),
                name=top,
            )

    def is_alias(self, name: str) -> bool:
        """Whether the bot has put one of its modules into `sys.modules` under that name too."""
        return getattr(sys.modules.get(name), "__name__", None) in self.names


class _Lines(Sequence[str]):
    """A source file's lines, which are split only if a traceback or the like asks for them."""

    def __init__(self, content: bytes | bytearray) -> None:
        self._content = content

    @cached_property
    def _lines(self) -> list[str]:
        return StringIO(f"{self._content.decode()}\n").readlines()

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: Any) -> Any:
        return self._lines[index]


def _sources(folder: Folder) -> list[str]:
    """The names in a folder that can be imported."""
    return [
        name.removesuffix(".py")
        for name, node in folder.items()
        if (_sources(node) if isinstance(node, dict) else name.endswith(".py"))
    ]
