import pytest
from django.db import transaction

from arena.services.operations import setup_and_upgrade
from tests.service.contests.course import Course
from tests.service.shortcuts import Clock
from tests.service.world import World


@pytest.fixture(scope="module")
def _prepared(django_db_setup, django_db_blocker):
    """Installs the games and house bots once, in a transaction that each test's is nested in."""
    with django_db_blocker.unblock(), transaction.atomic():
        setup_and_upgrade.prepare()
        yield
        transaction.set_rollback(True)


@pytest.fixture
def world(_prepared, db, sandbox):
    return World(sandbox)


@pytest.fixture
def course(world, monkeypatch):
    """Makes a contest, with these entrants and settings."""
    clock = Clock(monkeypatch)
    return lambda *entrants, **terms: Course(world, clock, entrants, terms)
