"""Makes a plug-in's `game.py` the module `engine.games.NAME`, and its imports submodules."""

import linecache
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import decode_source
from types import ModuleType

from engine.games._discovery import GameFolder, game_folder
from engine.games._source import GAME_FILE

PACKAGE = "engine.games"


class PlugInImporter:
    """A finder and loader for `sys.meta_path`. It leaves no bytecode in a plug-in's folder."""

    def __init__(self) -> None:
        self.folders: dict[str, GameFolder] = {}  # what each game was, or is to be, imported from

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith(f"{PACKAGE}.") or name.startswith(f"{PACKAGE}._"):
            return None
        game, *inner = name.removeprefix(f"{PACKAGE}.").split(".")
        folder = self.folders.get(game) or game_folder(game)
        if folder is None:
            return None
        self.folders[game] = folder
        stem = "/".join(inner)
        files = (f"{stem}/__init__.py", f"{stem}.py") if inner else (GAME_FILE,)
        code = folder.source.files
        file = next((file for file in files if file in code), None)
        if file is None and not any(other.startswith(f"{stem}/") for other in code):
            return None
        spec = ModuleSpec(name, self, loader_state=code.get(file or ""))  # type: ignore[arg-type]
        if file:
            spec.origin, spec.has_location = str(folder.path / file), True
        if file != f"{stem}.py":
            spec.submodule_search_locations = []  # a package, whose files only this finder knows
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        spec = module.__spec__
        if spec and spec.origin:
            code = compile(spec.loader_state, spec.origin, "exec", dont_inherit=True)
            lines = decode_source(spec.loader_state).splitlines(keepends=True)
            # With no modification time, a traceback quotes what ran, and not a later edit.
            linecache.cache[spec.origin] = len(spec.loader_state), None, lines, spec.origin
            exec(code, vars(module))

    def forget(self) -> None:
        """Drops every plug-in's modules."""
        for game in self.folders:
            vars(sys.modules[PACKAGE]).pop(game, None)
            for name in [name for name in sys.modules if name.split(".")[2:3] == [game]]:
                if name.startswith(PACKAGE):
                    del sys.modules[name]
        self.folders.clear()


IMPORTER = PlugInImporter()
sys.meta_path.append(IMPORTER)
