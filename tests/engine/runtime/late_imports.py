"""Loads what a template loads, and prints each import in it that a sealed process could not do.

Run it as `python -S -m tests.engine.runtime.late_imports EXTRAS`, with any version of Python.
"""

import sys


def _is_for_the_command_line(node):
    name = node.name.strip("_") if isinstance(node, ast.FunctionDef) else ""
    condition = ast.dump(node.test) if isinstance(node, ast.If) else ""
    return name in ("main", "test") or "__main__" in condition or "TYPE_CHECKING" in condition


def _imports(node, package):
    """Those in functions and the `lazy` ones too."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = resolve_name("." * node.level + (node.module or ""), package)
        yield base
        if hasattr(sys.modules.get(base), "__path__"):
            yield from (f"{base}.{alias.name}" for alias in node.names)
    elif not isinstance(node, ast.expr) and not _is_for_the_command_line(node):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child, package)


def _exists(name):
    try:
        return bool(find_spec(name)) and bool(import_module(name))
    except (ImportError, ValueError):  # it is for another system
        return False


if __name__ == "__main__":
    from engine.sandbox.preload import Extras, preload

    preload(Extras(int(sys.argv[1])))
    loaded = sys.modules.copy()

    import ast
    from importlib import import_module
    from importlib.util import find_spec, resolve_name
    from pathlib import Path

    ours = {*sys.stdlib_module_names, "numpy"}
    at_hand = {*loaded, *sys.builtin_module_names}
    for name, module in loaded.items():
        file = vars(module).get("__file__") or ""
        if name.partition(".")[0] in ours and file.endswith(".py") and "f2py" not in name:
            for wanted in set(_imports(ast.parse(Path(file).read_bytes()), module.__package__)):
                if wanted not in at_hand and wanted.partition(".")[0] in ours and _exists(wanted):
                    print(name, wanted)
