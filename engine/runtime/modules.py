"""The modules that a bot may import."""

STANDARD = (
    "__future__ abc argparse array ast base64 binascii bisect builtins bz2 calendar cmath codecs "
    "collections collections.abc contextlib contextvars copy copyreg csv dataclasses datetime "
    "decimal difflib enum errno fnmatch fractions functools gc glob graphlib gzip hashlib heapq "
    "hmac inspect io itertools json keyword logging lzma math numbers operator os os.path pathlib "
    "pickle pprint queue random re reprlib signal statistics string struct sys textwrap time "
    "timeit tomllib traceback types typing unicodedata warnings weakref zipfile zlib"
).split()

NUMPY = (
    "numpy numpy.char numpy.fft numpy.lib.recfunctions numpy.lib.stride_tricks numpy.linalg "
    "numpy.ma numpy.polynomial numpy.random numpy.rec numpy.strings numpy.typing"
).split()

IMPORTABLE = frozenset(name.partition(".")[0] for name in (*STANDARD, *NUMPY, "engine"))
