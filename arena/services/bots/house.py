"""The house account and its bots, kept in step with those that each game ships."""

from django.contrib.auth.hashers import make_password

from arena.models import HOUSE, Bot, User, Version
from arena.services.bots import active_version, uploads
from arena.services.bots.uploads import Upload
from bots import RANDOM, house_bots
from engine.bundle import Bundle
from engine.fingerprint import fingerprint
from engine.game import Game
from engine.games import BUILT_IN


def install(game: Game) -> None:
    """Stores the game's house bots, with a new version for each whose code has changed."""
    unusable = {"is_active": False, "password": make_password(None)}
    house, _ = User.objects.get_or_create(username=HOUSE, defaults=unusable)
    shipped = _enough_for_a_table(game)
    for name, bundle in shipped.items():
        _keep_up_to_date(house.bots.get_or_create(game=game.name, name=name)[0], bundle)
    if game.name not in BUILT_IN:
        for bot in house.bots.filter(game=game.name, retired=False).exclude(name__in=shipped):
            active_version.choose(bot, None)


def _enough_for_a_table(game: Game) -> dict[str, Bundle]:
    """The house bots, and any copies of `random` that a first user's bot needs for company."""
    bots, number = dict(house_bots(game.name)), 1
    while len(bots) < game.seats[0] - 1:
        bots.setdefault(f"{RANDOM}-{(number := number + 1)}", bots[RANDOM])
    return bots


def _keep_up_to_date(bot: Bot, bundle: Bundle) -> None:
    latest = bot.active_version or bot.versions.last()
    # A new comment or name is no reason to rate a bot afresh.
    if not latest or (
        latest.digest != bundle.digest
        and latest.fingerprint != fingerprint(bundle, is_trusted=True)
    ):
        latest = uploads.append_version(bot, Upload.of(bundle, bundle.size))
        latest.status = Version.Status.READY
        latest.fingerprint = fingerprint(bundle, is_trusted=True)
        latest.save()
    if latest != bot.active_version:
        active_version.choose(bot, latest)
