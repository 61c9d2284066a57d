"""Finds, in the libraries' own source, each import that would come too late in a sealed process.

Each version of Python puts off a few more. One that a bot can reach goes into
engine/sandbox/preload.py, and any other gets its reason here.
"""

import os
import re
import subprocess
import sys

import pytest

from engine.runtime.modules import IMPORTABLE
from engine.sandbox.preload import Extras

NEVER_NEEDED = {
    "processes": r"subprocess|multiprocessing\..*",
    "the network": r"socket|ssl|http\..*|smtplib|email\..*",
    "the system's accounts and settings": r"pwd|grp|platform|plistlib|_?sysconfig|_\w+_support",
    "a stand-in for C code": r"_py_abc|_pydatetime|_pydecimal|_threading_local|_md5|_sha\d+",
    "a terminal, or Windows": r"_pyrepl\..*|readline|rlcompleter|encodings\._win_cp_codecs",
    "installed packages": r"importlib\.(metadata|readers|resources\..*)|pkgutil|py_compile",
    "used only if it can be imported": r"tracemalloc",
    "an unlisted module's own use": r"tarfile",
    "numpy's tools for building and testing": r"numpy\.(f2py|ctypeslib|distutils).*|doctest",
    "fetching a file for numpy": r"tempfile",
}
FOR_THE_BOTS_THAT_NAME_THEM = r"pydoc|urllib\.(request|error)|numpy\.(matlib|testing)"


def too_late(extras):
    command = [sys.executable, "-S", "-m", "tests.engine.runtime.late_imports", str(extras.value)]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    lines = subprocess.check_output(command, env=environment, text=True).splitlines()
    assert "abc _py_abc" in lines  # which shows that the search works
    excused = re.compile("|".join(NEVER_NEEDED.values()))
    return [(by, name) for by, name in map(str.split, lines) if not excused.fullmatch(name)]


@pytest.mark.slow
@pytest.mark.parametrize("extras", [Extras.NONE, Extras.NUMPY], ids=["plain", "numpy"])
def test_nothing_that_a_template_holds_imports_too_late(extras):
    rare = re.compile(FOR_THE_BOTS_THAT_NAME_THEM)
    assert [(by, name) for by, name in too_late(extras) if not rare.fullmatch(name)] == []


@pytest.mark.slow
def test_nor_do_the_rarer_parts_of_the_listed_modules():
    found = too_late(Extras.NUMPY | Extras.RARE)
    assert [(by, name) for by, name in found if by.partition(".")[0] in IMPORTABLE] == []
