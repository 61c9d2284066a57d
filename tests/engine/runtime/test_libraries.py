"""Every published module works once sealed, when nothing more can be imported from disk."""

import bz2
import functools
import gzip
import io
import lzma
import pickle
import zipfile
from textwrap import dedent, indent

import numpy
import pytest

from engine.runtime import modules
from tests.engine.runtime.library_uses import NUMPY, STANDARD
from tests.engine.runtime.runners import play_tables
from tests.engine.sandbox.tables import bundle, faults

TABLE = numpy.array([[1, 2], [3, 4]])


def written(write):
    write(file := io.BytesIO())
    return file.getvalue()


def write_zip(file):
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("inner.txt", "cards")


FILES = {
    "data.csv": "1,2\n3,4\n",
    "data.bz2": bz2.compress(b"cards"),
    "data.gz": gzip.compress(b"cards"),
    "data.xz": lzma.compress(b"cards"),
    "data.zip": written(write_zip),
    "data.npy": written(lambda file: numpy.save(file, TABLE)),
    "data.npz": written(lambda file: numpy.savez_compressed(file, table=TABLE)),
}
OBJECTS = {"objects.npy": written(lambda file: numpy.save(file, {"a": 1}))}


def using(module, use, files):
    *steps, check = dedent(use).strip().splitlines()
    body = indent("\n".join([f"import {module}", *steps, f"assert {check}"]), "    ")
    act = "def act(view):\n    if view.phase == 'flip': use(view)\n    return view.legal[0]\n"
    return [bundle(f"def use(view):\n{body}\n{act}", files)]


UNPICKLE = "pickle.load(open('table', 'rb')).sum() == 10"
FROM_NUMPY_1 = pickle.dumps(TABLE, 2).replace(b"numpy._core", b"numpy.core")
TABLES = {
    **{name: using(name, use, FILES) for name, use in STANDARD.items()},
    **{name: using(name, use, FILES | OBJECTS) for name, use in NUMPY.items()},
    "pickled array": using("pickle", UNPICKLE, {"table": pickle.dumps(TABLE, 5)}),
    "pickled by numpy 1": using("pickle", UNPICKLE, {"table": FROM_NUMPY_1}),
}


@functools.cache
def outcomes(sandboxed):
    return play_tables(TABLES, sandboxed)


def test_every_published_module_has_a_use_here():
    assert (list(STANDARD), list(NUMPY)) == (modules.STANDARD, modules.NUMPY)


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_it_works_alike_with_and_without_the_sandbox(name):
    for sandboxed in (False, True):
        assert [fault.traceback for fault in faults(outcomes(sandboxed)[name].consoles[0])] == []
    assert outcomes(True)[name] == outcomes(False)[name]
