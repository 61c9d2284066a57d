"""Checks on each part of the service, each with its remedy."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection

from arena import celery, config
from arena.models import GameRules, Heartbeat, RulesVersion, User
from arena.services.accounts.sign_on import provider
from arena.services.common.refusals import require
from arena.services.games import availability, offered_packages
from arena.services.jobs import heartbeats
from arena.services.operations import database_checks, installing_games, metrics, schema_migrations
from arena.services.operations.backups import automatic
from engine.errors import ArenaError
from engine.limits import MB
from engine.sandbox.template_pool import check_packages, check_sandbox
from engine.text import one_line

Role = Heartbeat.Role

_GB = 1024 * MB
_FULL_BYTES, _LOW_BYTES = 100 * MB, _GB

# The most connections to the database that each part holds at once.
_SITE_CONNECTIONS = config.WEB_PROCESSES * (config.PAGE_THREADS + config.DOWNLOAD_THREADS)
_SCHEDULER_CONNECTIONS, _WORKER_CONNECTIONS = 7, 2
_MORE_CONNECTIONS = (
    "Put PgBouncer in front of PostgreSQL, with `pool_mode = transaction`, or raise PostgreSQL's "
    "`max_connections`, or run fewer workers."
)

_OPTIONAL_LAYERS = {
    "namespaces": "allow unprivileged user namespaces (Docker and Ubuntu 24.04 do not, by default)",
    "landlock": "use Linux 5.13 or later, with Landlock switched on",
}
_ROLES = {
    Role.MATCHES: ("Match workers", "no match is played", "worker"),
    Role.CHECKS: ("Upload workers", "no upload is checked", "worker"),
    Role.SCHEDULER: ("Scheduler", "no tournament starts and no worker is woken", "scheduler"),
}


class Level(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"


@dataclass(frozen=True)
class Finding:
    part: str
    level: Level
    detail: str
    remedy: str = ""


def sandbox() -> Finding:
    """Tests this machine's sandbox. Workers elsewhere report theirs in their heartbeats."""
    try:
        layers = check_sandbox()
    except ArenaError as error:
        return Finding("Sandbox", Level.FAILED, "Bots cannot be played here.", str(error))
    hints = [f"For {name}, {how}." for name, how in _OPTIONAL_LAYERS.items() if name not in layers]
    advice = " ".join(["These are enough to confine a bot.", *hints]) if hints else ""
    return Finding("Sandbox", Level.OK, f"Layers: {', '.join(layers)}.", advice)


def modules() -> Iterator[Finding]:
    """Tests the offered packages in this machine's sandbox, if there are any."""
    if not (listed := offered_packages.listed()):
        return
    try:
        check_packages()
    except ArenaError as error:
        yield Finding("Modules", Level.FAILED, "Bots cannot be played here.", str(error))
    else:
        yield Finding("Modules", Level.OK, f"Loaded and sealed: {', '.join(listed)}.")


def status_for(user: User) -> list[Finding]:
    require(user.is_superuser, "Only an administrator can see the service's status.")
    return service()


def service(thorough: bool = False) -> list[Finding]:
    """Checks all but the sandbox. Only if `thorough` is the whole of an SQLite file read."""
    database = _database(thorough)
    if database.level != Level.OK:  # the rest is known only through it
        return [database, _broker(), *_sign_on(), _disk()]
    upkeep = _backups() if database_checks.sqlite_file() else _connections()
    work = [*map(_role, _ROLES), *_games(thorough), *_failed_matches()]
    return [database, upkeep, _broker(), *work, *_sign_on(), _disk()]


def _database(thorough: bool) -> Finding:
    file, where = database_checks.sqlite_file(), database_checks.location()
    try:
        database_checks.require_recent_sqlite()
        if thorough:
            database_checks.require_sound()
        is_set_up, pending = schema_migrations.holds_an_arena(), schema_migrations.pending()
    except ArenaError as error:
        return Finding("Database", Level.FAILED, f"{where}.", str(error))
    except DatabaseError as error:
        remedy = (
            "Check that this user can write to the file and its folder. If it is damaged, move it "
            "away and use `arena restore`."
            if file
            else "Start PostgreSQL, or correct DATABASE_URL."
        )
        if any(sign in str(error) for sign in ("too many c", "connection slots")):
            remedy = _MORE_CONNECTIONS
        return Finding("Database", Level.FAILED, f"{where}: {_cause(error)}", remedy)
    if not is_set_up:
        remedy = "`arena serve` sets it up. If you expected one, check --data and DATABASE_URL."
        return Finding("Database", Level.WARNING, f"{where} holds no arena yet.", remedy)
    if pending:
        remedy = "Restart `arena serve`, which upgrades it."
        return Finding("Database", Level.FAILED, f"{where} is from an earlier release.", remedy)
    size = f", {file.stat().st_size / MB:,.1f} MB" if file else ""
    return Finding("Database", Level.OK, f"{where}{size}.")


def _connections() -> Finding:
    """Whether PostgreSQL allows as many as the workers that are alive, or set here, may need."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_backend_pid(), current_setting('max_connections')::int"
            " - current_setting('superuser_reserved_connections')::int"
        )
        server, allowed = cursor.fetchone()
    if server != connection.connection.info.backend_pid:  # a pool makes up the id that it gives us
        return Finding("Connections", Level.OK, "Shared through a pool.")
    slots = heartbeats.live_slots()
    workers = slots[Role.MATCHES] or settings.ARENA_WORKERS
    processes = workers + (slots[Role.CHECKS] or config.CHECK_WORKERS)
    needed = _SITE_CONNECTIONS + _SCHEDULER_CONNECTIONS + _WORKER_CONNECTIONS * processes
    detail = f"PostgreSQL allows {allowed}. With --workers {workers}, up to {needed} are needed."
    if needed > allowed:
        return Finding("Connections", Level.WARNING, detail, _MORE_CONNECTIONS)
    return Finding("Connections", Level.OK, detail)


def _backups() -> Finding:
    if not (made := automatic.recent()):
        return Finding(
            "Backups", Level.OK, f"`arena serve` will keep some in {automatic.folder()}."
        )
    hours = automatic.age_in_hours(made[-1])
    detail = f"The newest is {made[-1]}, from {hours:,.1f} hours ago."
    if hours < automatic.HOURS_APART + 1:
        return Finding("Backups", Level.OK, detail)
    remedy = "If `arena serve` is running, its log says why it has made none since."
    return Finding("Backups", Level.WARNING, detail, remedy)


def _broker() -> Finding:
    if not settings.ARENA_REDIS_URL:
        folder = settings.ARENA_DATA_DIR / "broker"
        if folder.exists() and not (folder.is_dir() and os.access(folder, os.W_OK)):
            remedy = "Delete it. It holds nothing of value, and will be made again."
            return Finding("Broker", Level.FAILED, f"Cannot write in {folder}.", remedy)
        return Finding("Broker", Level.OK, f"Embedded, in {folder}.")
    url = urlsplit(settings.ARENA_REDIS_URL)
    where = f"Redis at {url.netloc.rpartition('@')[2] or url.path}"
    try:
        with celery.app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except Exception as error:  # Kombu and Redis have no base class in common
        remedy = "Start Redis, or correct REDIS_URL. Jobs wait meanwhile, and none is lost."
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            remedy = (
                "REDIS_URL must name the host as its certificate does. If your own authority "
                "signed that, add `?ssl_ca_certs=/path/to/ca.pem`."
            )
        return Finding("Broker", Level.FAILED, f"{where}: {_cause(error)}", remedy)
    return Finding("Broker", Level.OK, f"{where}.")


def _role(role: Heartbeat.Role) -> Finding:
    part, consequence, only = _ROLES[role]
    alive = list(Heartbeat.objects.alive().filter(role=role))
    fit = [beat for beat in alive if not beat.problem]
    if not alive:
        remedy = f"Start `arena serve`, or `arena serve --only {only}`. If it runs, read its log."
        detail = f"None has been heard from in the last minute, so {consequence}."
        return Finding(part, Level.FAILED, detail, remedy)
    if unfit := [beat for beat in alive if beat.problem]:
        detail = f"Taking no work: {', '.join(beat.name for beat in unfit)}."
        remedy = " ".join(dict.fromkeys(beat.problem for beat in unfit))
        return Finding(part, Level.WARNING if fit else Level.FAILED, detail, remedy)
    if noticed := [beat for beat in alive if beat.notice]:
        detail = f"Leaving some games alone: {', '.join(beat.name for beat in noticed)}."
        remedy = " ".join(dict.fromkeys(beat.notice for beat in noticed))
        return Finding(part, Level.WARNING, detail, remedy)
    return Finding(part, Level.OK, f"{'; '.join(map(_describe, fit))}.")


def _describe(beat: Heartbeat) -> str:
    if beat.role == Role.SCHEDULER:
        return f"On {beat.name}"
    return f"{beat.slots} on {beat.name} ({', '.join(beat.layers)})"


def _games(thorough: bool) -> Iterator[Finding]:
    """The games in play, and a warning for each that is not. `thorough` also tries any edits."""
    in_play = GameRules.objects.filter(problem="").order_by("game").values_list("game", flat=True)
    yield Finding("Games", Level.OK, f"{', '.join(in_play) or 'None'}.")
    for problem in installing_games.forecast() if thorough else installing_games.problems():
        first, _, rest = problem.partition(". ")
        yield Finding("Games", Level.WARNING, f"{first.rstrip('.')}.", rest)
    for row in RulesVersion.objects.exclude(last_failure="").defer("samples"):
        remedy = "Mend the game, and restart. `arena check-game` may find the cause."
        if row.failures_in_a_row >= availability.MOST_FAILURES:
            remedy = f"Its matches keep failing, so few of them are tried. {remedy}"
        yield Finding("Games", Level.WARNING, row.last_failure, remedy)


def _failed_matches() -> Iterator[Finding]:
    if count := metrics.failed_matches().count():
        remedy = "The page /status/ gives the causes. A tournament's page can try its own again."
        yield Finding("Matches", Level.WARNING, f"The arena gave up on {count:,}.", remedy)


def _sign_on() -> Iterator[Finding]:
    if settings.ARENA_SIGN_ON is None:
        return
    issuer = settings.ARENA_SIGN_ON.issuer
    if problem := provider.problem():
        remedy = (
            "ARENA_OIDC_ISSUER must be the `issuer` that the provider publishes, and this machine "
            "must reach it. Passwords still work meanwhile."
        )
        yield Finding("Sign-on", Level.FAILED, f"{issuer}: {one_line(problem)}", remedy)
    else:
        detail = f"{issuer} answers. It must allow the redirect URI {provider.redirect_uri()}"
        yield Finding("Sign-on", Level.OK, detail)


def _disk() -> Finding:
    folder = settings.ARENA_DATA_DIR
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if nearest != folder and os.path.isdir(nearest) and os.access(nearest, os.W_OK):
        remedy = "`arena serve` makes it. If you expected one, check --data and ARENA_DATA_DIR."
        return Finding("Disk", Level.WARNING, f"There is no folder {folder}.", remedy)
    if not os.access(folder, os.W_OK):
        remedy = "Run as the folder's owner, or choose another with --data."
        return Finding("Disk", Level.FAILED, f"Cannot write in {folder}.", remedy)
    free = shutil.disk_usage(folder).free
    detail = f"{free / _GB:,.2f} GB free in {folder}."
    if free >= _LOW_BYTES:
        return Finding("Disk", Level.OK, detail)
    remedy = "Free some space, such as old files in its `backups`, or move it to a larger disk."
    return Finding("Disk", Level.FAILED if free < _FULL_BYTES else Level.WARNING, detail, remedy)


def _cause(error: Exception) -> str:
    """A driver's message on one line, and without a password even if it quotes one."""
    text = " ".join(str(error).split())
    redis = urlsplit(settings.ARENA_REDIS_URL).password or ""
    for password in filter(None, (redis, unquote(redis), connection.settings_dict["PASSWORD"])):
        text = text.replace(password, "***")
    return one_line(text)
