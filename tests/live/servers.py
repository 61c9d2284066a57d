"""Real servers that a test starts for itself, and so may freeze or kill."""

import fcntl
import glob
import hashlib
import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psutil
import psycopg

from tests.parts import require, require_sandbox

ARENA = [sys.executable, "-P", "-m", "arena.cli"]

_NOT_AS_ROOT = {"user": "nobody"} if os.geteuid() == 0 else {}  # some servers refuse to be root


def wait_for(condition, what, seconds=300):
    """The condition's first true value. The deadline only keeps a broken test from hanging."""
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"gave up waiting for {what}"
        time.sleep(min(0.05 + waited / 10, 0.5))  # each look takes a core from what is awaited
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def clean_environment(**settings):
    ours = re.compile(r"ARENA_|DATABASE_URL|REDIS_URL|DJANGO_SETTINGS_MODULE")
    return {name: value for name, value in os.environ.items() if not ours.match(name)} | settings


def _migrate(**settings):
    with tempfile.TemporaryDirectory() as data:
        environment = clean_environment(ARENA_DATA_DIR=data, **settings)
        subprocess.run([*ARENA, "manage", "migrate", "-v0"], env=environment, check=True)


def migrated_sqlite_file():
    """Made once for these migrations and libraries, and shared by every process that tests."""
    root = Path(__file__).parents[2]
    files = [root / "requirements.txt", *sorted(root.glob("arena/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
    made = root / ".pytest_cache" / f"migrated-{digest[:16]}.sqlite3"
    made.parent.mkdir(exist_ok=True)
    with made.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not made.exists():
            with tempfile.TemporaryDirectory(dir=made.parent) as folder:
                _migrate(DATABASE_URL=f"sqlite:///{folder}/draft")
                with closing(sqlite3.connect(f"{folder}/draft")) as draft:
                    draft.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                os.replace(f"{folder}/draft", made)
    return made


class Server:
    process = None

    def family(self):
        """The server's process and all its descendants."""
        with suppress(psutil.NoSuchProcess):
            if self.process and self.process.poll() is None:
                parent = psutil.Process(self.process.pid)
                return [parent, *parent.children(recursive=True)]
        return []

    def signal_all(self, number):
        for member in self.family():
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)

    def kill(self):
        self.signal_all(signal.SIGKILL)
        if self.process:
            self.process.wait()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Redis(Server):
    def __init__(self, certificate=None, key=None):
        """With a certificate, it speaks only TLS."""
        require(bool(shutil.which("redis-server")), "redis-server")
        self.port = free_port()
        self.url = f"{'rediss' if certificate else 'redis'}://127.0.0.1:{self.port}/0"
        self._flags = ["--port", str(self.port)]
        if certificate:
            self._flags = ["--port", "0", "--tls-port", str(self.port), "--tls-auth-clients", "no"]
            self._flags += ["--tls-cert-file", certificate, "--tls-key-file", key]

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", *self._flags, "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd="/")
        wait_for(lambda: is_listening(self.port), "Redis")
        return self


class Caddy(Server):
    """In front of that port. It speaks plain HTTP, but tells the site that visitors use HTTPS."""

    def __init__(self, folder, site_port):
        require(bool(shutil.which("caddy")), "caddy")
        self._folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        lines = ["{", "admin off", "auto_https off", "}", f":{self.port} {{", "bind 127.0.0.1"]
        lines += [f"reverse_proxy 127.0.0.1:{site_port} {{", "header_up X-Forwarded-Proto https"]
        (folder / "Caddyfile").write_text("\n".join([*lines, "}", "}"]))

    def start(self):
        own = {"PATH": os.environ["PATH"], "HOME": str(self._folder)}
        options = {"cwd": self._folder, "env": own, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(["caddy", "run"], **options)
        wait_for(lambda: is_listening(self.port), "Caddy")
        return self


class Postgres(Server):
    def __init__(self, *flags):
        self._flags = flags
        found = sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb")) or [shutil.which("initdb")]
        require(bool(found[-1]), "PostgreSQL's server programs")
        self._programs = Path(found[-1]).parent
        self._folder = tempfile.mkdtemp(prefix="arena-postgres-")
        if _NOT_AS_ROOT:
            shutil.chown(self._folder, "nobody")
        self.port = free_port()
        self._databases, self._template = 0, None
        flags = ["--auth=trust", "--username=arena", "--encoding=UTF8", "--no-locale", "--no-sync"]
        initdb = [self._programs / "initdb", *flags, self._folder]
        subprocess.run(initdb, check=True, capture_output=True, cwd="/", **_NOT_AS_ROOT)

    def start(self):
        wait_for(self._launched, "PostgreSQL")
        return self

    def new_database(self, how=""):
        self._databases += 1
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE arena{self._databases} {how}")
        return self._url(f"arena{self._databases}")

    def migrated_database(self):
        """With an arena's tables, and none of its rows. Copying is far quicker than migrating."""
        if self._template is None:
            self._template = self.new_database()
            _migrate(DATABASE_URL=self._template)
        return self.new_database(f"TEMPLATE {self._template.rpartition('/')[2]}")

    def has_database(self, name):
        with psycopg.connect(self._url("postgres")) as connection:
            return (name,) in connection.execute("SELECT datname FROM pg_database").fetchall()

    def close(self):
        self.kill()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _url(self, database):
        return f"postgres://arena@127.0.0.1:{self.port}/{database}"

    def _launched(self):
        # Just after a kill it may refuse to start, until the old processes have gone.
        if self.process is None or self.process.poll() is not None:
            flags = ["-D", self._folder, "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
            command = [self._programs / "postgres", *flags, *self._flags]
            self.process = subprocess.Popen(
                command, stderr=subprocess.DEVNULL, cwd="/", **_NOT_AS_ROOT
            )
        with suppress(psycopg.OperationalError):
            psycopg.connect(self._url("postgres"), connect_timeout=5).close()
            return True


class PgBouncer(Server):
    """In front of that database, with these lines added to its own defaults."""

    def __init__(self, database_url, settings):
        self._program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
        require(bool(self._program), "pgbouncer")
        self._folder, self.port = Path(tempfile.mkdtemp(prefix="arena-pgbouncer-")), free_port()
        self._folder.chmod(0o755)
        direct = urlsplit(database_url)
        self.url = database_url.replace(f":{direct.port}/", f":{self.port}/")
        (self._folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={direct.port} user={direct.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            f"unix_socket_dir =\nauth_type = any\n{settings}"
        )

    def start(self):
        command = [self._program, "--quiet", self._folder / "ini"]
        self.process = subprocess.Popen(command, cwd="/", **_NOT_AS_ROOT)
        wait_for(lambda: is_listening(self.port), "PgBouncer")
        return self

    def close(self):
        self.kill()
        shutil.rmtree(self._folder)


class Arena(Server):
    """`arena serve`, with the ladder off unless the settings say otherwise."""

    def __init__(self, folder, command=ARENA, **settings):
        require_sandbox()
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.command, self.port = folder, command, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        defaults = {
            "ARENA_DATA_DIR": str(folder / "data"),
            "ARENA_LADDER": "off",
            "ARENA_COMPARE": "off",
        }
        self.environment = clean_environment(**defaults | settings)
        self._log = folder / "serve.log"

    @property
    def output(self):
        return self._log.read_text()

    def migrated(self):
        """Gives a new SQLite arena its tables by copying a file, which is far quicker."""
        file = Path(self.environment["ARENA_DATA_DIR"], "arena.sqlite3")
        if not ("DATABASE_URL" in self.environment or file.exists()):
            file.parent.mkdir(mode=0o700, exist_ok=True)
            shutil.copy(migrated_sqlite_file(), file)
        return self

    def start(self, *flags, from_nothing=False):
        if not from_nothing:
            self.migrated()
        with self._log.open("a") as log:
            starts = self.output.count("Running:")
            command = [*self.command, "serve", "--port", str(self.port), *flags]
            self.process = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )

        def has_started():
            assert self.process.poll() is None, self.output
            return self.output.count("Running:") > starts

        wait_for(has_started, "arena serve")
        return self

    def stop(self):
        """As Ctrl-C does."""
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(300)

    def run(self, *arguments, check=True):
        command = [*self.command, *map(str, arguments)]
        options = {"env": self.environment, "cwd": self.folder, "text": True, "timeout": 300}
        done = subprocess.run(command, capture_output=True, check=False, **options)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    def client(self, name=None, admin=False):
        """For the REST API, as that user, whose account is made if it is missing."""
        token = name and self.run("user", name, *["--admin"] * admin).stdout.strip()
        headers = {"Authorization": f"Token {token}"} if token else {}
        return httpx.Client(
            base_url=f"{self.url}/api/v1/", headers=headers, timeout=60, trust_env=False
        )

    def parts(self, name):
        """The processes of `web`, `scheduler`, `matches`, `checks`, `template` or `bot`."""
        found = []
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                if _part_of(process) == name:
                    found.append(process)
        return found

    def sql(self, statement):
        """Straight to the database, for what no route shows or does. Returns any rows."""
        if url := self.environment.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True, connect_timeout=5)
        else:
            path = Path(self.environment["ARENA_DATA_DIR"], "arena.sqlite3")
            connection = sqlite3.connect(path, timeout=60, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _part_of(process):
    words = process.cmdline()
    if "engine.sandbox.template" in words:
        return "bot" if psutil.Process(process.ppid()).cmdline() == words else "template"
    if "--queues" in words:
        return words[words.index("--queues") + 1]
    return "web" if "run_web" in words else "scheduler" if "run_scheduler" in words else None
