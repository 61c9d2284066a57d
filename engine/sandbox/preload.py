"""What a template imports before it is sealed, after which nothing can be read from disk."""

import encodings
import enum
import importlib
import os
import re
import site
from collections.abc import Iterable
from contextlib import suppress
from encodings.aliases import aliases
from functools import cache

from engine.bundle import Bundle
from engine.runtime import modules, packages


class Extras(enum.IntFlag):
    """Modules that only some templates load, since all that a template holds slows each fork."""

    NONE = 0
    NUMPY = 1
    RARE = 2  # the less usual encodings and submodules
    OFFERED = 4  # the operator's packages


EVERYTHING = Extras.NUMPY | Extras.RARE | Extras.OFFERED  # a package may use any of the others


# The listed modules import these on first use. Each is in some versions of Python, not all.
# tests/engine/runtime/test_late_imports.py finds any that is missing.
_LATE = (
    "_ast_unparse _colorize _pylong _strptime _suggestions linecache pathlib._local tokenize "
    "tomllib._re urllib.parse"
).split()
_LATE_IN_NUMPY = "numpy.core.multiarray numpy.core.numeric".split()  # which old pickles name

_USUAL_CODECS = (
    "ascii base64_codec cp437 cp1250 cp1251 cp1252 hex_codec latin_1 raw_unicode_escape rot_13 "
    "unicode_escape utf_8 utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le utf_8_sig"
).split()
_RARE = "configparser logging.config logging.handlers pydoc urllib.request".split()
_RARE_IN_NUMPY = "numpy.matlib numpy.testing".split()
# Code that needs one of those has all the words of one of these.
_SIGNS_OF_RARE = (
    (b"logging", b"config"),
    (b"logging", b"handlers"),
    (b"help(",),
    (b"pathlib", b"_uri("),
    (b"numpy", b"matlib"),
    (b"numpy", b".testing"),
    (b"numpy import", b"testing"),
)

_QUOTED_WORD = re.compile(rb"""(?<=["'])[\w -]{2,24}(?=["'])""")


def extras_for(bundle: Bundle) -> Extras:
    """The extras that a bot's text suggests it needs. A needless one costs only a little time."""
    if packages.uses_any(bundle):
        return EVERYTHING
    extras = Extras.NUMPY if bundle.uses_numpy else Extras.NONE
    code = b"\n".join(bundle.sources)
    if any(all(word in code for word in sign) for sign in _SIGNS_OF_RARE):
        return extras | Extras.RARE
    for word in set(_QUOTED_WORD.findall(code)):
        name = word.decode().lower().replace("-", "_").replace(" ", "_")
        if aliases.get(name, name) in _rare_codecs():
            return extras | Extras.RARE
    return extras


def preload(extras: Extras) -> None:
    site.setquit()
    site.sethelper()
    _import_each([*modules.STANDARD, *_LATE, *(f"encodings.{name}" for name in _USUAL_CODECS)])
    if Extras.RARE in extras:
        _import_each([*_RARE, *(f"encodings.{name}" for name in sorted(_rare_codecs()))])
    if Extras.NUMPY in extras:
        import numpy

        from engine.runtime import numpy_files

        numpy_files.install()
        _import_each([*modules.NUMPY, *_LATE_IN_NUMPY, *_RARE_IN_NUMPY * (Extras.RARE in extras)])
        # First use sets up the BLAS buffers and numpy's printing, and both need more than we allow.
        str(numpy.linalg.inv(numpy.eye(200) @ numpy.eye(200)).mean(axis=0))


def _import_each(names: Iterable[str]) -> None:
    for name in names:
        with suppress(ImportError):  # not in this version or build of Python
            importlib.import_module(name)


@cache
def _rare_codecs() -> frozenset[str]:
    files = os.listdir(os.path.dirname(encodings.__file__))
    names = {name[:-3] for name in files if name.endswith(".py") and not name.startswith("_")}
    return frozenset(names - {*_USUAL_CODECS, "aliases", "undefined"})
