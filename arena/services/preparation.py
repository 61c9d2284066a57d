"""Brings a database, empty or from an earlier release, to where this release can use it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction

from arena.models import HOUSE, Board, GameRules, User, Version
from arena.services import bots, schema, uploads
from arena.services.backups import automatic
from arena.services.uploads import Upload
from bots import house_bots
from engine.fingerprint import fingerprint
from engine.games import GAMES


def prepare() -> None:
    schema.require_recent_sqlite()
    with upgrading():
        if needs_migrating():
            schema.migrate()
        with transaction.atomic():
            _install_games()


@contextmanager
def upgrading() -> Iterator[None]:
    """Keeps other upgrades out, and first backs up an arena that has migrations to come."""
    with schema.lock():
        if (pending := schema.pending()) and schema.holds_an_arena():
            automatic.back_up_before(pending[0])
        yield


def needs_migrating() -> bool:
    return bool(schema.pending())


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
            version = uploads.append_version(bot, Upload.of(bundle, bundle.size))
            version.status, version.fingerprint = Version.Status.READY, fingerprint(bundle)
            version.save()
            bots.promote(version)
