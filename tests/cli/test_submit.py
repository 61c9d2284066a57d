"""`arena submit`, against a small server that answers as the REST API does."""

import json
import os
import select
import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from shutil import which

import pytest

from arena.cli.workbench.submitting.api_client import Client
from tests.cli.command import arena
from tests.engine.intake.samples import BOT, tarred
from tests.parts import require


@pytest.fixture(autouse=True)
def _at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    for name in list(os.environ):
        if name.upper().endswith(("_PROXY", "_CA_BUNDLE")) or name.startswith("SSL_CERT"):
            monkeypatch.delenv(name)
    monkeypatch.setattr("arena.cli.workbench.submitting.submit._POLL_SECONDS", 0)
    Path("mine.py").write_bytes(BOT)


@contextmanager
def serving(handler, tls=None, **state):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), handler) as server:
        vars(server).update(state, daemon_threads=True, seen=[], port=server.server_address[1])
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


class Api(BaseHTTPRequestHandler):
    """It has one bot. A version that is pending is rejected at the second look."""

    def do_POST(self):
        self.server.seen.append(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer({"bot": 7} if "entry" in self.path else self.bot(), self.server.status)

    def do_GET(self):
        if self.path.endswith("bots/7/versions/1/source/"):
            self.answer(self.server.first_source)
        else:
            self.answer(self.bot() if "bots" in self.path else {"game": "skyjo"})

    def bot(self):
        statuses = self.server.statuses
        self.server.statuses = [status.replace("pending", "rejected") for status in statuses]
        versions = [{"number": n, "status": s, "error": ""} for n, s in enumerate(statuses, 1)]
        if comparison := vars(self.server).get("comparison"):
            versions[-1]["comparison"] = comparison
        return {"id": 7, "name": "mine", "active_version": 1, "versions": versions}

    def answer(self, body, status=200):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())


class Socks5(socketserver.BaseRequestHandler):
    """Whatever address it is asked for, it connects to the test's own server."""

    def handle(self):
        client = self.request
        client.recv(256), client.sendall(b"\5\0")
        self.server.seen.append(client.recv(256)), client.sendall(b"\5\0\0\1" + bytes(6))
        with socket.create_connection(("127.0.0.1", self.server.target)) as far:
            while ready := select.select([client, far], [], [], 30)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                (far if ready[0] is client else client).sendall(data)


def submit(address, *flags, bot="mine.py", **keywords):
    done = arena("submit", "skyjo", bot, "--server", address, "--token", "t", *flags, **keywords)
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("flags", [[], ["--contest", "1"]], ids=["bot", "entry"])
@pytest.mark.parametrize(
    ("newest", "first_source", "same_as", "now", "verdict"),
    [
        ("ready", BOT, 1, "now active", "ready"),
        ("pending", BOT, 1, "now active", "ready"),
        ("pending", BOT + b"# older", 2, "still being checked", "rejected"),
    ],
    ids=["a ready version", "a ready version beside a check", "the version being checked"],
)
def test_files_that_add_no_version_are_said_to(flags, newest, first_source, same_as, now, verdict):
    with serving(Api, status=200, statuses=["ready", newest], first_source=first_source) as api:
        said = submit(f"http://127.0.0.1:{api.port}", *flags, status=int(verdict != "ready"))
    assert f"same as version {same_as} of mine, so no version was added" in said
    assert f"That version is {now}.\nmine, version {same_as}, is {verdict}." in said
    assert "Uploaded" not in said


@pytest.mark.parametrize(
    ("verdict", "said"),
    [("playing", "Is it better than version 1? See {}/bots/7/#verdict"), ("better", "It is.")],
)
def test_it_gives_a_new_versions_verdict_or_where_to_find_it(verdict, said):
    comparison = {"verdict": verdict, "earlier": 1, "text": "It is."}
    with serving(Api, status=201, statuses=["ready", "ready"], comparison=comparison) as api:
        address = f"http://127.0.0.1:{api.port}"
        assert said.format(address) in submit(address)


def test_a_tarball_is_sent_under_its_bare_name():
    Path("mine.tar.gz").write_bytes(tarred({"bot.py": BOT}))
    with serving(Api, status=201, statuses=["ready", "ready"]) as api:
        said = submit(f"http://127.0.0.1:{api.port}", bot="mine.tar.gz")
    assert "mine, version 2, is ready." in said
    assert b'name="name"\r\n\r\nmine\r\n' in api.seen[0]


@pytest.fixture
def company(tmp_path):
    """A server whose certificate is signed by itself alone."""
    require(bool(which("openssl")), "openssl")
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=own "
        "-days 1 -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out own.pem".split(),
        check=True,
        capture_output=True,
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("own.pem", "key.pem")
    with serving(Api, tls, status=201, statuses=["ready"]) as api:
        api.address = f"https://127.0.0.1:{api.port}"
        yield api


@pytest.mark.parametrize("scheme", ["socks5h", "socks"])
def test_it_goes_through_a_socks_proxy(company, scheme):
    with serving(Socks5, target=company.port) as proxy:
        settings = {"ALL_PROXY": f"{scheme}://127.0.0.1:{proxy.port}", "SSL_CERT_FILE": "own.pem"}
        assert "is ready" in submit(company.address, env=settings)
    assert len(proxy.seen) == 2


def test_a_proxy_of_no_use_is_explained_unless_it_is_not_needed(company):
    settings = {"ALL_PROXY": "socks4://ann:secret@127.0.0.1:1", "SSL_CERT_FILE": "own.pem"}
    said = submit(company.address, env=settings, status=2)
    assert "The socks4 proxy" in said
    assert "secret" not in said
    assert "is ready" in submit(company.address, env=settings | {"NO_PROXY": "fd00::/8,127.0.0.1"})


def test_a_companys_certificate_is_trusted_only_once_it_is_named(company):
    assert "SSL_CERT_FILE" in submit(company.address, status=1)
    assert company.seen == []
    assert "is ready" in submit(company.address, env={"REQUESTS_CA_BUNDLE": "own.pem"})
    assert "cannot be read" in submit(company.address, env={"SSL_CERT_FILE": "mine.py"}, status=2)


def test_the_systems_own_store_is_trusted(company, monkeypatch):
    """truststore looks for a system's store in these places where OpenSSL knows of none."""
    nowhere = ssl.DefaultVerifyPaths(*[None] * 6)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: nowhere)
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", ["own.pem"])
    with Client.connect(company.address, "t") as client:
        assert client.get("bots/7/")["name"] == "mine"
