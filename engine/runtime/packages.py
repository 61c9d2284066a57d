"""The further packages that an operator offers to bots, such as SciPy."""

import importlib
import importlib.util
import os
import pkgutil
import re
import sys
import warnings
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import cache
from io import StringIO
from pathlib import Path
from types import ModuleType

from engine.bundle import Bundle
from engine.errors import ArenaError, InputError
from engine.text import one_line

VARIABLE = "ARENA_MODULES"
WORKBENCH_FILE = "offered_packages.txt"  # beside this one, in a workbench that an arena made

_FILE = Path(__file__).with_name(WORKBENCH_FILE)
_OF_THE_ARENA = _FILE.read_text("utf-8") if _FILE.exists() else ""
_OURS = {"arena", "bots", "engine"}  # the service's settings must never be in a bot's memory
_NOT_FOR_USE = re.compile(  # SciPy's `_precompute` holds scripts, which would bring in matplotlib
    r"__main__|conftest|setup|tests?|test_.*|examples?|benchmarks?|_precompute"
)


def offered() -> tuple[str, ...]:
    """The packages' names, as they are imported."""
    return _parse(os.environ.get(VARIABLE, "").strip() or _OF_THE_ARENA)


def uses_any(bundle: Bundle) -> bool:
    """Whether the bot may need one: its name is in a source or a pickle."""
    return any(name.encode() in content for name in offered() for content in bundle.files.values())


def require_installed() -> None:
    for name in offered():
        if importlib.util.find_spec(name) is None:
            raise ArenaError(
                f"Bots are offered {name}, which is not installed here. Install it beside the "
                f"arena, or correct {VARIABLE}: it takes the names that `import` does."
            )


@cache
def load(name: str) -> None:
    """Imports a package whole, since a sealed process cannot, and no bot should pay for it."""
    require_installed()
    quiet = StringIO()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            redirect_stdout(quiet),
            redirect_stderr(quiet),
        ):
            _import_all_within(importlib.import_module(name))
            if "scipy.stats" in sys.modules:
                _warm_scipy_up()
    except (Exception, SystemExit) as error:
        raise ArenaError(
            f"Bots are offered {name}, which fails on import: {one_line(repr(error)):.300}. "
            f"Mend it, or take it out of {VARIABLE}."
        ) from None


@cache
def _parse(text: str) -> tuple[str, ...]:
    names = sorted(set(re.findall(r"""[^\s,"']+""", text)) - {"numpy"})
    for name in names:
        if not name.isidentifier():
            raise InputError(
                f"{VARIABLE} takes whole packages by the names that `import` does, as in "
                f"scipy,sklearn. {name!r:.60} is not such a name."
            )
        if name in _OURS or name in sys.stdlib_module_names:
            raise InputError(
                f"{VARIABLE} cannot offer {name}. It is for packages that you install."
            )
    return tuple(names)


def _import_all_within(package: ModuleType) -> None:
    for found in pkgutil.iter_modules(vars(package).get("__path__", ())):
        if not _NOT_FOR_USE.fullmatch(found.name):
            # Some parts need a library that is not installed. A bot would fail on those anywhere.
            with suppress(Exception, SystemExit):
                module = importlib.import_module(f"{package.__name__}.{found.name}")
                if found.ispkg and module.__name__.startswith(f"{package.__name__}."):
                    _import_all_within(module)


@cache
def _warm_scipy_up() -> None:
    """Its first use of these maps the buffers of its own BLAS, and reads a table from the disk."""
    import numpy
    from scipy import linalg, stats

    importlib.import_module("multiprocessing")  # which `optimize` asks for, even for one worker
    linalg.inv(linalg.blas.dgemm(1.0, numpy.eye(200), numpy.eye(200)))
    stats.qmc.Sobol(2, scramble=False)
    stats.qmc.Sobol(2, scramble=False, bits=64)
