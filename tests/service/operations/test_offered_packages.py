import io
import zipfile
from importlib.metadata import version

import pytest

from arena import tasks
from arena.models import Heartbeat
from arena.services.games import offered_packages
from arena.services.operations import health, workbench
from engine.runtime import packages

pytestmark = pytest.mark.django_db


def test_authors_are_told_and_their_workbench_has_them(client, monkeypatch):
    plain = workbench.wheel_name()
    assert "also offers" not in client.get("/docs/bots/").text
    monkeypatch.setenv(packages.VARIABLE, "scipy")
    about = client.get("/api/v1/about/").json()
    assert "scipy" in about["modules"]
    assert about["packages"] == {"scipy": version("scipy")}
    for page in ("/docs/bots/", "/workbench/"):
        assert f"scipy {version('scipy')}" in client.get(page).text
    assert about["workbench"] != plain
    with zipfile.ZipFile(io.BytesIO(b"".join(workbench.wheel().chunks))) as wheel:
        assert wheel.read(f"engine/runtime/{packages.WORKBENCH_FILE}") == b"scipy"
    assert "Requires-Dist: scipy\n" in workbench._metadata()


@pytest.mark.parametrize(
    ("sites", "workers", "problem"),
    [
        ("scipy", "", "The site started with ARENA_MODULES=scipy, and here"),
        ("", "scipy", "here it is ARENA_MODULES=scipy"),
        ("no_such", "no_such", "no_such, which is not installed here"),
        ("scipy", "scipy", None),
    ],
)
def test_a_worker_that_lacks_one_takes_no_job(sandbox, monkeypatch, sites, workers, problem):
    class Queue:
        asked = False

        def do_next(self, *_):
            self.asked = True

    monkeypatch.setenv(packages.VARIABLE, sites)
    offered_packages.record()
    monkeypatch.setenv(packages.VARIABLE, workers)
    monkeypatch.setattr(tasks, "_PAUSE_SECONDS", 0)
    monkeypatch.setattr(tasks, "Sandbox", lambda: sandbox)
    monkeypatch.setitem(tasks.app.conf, "worker_concurrency", 1)
    tasks._Worker(Heartbeat.Role.MATCHES)._take_jobs(queue := Queue())
    assert queue.asked == (problem is None)
    assert (problem or "") in Heartbeat.objects.get().problem


def test_doctor_names_one_that_cannot_work(sandbox, monkeypatch):
    assert [*health.modules()] == []
    monkeypatch.setenv(packages.VARIABLE, "no_such")
    [finding] = health.modules()
    assert (finding.level, "no_such" in finding.remedy) == (health.Level.FAILED, True)
