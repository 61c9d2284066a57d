"""What an author needs in order to match this arena at home: its limits, and its commands."""

import base64
import hashlib
import platform
import re
from dataclasses import asdict
from functools import cache
from importlib.metadata import Distribution, distribution
from pathlib import Path

from django.conf import settings

import arena
from arena.services.common import downloads
from engine.runtime import modules

# The service's own code stays out: an operator may have edited secrets into its settings.
_FILES = (
    "engine/**/*.py",
    "engine/py.typed",
    "bots/**/*.py",
    "bots/**/*.npz",
    "arena/__init__.py",
    "arena/py.typed",
    "arena/startup.py",
    "arena/cli/**/*.py",
    "arena/lab/*.py",
)
_LIBRARIES = (
    "certifi chardet httpx msgspec numpy pettingzoo platformdirs pyseccomp rich "
    "scipy truststore typer"
)


def about() -> dict[str, object]:
    limits = asdict(settings.ARENA_LIMITS)
    return {
        "python": platform.python_version(),
        "numpy": distribution("numpy").version,
        "modules": [name for name in modules.STANDARD if "." not in name],
        "limits": {**limits.pop("play"), **limits.pop("upload"), **limits},
    }


def wheel_name() -> str:
    return f"card_bot_arena-{_package().version}-py3-none-any.whl"


@cache
def wheel() -> downloads.Download:
    """Made from the installed files, so that it has this arena's very rules."""
    root, package = Path(arena.__file__).parent.parent, _package()
    paths = sorted(path for pattern in _FILES for path in root.glob(pattern))
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    info = f"card_bot_arena-{package.version}.dist-info"
    files[f"{info}/METADATA"] = _metadata(package).encode()
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    for name in ("entry_points.txt", "licenses/LICENSE"):
        files[f"{info}/{name}"] = (package.read_text(name) or "").encode()
    record = [f"{name},sha256={_hash(content)},{len(content)}\n" for name, content in files.items()]
    files[f"{info}/RECORD"] = "".join([*record, f"{info}/RECORD,,\n"]).encode()
    packed = b"".join(downloads.zipped(wheel_name(), files.items()).chunks)
    return downloads.Download(wheel_name(), "application/zip", [packed])


@cache
def _package() -> Distribution:
    return distribution("card-bot-arena")


def _metadata(package: Distribution) -> str:
    copied = ("Metadata-Version", "Name", "Version", "Summary", "Requires-Python")
    lines = [f"{name}: {package.metadata[name]}" for name in copied] + [
        "Provides-Extra: pettingzoo"
    ]
    for requirement in package.requires or ():
        if re.split(r"[^\w-]", requirement)[0] in _LIBRARIES.split() and "'dev'" not in requirement:
            lines.append(f"Requires-Dist: {requirement}")
    return "\n".join([*lines, ""])


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
