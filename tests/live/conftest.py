import shutil
import subprocess

import pytest

from tests.live.servers import Arena, Postgres, Redis
from tests.parts import require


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


@pytest.fixture
def tls_redis(tmp_path):
    """Its address, and its self-signed certificate, which names 127.0.0.1 alone."""
    require(bool(shutil.which("openssl")), "openssl")
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    flags = "-x509 -newkey rsa:2048 -nodes -subj /CN=redis -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", "req", *flags.split(), "-out", certificate, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    server = Redis(certificate, key)
    try:
        yield server.start().url, certificate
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
