"""Which tests run, how they are spread over the cores, and the database that they start from."""

import os
import shutil
from pathlib import Path

import pytest
from django.conf import settings

from engine.host_resources import cores
from tests.plug_ins import games  # noqa: F401 (a fixture)

# `scripts/test` hands out whole files. These start servers, and their longest begin first, so that
# none is left running alone at the end.
_FIRST = ("live/jobs/test_chaos.py", "live/operations/test_serve.py", "browser/", "live/", "cli/")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the tests that are marked slow")


def _is_quick_run(config):
    """Whether slow tests are left out. Whoever chooses tests gets all that they chose."""
    names_paths = config.args_source == pytest.Config.ArgsSource.ARGS
    chooses = any(config.getoption(name, None) for name in ("all", "keyword", "markexpr", "lf"))
    return not (names_paths or chooses)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One for each core and a spare, since a live test is idle while it waits for a server."""
    return cores() + 1


def pytest_collection_modifyitems(config, items):
    def place(item):
        path = item.path.relative_to(Path(__file__).parent).as_posix()
        return next((n for n, start in enumerate(_FIRST) if path.startswith(start)), len(_FIRST))

    if _is_quick_run(config):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]

    # In one process, Django's own order matters more: tests that empty the database come last.
    if hasattr(config, "workerinput"):
        items.sort(key=place)


def pytest_terminal_summary(terminalreporter, config):
    if _is_quick_run(config):
        terminalreporter.write_line("Slow tests were left out. `scripts/test --all` runs them too.")


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """Gives Django an SQLite file that is already migrated, which spares each process seconds."""
    from tests.live.servers import migrated_sqlite_file  # late, since it needs Unix

    if os.environ.get("TEST_DATABASE_URL"):
        return django_db_keepdb
    shutil.copy(migrated_sqlite_file(), settings.DATABASES["default"]["TEST"]["NAME"])
    return True
