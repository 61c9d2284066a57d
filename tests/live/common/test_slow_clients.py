"""The site beside slow and stalled clients, directly and behind a real Caddy."""

import hashlib
import os
import re
import select
import signal
import socket
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psutil
import pytest

from engine.limits import KB, MB
from tests.live.operations.test_serve import TRIVIAL, submit
from tests.live.servers import Arena, Caddy, wait_for

pytestmark = pytest.mark.slow

HOST = "arena.example.org"
LINES = 400_000  # of a download of 40 MB

SETTINGS = """
from arena.settings import *
ROOT_URLCONF = "more_urls"
"""
URLS = f"""
from django.conf import settings
from django.http import JsonResponse
from django.urls import path
from arena.models import User
from arena.services.common.downloads import attachment
from arena.services.common.downloads import Download
from arena.urls import *
from arena.web.accounts.throttling import client_address
from arena.web.common import request_bodies

request_bodies._ON_DISK_BYTES = 0  # which leaves room for eight of the largest files

def lines(breaks):
    try:
        for number in range({LINES}):
            if number % 10_000 == 0:
                assert User.objects.exists() and not (breaks and number)
            yield b"%099d\\n" % number
    finally:
        with (settings.ARENA_DATA_DIR / "ended").open("a") as file:
            print(number, file=file)

urlpatterns = [
    path("large", lambda r: attachment(Download("large", "text/plain", lines("breaks" in r.GET)))),
    path("who", lambda r: JsonResponse([client_address(r), r.scheme], safe=False)),
    *urlpatterns,
]
"""
SECURE = {"X-Forwarded-Proto": "https"}


def head(method, path, *lines):
    start = [f"{method} {path} HTTP/1.1", f"Host: {HOST}", "X-Forwarded-Proto: https"]
    return "\r\n".join([*start, *lines, "", ""]).encode()


def form_head(size, *lines):
    kind = "Content-Type: multipart/form-data; boundary=b"
    return head("POST", "/api/v1/bots/", kind, f"Content-Length: {size}", *lines)


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    folder = tmp_path_factory.mktemp("slow")
    (folder / "more_settings.py").write_text(SETTINGS)
    (folder / "more_urls.py").write_text(URLS)
    (folder / "spool").mkdir()
    arena = Arena(
        folder / "arena",
        DJANGO_SETTINGS_MODULE="more_settings",
        PYTHONPATH=str(folder),
        TMPDIR=str(folder / "spool"),
        ARENA_PUBLIC_URL=f"https://{HOST}",
    )
    arena.command = ["sh", "-c", 'ulimit -Sn 200; exec "$@"', "sh", *arena.command]
    try:
        yield arena.start("--only", "web")
    finally:
        arena.kill()


@pytest.fixture(scope="module")
def api(arena):
    with arena.client("ada") as api:
        api.headers.update(SECURE)
        yield api


@pytest.fixture(scope="module")
def caddy(arena, tmp_path_factory):
    proxy = Caddy(tmp_path_factory.mktemp("caddy"), arena.port)
    try:
        yield proxy.start()
    finally:
        proxy.kill()


@pytest.fixture
def connect():
    """Opens a connection that sends some bytes, and reads only if the test does."""
    with ExitStack() as stack:

        def connect(port, data):
            client = stack.enter_context(socket.socket())
            client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * KB)
            client.settimeout(60)
            client.connect(("127.0.0.1", port))
            client.sendall(data)
            return client

        yield connect


def memory(arena):
    return sum(process.memory_info().rss for process in arena.parts("web"))


def spooled(arena):
    """The bytes on disk of each body that the web server holds."""
    sizes = []
    for process in arena.parts("web"):
        for link in Path(f"/proc/{process.pid}/fd").iterdir():
            with suppress(FileNotFoundError):
                if "/spool/" in os.readlink(link):
                    sizes.append(link.stat().st_blocks * 512)
    return sizes


def status_of(client):
    return int(client.recv(12)[9:])


def ended(arena):
    """How many lines had been made of each download that has ended."""
    path = arena.folder / "data" / "ended"
    return list(map(int, path.read_text().split())) if path.exists() else []


def test_it_answers_beside_hundreds_who_stall_in_every_way(arena, api, connect):
    for _ in range(20):  # so that what the first requests load is not counted
        api.get("bots/").raise_for_status()
    before, downloads = memory(arena), len(ended(arena))
    stalls = (b"", head("GET", "/")[:-4], form_head(MB) + b"--b\r\n")
    held = [connect(arena.port, data) for data in stalls for _ in range(150)]
    readers = [connect(arena.port, head("GET", "/large")) for _ in range(100)]
    assert {status_of(reader) for reader in readers} == {200}

    assert api.get(f"{arena.url}/leaderboards/skyjo/").status_code == 200
    assert submit(api, "quick").status_code == 201
    digest = hashlib.sha256()
    with api.stream("GET", f"{arena.url}/large") as whole:
        for piece in whole.iter_bytes():
            digest.update(piece)
    assert (
        digest.digest() == hashlib.sha256(b"".join(b"%099d\n" % n for n in range(LINES))).digest()
    )
    assert memory(arena) - before < 100 * MB  # the readers have asked for 4 GB

    for client in held + readers:
        client.close()
    wait_for(lambda: len(ended(arena)) == downloads + 101, "the downloads to be given up")
    assert sorted(ended(arena)[downloads:])[99] * 100 < MB
    assert "Traceback" not in arena.output


def test_slow_uploads_behind_caddy_block_nobody_and_arrive_whole(api, caddy, connect):
    parts = {"name": b"slow", "game": b"skyjo", 'file"; filename="bot.py': TRIVIAL}
    form = b"".join(
        b'--b\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s\r\n' % (name.encode(), value)
        for name, value in parts.items()
    )
    form += b"--b--\r\n"
    start = form_head(len(form), f"Authorization: {api.headers['Authorization']}")
    slow = [connect(caddy.port, start + form[:50]) for _ in range(100)]
    assert api.get(f"{caddy.url}/api/v1/bots/").status_code == 200
    for byte in form[50:]:
        slow[0].sendall(bytes([byte]))
    assert status_of(slow[0]) == 201
    [bot] = api.get("bots/?game=skyjo&owner=ada").json()["results"]
    assert api.get(f"bots/{bot['id']}/versions/1/source/").content == TRIVIAL


def test_an_idle_connection_from_caddy_is_left_for_caddy_to_close(arena, api, caddy):
    """If we closed it, a request that Caddy sent at that moment would get a 502."""

    def open_to_the_site():
        found = psutil.Process(caddy.process.pid).net_connections()
        return {c.laddr for c in found if c.raddr and c.raddr.port == arena.port}

    api.get(f"{caddy.url}/healthz").raise_for_status()
    time.sleep(6)  # servers commonly wait 2 or 5 s
    assert open_to_the_site()


def test_stalled_uploads_take_bounded_disk_and_give_way_to_a_new_one(arena, api, connect):
    stalled = [connect(arena.port, form_head(5 * MB) + bytes(4 * MB)) for _ in range(40)]
    large = TRIVIAL + b"#" * (4 * MB)
    assert submit(api, "large", large).status_code == 201
    wait_for(lambda: 8 * MB <= sum(spooled(arena)) <= 2 * 40 * MB, "the oldest to be dropped", 20)
    answered = select.select(stalled, [], [], 60)[0]
    assert {status_of(client) for client in answered} == {503}
    for client in stalled:
        client.close()
    wait_for(lambda: not spooled(arena), "the rest to be deleted")


def test_only_the_ends_of_an_oversize_upload_are_kept(arena, api, connect):
    start = b'--b\r\nContent-Disposition: form-data; name="file"; filename="bot.py"\r\n\r\n'
    field = b'\r\n--b\r\nContent-Disposition: form-data; name="%s"\r\n\r\n%s'
    end = field % (b"name", b"huge") + field % (b"game", b"skyjo") + b"\r\n--b--\r\n"
    lines = f"Authorization: {api.headers['Authorization']}", "Connection: close"
    client = connect(arena.port, form_head(len(start) + 100 * MB + len(end), *lines) + start)
    client.sendall(b"#" * (100 * MB))
    assert 0 < sum(spooled(arena)) < 7 * MB
    client.sendall(end)
    answer = client.makefile("rb").read().decode()
    assert re.search(r'(?s)^HTTP/1.1 400.*\{"file":\["[^"]*limit of 5 MB[^"]*"\]\}', answer)


def test_a_download_that_breaks_does_not_look_complete(arena, api):
    with pytest.raises(httpx.RemoteProtocolError):
        api.get(f"{arena.url}/large?breaks")


def test_only_the_address_that_the_proxy_added_counts(arena, api):
    forged = [("X-Forwarded-For", "192.0.2.1"), ("X-Forwarded-For", "192.0.2.2, 192.0.2.3")]
    headers = [*forged, ("X_Forwarded_For", "192.0.2.4")]
    assert api.get(f"{arena.url}/who", headers=headers).json() == ["192.0.2.3", "https"]
    plain = api.get(f"{arena.url}/who", headers={"X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == f"https://{HOST}/who"


def test_an_endless_address_or_header_is_refused(arena, api, connect):
    assert api.get("bots/", params={"search": "x" * 5000}).status_code == 414
    assert status_of(connect(arena.port, head("GET", "/")[:-2] + b"X: " + b"x" * 70_000)) == 400


def test_visitors_queue_while_the_web_server_restarts(arena, connect):
    old = arena.parts("web")
    for process in old:
        process.send_signal(signal.SIGSTOP)
    visitors = [connect(arena.port, head("GET", "/healthz")) for _ in range(150)]
    for process in old:
        process.kill()
    assert {status_of(visitor) for visitor in visitors} == {200}
