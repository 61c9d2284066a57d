"""Reads and checks the operator's settings from the environment. An empty value means unset."""

import ipaddress
import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
import idna
import platformdirs

from arena.django_setup import is_only_looking
from engine import host_resources
from engine.errors import InputError
from engine.game import Game
from engine.games import GAMES
from engine.limits import KB, MB, PlayLimits, UploadLimits, check_cpu_seconds

Number = TypeVar("Number", int, float)

APPLICATION_NAME = "card-bot-arena"  # how our connections introduce themselves to PostgreSQL

# Each thread keeps a connection to the database.
WEB_PROCESSES, PAGE_THREADS, DOWNLOAD_THREADS = 2, 8, 2
CHECK_WORKERS = 2  # so that one bot that hangs does not hold up the next upload


@dataclass(frozen=True)
class Limits:
    play: PlayLimits
    upload: UploadLimits
    signups_per_day: int
    uploads_per_hour: int
    active_bots: int
    stored_bytes: int
    stored_console_bytes: int
    unfinished_tournaments: int
    games: int
    organiser_games: int
    compare_deals: int
    compare_seconds: float


@dataclass(frozen=True)
class SignOnProvider:
    issuer: str  # with no final slash
    client_id: str
    client_secret: str = field(repr=False)
    name: str
    trusted_domains: frozenset[str]


def limits() -> Limits:
    cpu_seconds = _number("ARENA_CPU_SECONDS", PlayLimits.cpu_seconds)
    with _errors_named_after("ARENA_CPU_SECONDS"):
        check_cpu_seconds(cpu_seconds)
    return Limits(
        play=PlayLimits(
            cpu_seconds=cpu_seconds,
            memory_bytes=_size("ARENA_MEMORY_MB", PlayLimits.memory_bytes, MB),
            console_bytes=_size("ARENA_CONSOLE_KB", PlayLimits.console_bytes, KB),
        ),
        upload=UploadLimits(
            upload_bytes=_size("ARENA_UPLOAD_MB", UploadLimits.upload_bytes, MB),
            unpacked_bytes=_size("ARENA_UNPACKED_MB", UploadLimits.unpacked_bytes, MB),
            files=_number("ARENA_UPLOAD_FILES", UploadLimits.files),
        ),
        signups_per_day=_number("ARENA_SIGNUPS_PER_DAY", 500),
        uploads_per_hour=_number("ARENA_UPLOADS_PER_HOUR", 60),
        active_bots=_number("ARENA_USER_BOTS", 20),
        stored_bytes=_size("ARENA_USER_UPLOADS_MB", 200 * MB, MB),
        stored_console_bytes=_size("ARENA_USER_CONSOLES_MB", 20 * MB, MB),
        unfinished_tournaments=_number("ARENA_USER_TOURNAMENTS", 2),
        games=_number("ARENA_USER_GAMES", 2_000),
        organiser_games=_number("ARENA_ORGANISER_GAMES", 2_000_000),
        compare_deals=_number("ARENA_COMPARE_DEALS", 2_000),
        compare_seconds=_number("ARENA_COMPARE_SECONDS", 120.0),
    )


def data_dir() -> Path:
    given = _text("ARENA_DATA_DIR") or platformdirs.user_data_dir("card-bot-arena", appauthor=False)
    path = Path(given).expanduser().absolute()
    if not is_only_looking():
        make_data_dir(path)
    return path


def make_data_dir(path: Path) -> None:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(path, error) from None


def secret_key(folder: Path) -> str:
    if given := _text("SECRET_KEY"):
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            if is_only_looking():
                return secrets.token_urlsafe(48)  # Django needs one, but nothing will be signed
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                os.link(draft.name, path)  # whole or not at all, and the first process wins
        key = path.read_text().strip()
    except OSError as error:
        raise _unwritable(folder, error) from None
    if not key:
        raise InputError(f"{path} is empty. Delete it, and a new key will be made.")
    return key


def database(folder: Path) -> dict[str, Any]:
    url = _url("DATABASE_URL", "postgres://USER:PASSWORD@HOST/NAME", "postgresql", "sqlite")
    found: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(folder / "arena.sqlite3")}
    )
    if found["NAME"] in ("", ":memory:"):
        raise InputError(
            "DATABASE_URL must end with a database's name, as in postgres://HOST/NAME."
        )
    options: dict[str, Any]
    if found["ENGINE"].endswith("sqlite3"):
        found["ENGINE"] = "arena.databases.sqlite"
        options = {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA secure_delete=ON",
            # A deferred transaction that must start writing fails at once instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        }
    else:
        found["ENGINE"] = "arena.databases.postgresql"
        options = {
            "application_name": APPLICATION_NAME,
            "connect_timeout": 5,
            # Or a database host that vanishes would hold its clients for hours.
            "keepalives_idle": 15,
            "keepalives_interval": 5,
            "keepalives_count": 3,
            "tcp_user_timeout": 30_000,
        }
    reuse = {"CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}
    return {**found, **reuse, "OPTIONS": options | found.get("OPTIONS", {})}


def redis_url() -> str:
    url = _url("REDIS_URL", "redis://HOST:6379/0", "rediss", "redis+socket")
    parts = urlsplit(url)
    if parts.scheme != "rediss":
        return url
    # Left to itself, Celery would accept any certificate.
    options = {"ssl_cert_reqs": "required", "ssl_check_hostname": "true"}
    options |= parse_qsl(parts.query)
    if not re.fullmatch(
        "required|optional|none|CERT_(REQUIRED|OPTIONAL|NONE)", options["ssl_cert_reqs"]
    ):
        raise InputError("REDIS_URL must have ssl_cert_reqs=required, optional or none.")
    return parts._replace(query=urlencode(options)).geturl()


def public_url() -> str:
    """The site's address, spelled as browsers send it, to compare with `Host` and `Origin`."""
    example = "https://arena.example.org"
    url = _url("ARENA_PUBLIC_URL", example, "http").rstrip("/")
    if not url:
        return ""
    parts = urlsplit(url)
    with suppress(ValueError):
        if "@" not in url and url.partition("://")[2] == parts.netloc:
            is_usual = parts.port in (None, {"http": 80, "https": 443}[parts.scheme])
            port = "" if is_usual else f":{parts.port}"
            return f"{parts.scheme}://{_ascii_host(parts.hostname or '')}{port}"
    raise InputError(f"ARENA_PUBLIC_URL must look like {example}, with nothing after the host.")


def _ascii_host(host: str) -> str:
    if ":" in host:
        host = f"[{ipaddress.IPv6Address(host)}]"
    elif not host.isascii():  # Python's own codec is older than browsers', and turns ß into ss
        host = idna.encode(host, uts46=True).decode()
    if not re.fullmatch(r"[a-z0-9.-]+|\[[a-f0-9:.]+\]", host):  # Django would answer only 400
        raise ValueError(host)
    return host


def mail() -> dict[str, Any]:
    """Django's mail settings, or none if there is no mail server."""
    url = _url("EMAIL_URL", "smtp+tls://USER:PASSWORD@HOST:587", "smtp", "smtp+ssl")
    host = urlsplit(public_url()).hostname
    if not url:
        return {}
    if not host:  # a link built from a request's Host header could be made to point anywhere
        raise InputError("EMAIL_URL needs ARENA_PUBLIC_URL, for the links in the mail.")
    if ":" in host:
        host = f"[IPv6:{host}]"  # as RFC 5321 writes such an address
    sender = {"DEFAULT_FROM_EMAIL": _text("ARENA_MAIL_FROM") or f"arena@{host}"}
    return {**environ.Env.email_url_config(url), **sender, "EMAIL_TIMEOUT": 10}


def sign_on_provider() -> SignOnProvider | None:
    """The OpenID Connect provider, or None if single sign-on is off."""
    needed = ("ARENA_OIDC_ISSUER", "ARENA_OIDC_CLIENT_ID", "ARENA_OIDC_CLIENT_SECRET")
    optional = ("ARENA_OIDC_NAME", "ARENA_OIDC_TRUSTED_DOMAINS")
    if not (given := [name for name in (*needed, *optional) if _text(name)]):
        return None
    if missing := [name for name in (*needed, "ARENA_PUBLIC_URL") if not _text(name)]:
        raise InputError(
            f"Single sign-on also needs {' and '.join(missing)}. "
            f"To leave it off, unset {' and '.join(given)}."
        )
    domains = _text("ARENA_OIDC_TRUSTED_DOMAINS").lower().replace(",", " ").split()
    if not all(re.fullmatch(r"[a-z0-9-]+(\.[a-z0-9-]+)+", domain) for domain in domains):
        raise InputError("ARENA_OIDC_TRUSTED_DOMAINS must look like example.edu,cs.example.edu.")
    issuer = _issuer()
    return SignOnProvider(
        issuer=issuer,
        client_id=_text("ARENA_OIDC_CLIENT_ID"),
        client_secret=_text("ARENA_OIDC_CLIENT_SECRET"),
        name=_text("ARENA_OIDC_NAME") or urlsplit(issuer).netloc,
        trusted_domains=frozenset(domains),
    )


def _issuer() -> str:
    example = "https://login.example.edu"
    url = _url("ARENA_OIDC_ISSUER", example, "http")
    parts = urlsplit(url)
    if not parts.hostname or set(url) & set("@?# "):
        raise InputError(f"ARENA_OIDC_ISSUER must look like {example}, with at most a path.")
    if parts.scheme == "http" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        raise InputError("ARENA_OIDC_ISSUER must start with https://, unless it is on localhost.")
    return url.rstrip("/").removesuffix("/.well-known/openid-configuration")


def workers() -> int:
    """How many matches to play at once. By default one a core, as far as memory allows."""
    # Few bots come near their limit, so plan for four of them rather than for eight.
    per_worker = 4 * limits().play.memory_bytes
    fitting = min(host_resources.cores(), host_resources.memory_bytes() // per_worker)
    return _number("ARENA_WORKERS", max(1, fitting))


def usual_seats(game: Game) -> list[int]:
    """The table sizes that a game has boards for: its smallest, and 4 if it allows that."""
    return sorted({game.seats[0]} | ({4} & set(game.seats)))


def ladder_boards() -> list[tuple[str, int]]:
    """The ladder's games and table sizes: the usual ones, and any that the operator adds."""
    boards = {(game.name, seats) for game in GAMES.values() for seats in usual_seats(game)}
    for entry in filter(None, _text("ARENA_LADDER_BOARDS").replace(" ", "").split(",")):
        name, _, seats = entry.partition(":")
        if not seats.isdecimal():
            raise InputError(f"ARENA_LADDER_BOARDS must look like skyjo:3,skyjo:8, not {entry!r}.")
        if name in GAMES:  # only the database can tell a mistyped name from a game that has gone
            with _errors_named_after("ARENA_LADDER_BOARDS"):
                GAMES[name].check_seats(int(seats))
        boards.add((name, int(seats)))
    return sorted(boards)


def choice(name: str, *choices: str) -> str:
    """One of `choices`, of which the first is the default."""
    value = _text(name).lower() or choices[0]
    if value not in choices:
        raise InputError(f"{name} must be {' or '.join(choices)}, not {value!r}.")
    return value


def _text(name: str) -> str:
    """A variable's value, without the quotes that Docker passes on from a file of settings.

    `environ.Env` is not used for this. It would take a secret that starts with `$` for the name of
    another variable, and read `5MB` as 5 and `1e3` as 13.
    """
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", os.environ.get(name, "").strip())


def _url(name: str, example: str, *other_schemes: str) -> str:
    """A variable's URL, once checked. A refusal never quotes it, as it may hold a password."""
    url = _text(name)
    with suppress(ValueError):
        parts = urlsplit(url)
        is_known = parts.scheme in (urlsplit(example).scheme, *other_schemes)
        # A bare / ? or # in a password ends the host early, and the rest would then be shown.
        is_cut_short = bool(parts.netloc) and "@" in parts.path + parts.query + parts.fragment
        if not url or (is_known and parts.port != 0 and not is_cut_short):
            return url
    hint = " In a name or password, write @ as %40, / as %2F, # as %23 and ? as %3F." * ("@" in url)
    raise InputError(f"{name} must look like {example}.{hint}")


def _number(name: str, default: Number) -> Number:
    with suppress(ValueError):
        value = type(default)(_text(name) or default)
        if 0 < value < 2**53:
            return value
    wanted = "whole number" if isinstance(default, int) else "number"
    raise InputError(f"{name} must be a {wanted} above 0, not {_text(name)!r}.")


def _size(name: str, default_bytes: int, unit: int) -> int:
    return max(1, int(_number(name, default_bytes / unit) * unit))


@contextmanager
def _errors_named_after(variable: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{variable} is wrong. {error}") from None


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(
        f"Cannot keep data in {folder}: {error.strerror}. "
        "Choose another folder with --data or ARENA_DATA_DIR."
    )
