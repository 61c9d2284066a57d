"""Django's settings for tests, which must never reach a real arena's data."""

import atexit
import os
import shutil
import tempfile

for _name in list(os.environ):
    if _name.startswith("ARENA_") or _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL"):
        del os.environ[_name]

# Or each of hundreds of processes starts a thread for every core, which spins while it waits.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

_data = tempfile.mkdtemp(prefix="arena-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ.update(
    ARENA_DATA_DIR=_data,
    ARENA_LADDER="off",
    ARENA_COMPARE="off",
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
)

from arena.settings import *  # noqa: E402, F403
from arena.settings import DATABASES  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file rather than memory, so that threads share it and lock it as processes would.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # for speed
WHITENOISE_AUTOREFRESH = True  # or each test client would scan every static file
