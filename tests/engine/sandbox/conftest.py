from contextlib import closing

import pytest

from tests.parts import require_sandbox


def _open_sandbox():
    require_sandbox()
    from engine.sandbox.template_pool import Sandbox

    with closing(Sandbox()) as opened:
        yield opened


@pytest.fixture(scope="module")
def sandbox():
    yield from _open_sandbox()


@pytest.fixture
def own_sandbox():
    """For a test that harms it."""
    yield from _open_sandbox()
