import pytest

from arena.config import SignOnProvider
from tests.service.accounts.sign_on.campus import Campus
from tests.sign_on_provider import running_provider


@pytest.fixture(scope="module")
def provider():
    with running_provider() as running:
        yield running


@pytest.fixture
def campus(world, provider, settings):
    provider.behave()
    settings.ARENA_PUBLIC_URL = "http://testserver"
    settings.ARENA_SIGN_ON = SignOnProvider(provider.url, "arena", "hush", "Campus", frozenset())
    return Campus(world, provider)
