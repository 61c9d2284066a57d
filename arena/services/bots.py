"""Choosing which version of a bot plays, and retiring it."""

from django.db import transaction

from arena.models import Board, Bot, User, Version
from arena.services import deadlines, uploads
from arena.services.refusals import RefusalError, locked, require


@transaction.atomic
def activate(*, user: User, bot: Bot, number: int) -> None:
    """Goes back, or forward, to any ready version. This also ends a retirement."""
    require(bot.is_owned_by(user), "Only a bot's owner can choose its active version.")
    locked(user)
    bot = locked(bot)
    deadlines.check_not_frozen(bot)
    version = bot.versions.filter(number=number, status=Version.Status.READY).first()
    if version is None or bot.deleted:
        raise RefusalError(f"{bot} has no ready version {number}.", field="version")
    if bot.retired:
        uploads.check_room_for_a_bot(user)
    _change(bot, active_version=version, retired=False)


@transaction.atomic
def retire(*, user: User, bot: Bot) -> None:
    require(bot.is_owned_by(user), "Only a bot's owner can retire it.")
    if bot.contest_id:
        raise RefusalError("A contest entry cannot be retired. To withdraw it, delete it.")
    _change(bot, active_version=None, retired=True)


def promote(version: Version) -> None:
    """Makes a newly ready version the active one, unless a later one was checked first."""
    bot = locked(version.bot)
    later = bot.versions.filter(number__gt=version.number, status=Version.Status.READY)
    if not (bot.retired or bot.deleted or later.exists()):
        _change(bot, active_version=version)


def _change(bot: Bot, **changes: object) -> None:
    Bot.objects.filter(pk=bot.pk).update(**changes)
    Board.objects.leaderboards().filter(game=bot.game).touch()
