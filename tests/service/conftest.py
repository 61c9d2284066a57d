"""The service in this process: a real database and the real sandbox, with no Celery."""

from contextlib import closing

import pytest

from arena.services import preparation
from engine.sandbox.venue import Sandbox
from tests.parts import require_sandbox
from tests.service.world import World


@pytest.fixture(scope="session")
def sandbox():
    require_sandbox()
    with closing(Sandbox()) as venue:
        yield venue


@pytest.fixture
def world(db, sandbox):
    preparation.prepare()
    return World(sandbox)
