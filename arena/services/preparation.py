"""Brings a database, empty or from an earlier release, to where this release can use it."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from arena.models import HOUSE, Board, GameRules, Source, User, Version
from arena.services import bots, uploads
from arena.services.uploads import Upload
from bots import house_bots
from engine.errors import ArenaError
from engine.fingerprint import fingerprint
from engine.games import GAMES

_POSTGRES_LOCK = 0xCA4DB07


def prepare() -> None:
    with _alone():
        if needs_migrating():
            call_command("migrate", verbosity=0, interactive=False)
        with transaction.atomic():
            _install_games()


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    loader = executor.loader
    applied = {key for key in loader.applied_migrations if key[0] == "arena"}
    if applied - set(loader.disk_migrations):
        raise ArenaError("This database belongs to a newer release. Upgrade card-bot-arena.")
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def _install_games() -> None:
    unusable = {"is_active": False, "password": make_password(None)}
    house, _ = User.objects.get_or_create(username=HOUSE, defaults=unusable)
    for game, seats in settings.ARENA_LADDER_BOARDS:
        Board.objects.get_or_create(tournament=None, game=game, seats=seats)
    for name, rule_set in GAMES.items():
        GameRules.objects.update_or_create(game=name, defaults={"rules": rule_set.rules})
        _install_house_bots(house, name)
    Board.objects.leaderboards().touch()  # the ladder's settings may have changed


def _install_house_bots(house: User, game: str) -> None:
    for name, bundle in house_bots(game).items():
        bot, _ = house.bots.get_or_create(game=game, name=name)
        # A new comment or name is no reason to rate a bot afresh.
        if not bot.active_version or bot.active_version.fingerprint != fingerprint(bundle):
            version = uploads.append_version(bot, Upload(bundle.size, Source.pack(bundle)))
            version.status, version.fingerprint = Version.Status.READY, fingerprint(bundle)
            version.save()
            bots.promote(version)


@contextmanager
def _alone() -> Iterator[None]:
    """Two processes that start together must not both migrate."""
    if connection.vendor != "postgresql":
        with (settings.ARENA_DATA_DIR / "prepare.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_POSTGRES_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_POSTGRES_LOCK])
