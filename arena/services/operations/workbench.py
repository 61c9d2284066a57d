"""What an author needs in order to match this arena at home: its limits, and its commands."""

import hashlib
import platform
from dataclasses import asdict
from functools import lru_cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from packaging.requirements import Requirement
from wheel.wheelfile import WheelFile

import arena
from arena.services.common import downloads
from arena.services.games import offered_packages
from arena.services.operations import workbench_games
from engine.runtime import modules, packages

_PACKAGE = distribution("card-bot-arena")

# The service's own code stays out: an operator may have edited secrets into its settings.
_FILES = (
    "engine/**/*.py",
    "engine/**/*.npz",
    "engine/py.typed",
    "bots/**/*.py",
    "bots/**/*.npz",
    "arena/__init__.py",
    "arena/py.typed",
    "arena/django_setup.py",
    "arena/cli/**/*.py",
    "arena/cli/workbench/designing/game_template/*",
    "arena/lab/**/*.py",
)
_LIBRARIES = (
    "certifi chardet httpx msgspec numpy pettingzoo platformdirs pyseccomp rich "
    "scipy truststore typer"
).split()
_PURE_PYTHON = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def about() -> dict[str, object]:
    limits = asdict(settings.ARENA_LIMITS)
    return {
        "python": platform.python_version(),
        "workbench": wheel_name(),
        "numpy": distribution("numpy").version,
        "modules": [name for name in modules.STANDARD if "." not in name] + [*packages.offered()],
        "packages": offered_packages.versions(),
        "limits": {**limits.pop("play"), **limits.pop("upload"), **limits},
    }


def wheel_name() -> str:
    return f"card_bot_arena-{_version()}-py3-none-any.whl"


def wheel() -> downloads.Download:
    """The author's commands as a wheel. It is made from the installed files, so its rules match."""
    return _wheel(wheel_name())


def _version() -> str:
    """It names the packages too, so that pip sees a change of them as a new release."""
    label = workbench_games.version_label()
    if offered := ",".join(packages.offered()):
        label += (
            f"{'.' if label else '+'}modules.m{hashlib.sha256(offered.encode()).hexdigest()[:8]}"
        )
    return _PACKAGE.version + label


@lru_cache(1)
def _wheel(name: str) -> downloads.Download:
    root = Path(arena.__file__).parent.parent
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        with WheelFile(path, "w") as file:
            for source in sorted(found for pattern in _FILES for found in root.glob(pattern)):
                file.write(str(source), source.relative_to(root).as_posix())
            for place, content in workbench_games.files().items():
                file.writestr(place, content)
            file.writestr(f"engine/runtime/{packages.WORKBENCH_FILE}", ",".join(packages.offered()))
            file.writestr(f"{file.dist_info_path}/METADATA", _metadata())
            file.writestr(f"{file.dist_info_path}/WHEEL", _PURE_PYTHON)
            added = {"entry_points.txt": workbench_games.entry_points(), "licenses/LICENSE": ""}
            for own, more in added.items():
                text = (_PACKAGE.read_text(own) or "") + more
                file.writestr(f"{file.dist_info_path}/{own}", text)
        return downloads.Download(path.name, "application/zip", [path.read_bytes()])


def _metadata() -> str:
    """The package's own metadata, with only the requirements that an author needs."""
    copied = ("Metadata-Version", "Name", "Summary", "Requires-Python")
    lines = [f"{name}: {_PACKAGE.metadata[name]}" for name in copied]
    lines += [f"Version: {_version()}", "Provides-Extra: pettingzoo"]
    for requirement in _PACKAGE.requires or ():
        if Requirement(requirement).name in _LIBRARIES and "'dev'" not in requirement:
            lines.append(f"Requires-Dist: {requirement}")
    for name in packages.offered():
        lines += [f"Requires-Dist: {each}" for each in offered_packages.distributions(name)]
    return "\n".join([*lines, ""])
