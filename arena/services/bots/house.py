"""The house account and its bots, kept in step with those that this release ships."""

from django.contrib.auth.hashers import make_password

from arena.models import HOUSE, User, Version
from arena.services.bots import active_version, uploads
from arena.services.bots.uploads import Upload
from bots import house_bots
from engine.fingerprint import fingerprint


def install(game: str) -> None:
    """Stores the game's house bots, with a new version for each whose code has changed."""
    unusable = {"is_active": False, "password": make_password(None)}
    house, _ = User.objects.get_or_create(username=HOUSE, defaults=unusable)
    for name, bundle in house_bots(game).items():
        bot, _ = house.bots.get_or_create(game=game, name=name)
        active, mark = bot.active_version, fingerprint(bundle, is_trusted=True)
        # A new comment or name is no reason to rate a bot afresh.
        if not active or (active.digest != bundle.digest and active.fingerprint != mark):
            version = uploads.append_version(bot, Upload.of(bundle, bundle.size))
            version.status, version.fingerprint = Version.Status.READY, mark
            version.save()
            active_version.promote(version)
