import pytest

from tests.live.servers import Arena, Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    """Shared, so a test that kills its database starts one of its own."""
    server = Postgres()
    try:
        yield server.start()
    finally:
        server.close()


@pytest.fixture
def redis():
    server = Redis()
    try:
        yield server.start()
    finally:
        server.kill()


@pytest.fixture(params=["embedded", "postgres-redis"])
def stack(request):
    """The settings for each of the two ways to run."""
    if request.param == "embedded":
        return {}
    postgres, redis = request.getfixturevalue("postgres"), request.getfixturevalue("redis")
    return {"DATABASE_URL": postgres.migrated_database(), "REDIS_URL": redis.url}


@pytest.fixture
def make_arena(tmp_path):
    """Makes arenas, not yet started, and kills whatever is left of them afterwards."""
    made = []

    def make(**settings):
        made.append(Arena(tmp_path / f"arena{len(made)}", **settings))
        return made[-1]

    yield make
    for arena in made:
        arena.kill()
