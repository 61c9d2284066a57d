"""How the suite is spread over the cores. `scripts/test` hands out whole files, in this order."""

from pathlib import Path

import pytest

from engine.host_resources import cores

# These start servers, and their longest begin first, so that none is left running alone at the end.
_FIRST = ("live/jobs/test_chaos.py", "live/operations/test_serve.py", "browser/", "live/", "cli/")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One spare, since a live test leaves its core idle while it waits for a lease or a restart."""
    return cores() + 1


def pytest_collection_modifyitems(config, items):
    def place(item):
        path = item.path.relative_to(Path(__file__).parent).as_posix()
        return next((n for n, start in enumerate(_FIRST) if path.startswith(start)), len(_FIRST))

    # In one process, Django's own order matters more: tests that empty the database come last.
    if hasattr(config, "workerinput"):
        items.sort(key=place)
