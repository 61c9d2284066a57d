"""SQLite's writers queue, and give up only when nobody commits."""

import fcntl
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from django.db import OperationalError, connection, connections, transaction

from arena.models import User
from tests.live.servers import wait_for

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="is about SQLite"),
]


@pytest.fixture
def set_patience(monkeypatch):
    """Sets how many seconds a new connection waits for a commit, in place of thirty."""
    return lambda seconds: monkeypatch.setitem(
        connection.settings_dict["OPTIONS"], "timeout", seconds
    )


@pytest.fixture
def elsewhere():
    """Starts a function on a new connection."""

    def run(function):
        with closing(connections["default"]):
            return function()

    with ThreadPoolExecutor(20) as pool:
        yield lambda function: pool.submit(run, function)


def is_held(name):
    with open(f"{connection.settings_dict['NAME']}-{name}") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


@contextmanager
def writing(name):
    with transaction.atomic():
        User.objects.create(username=name)
        yield


@pytest.mark.slow
def test_a_rush_that_outlasts_everyones_patience_fails_nobody(elsewhere, set_patience):
    set_patience(4)

    def write(number):
        with writing(f"user{number}"):
            time.sleep(0.35)

    for job in [elsewhere(lambda n=n: write(n)) for n in range(16)]:
        job.result()
    assert User.objects.count() == 16


def test_a_writer_who_waits_goes_before_one_who_has_just_written(elsewhere):
    with writing("first"):
        waiting = elsewhere(lambda: User.objects.create(username="waiting"))
        wait_for(lambda: is_held("queue"), "the other to queue", seconds=30)
    User.objects.create(username="again")
    waiting.result()
    assert [user.username for user in User.objects.order_by("pk")] == ["first", "waiting", "again"]


def test_a_writer_who_never_commits_is_given_up_on_and_readers_go_on(elsewhere, set_patience):
    set_patience(1)
    with writing("stuck"):
        assert elsewhere(User.objects.count).result() == 0
        with pytest.raises(OperationalError, match="locked"):
            elsewhere(lambda: User.objects.update(email="")).result()
    assert elsewhere(lambda: User.objects.update(email="")).result() == 1


def test_a_turn_lasts_until_the_commit_and_ends_however_the_write_does():
    with connection.cursor() as cursor:  # this one commits only when its row is read
        cursor.execute("INSERT INTO auth_group (name) VALUES ('a') RETURNING id")
        assert is_held("writer")
    assert not is_held("writer")
    with pytest.raises(OperationalError):
        connection.cursor().execute("DELETE FROM nothing")
    assert not is_held("writer")
    with pytest.raises(SystemExit), writing("ada"):
        raise SystemExit
    assert not is_held("writer")
