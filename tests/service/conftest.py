"""The service in this process: a real database and the real sandbox, with no Celery."""

from contextlib import closing
from datetime import timedelta

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import transaction

from arena.services.bots import house
from arena.services.common import times
from arena.services.games import availability
from arena.services.jobs import leases
from arena.services.operations import setup_and_upgrade
from bots import house_bots
from engine.sandbox.template_pool import Sandbox
from tests.parts import require_sandbox
from tests.service.every_route.scene import Scene
from tests.service.world import World


@pytest.fixture(scope="session")
def sandbox():
    require_sandbox()
    with closing(Sandbox()) as runner:
        yield runner


@pytest.fixture(scope="package", autouse=True)
def _two_house_bots():
    """So that no count of games or tables depends on which others a release has."""

    def two(game):
        return {name: bot for name, bot in house_bots(game).items() if name in ("random", "steady")}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(house, "house_bots", two)
        yield


@pytest.fixture(scope="package", autouse=True)
def _long_leases():
    """So that none is renewed, or runs out, however busy the machine is."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(leases, "LEASE", timedelta(hours=1))
        yield


@pytest.fixture(autouse=True)
def _no_game_withheld():
    """What one test's arena could not play says nothing about the next one's."""
    yield
    availability.forget()


@pytest.fixture(autouse=True)
def _nothing_cached():
    cache.clear()


@pytest.fixture(scope="package")
def add_first_rows(django_db_setup, django_db_blocker, _two_house_bots):
    """Adds the rows that a new arena starts with. Copying them is far quicker than making them."""
    with django_db_blocker.unblock(), transaction.atomic():
        setup_and_upgrade.prepare()
        models = apps.get_app_config("arena").get_models()
        tables = {model: list(model.objects.values()) for model in models}
        transaction.set_rollback(True)

    @transaction.atomic  # since a bot and its version refer to each other
    def add():
        for model, rows in tables.items():
            model.objects.bulk_create((model(**row) for row in rows), ignore_conflicts=True)

    return add


@pytest.fixture
def world(add_first_rows, db, sandbox):
    add_first_rows()
    return World(sandbox)


@pytest.fixture(scope="module")
def scene_of_the_module(add_first_rows, django_db_blocker, sandbox):
    """Built once, in a transaction that each test's own is nested in."""
    with django_db_blocker.unblock(), transaction.atomic():
        add_first_rows()
        yield Scene(World(sandbox))
        transaction.set_rollback(True)


@pytest.fixture
def scene(scene_of_the_module, db, monkeypatch):
    few = ["America/Lima", "Asia/Shanghai", "UTC"]  # drawing all 600 is most of a form's time
    monkeypatch.setattr(times, "zone_names", lambda: few)
    return scene_of_the_module
