"""Choosing which version of a bot plays, and retiring it."""

from django.conf import settings
from django.db import transaction
from django.db.models import Max

from arena.models import Board, Bot, User, Version
from arena.services.bots import comparisons, deadlines
from arena.services.common.refusals import RefusalError, locked, require


@transaction.atomic
def activate(*, user: User, bot: Bot, number: int) -> None:
    """Makes any ready version the active one. This also ends a retirement."""
    require(bot.is_owned_by(user), "Only a bot's owner can choose its active version.")
    locked(user)
    bot = locked(bot)
    deadlines.check_not_frozen(bot)
    version = bot.versions.filter(number=number, status=Version.Status.READY).first()
    if version is None or bot.deleted:
        raise RefusalError(f"{bot} has no ready version {number}.", field="version")
    if bot.retired:
        check_room_for_a_bot(user)
    choose(bot, version)


@transaction.atomic
def retire(*, user: User, bot: Bot) -> None:
    require(bot.is_owned_by(user), "Only a bot's owner can retire it.")
    if bot.contest_id:
        raise RefusalError("A contest entry cannot be retired. To withdraw it, delete it.")
    choose(locked(bot), None)


def choose(bot: Bot, version: Version | None) -> None:
    """Activates a version, or with None retires the bot. Lock the bot first.

    This is the owner's choice, so no upload that is still being checked will undo it.
    """
    _change(bot, active_version=version, retired=version is None, decided_up_to=newest_number(bot))
    if version is None:
        comparisons.stop(bot)
    if bot.contest:  # afterwards, as a contest is always locked before its bots
        transaction.on_commit(bot.contest.ask_for_review)


def promote(version: Version) -> None:
    """Makes a newly ready version the active one, unless its owner has since chosen otherwise."""
    bot = locked(version.bot)
    later = bot.versions.filter(number__gt=version.number, status=Version.Status.READY)
    if bot.deleted or version.number <= bot.decided_up_to or later.exists():
        return
    if not bot.retired or (bot.owner and _has_room_for_a_bot(bot.owner)):
        comparisons.start(bot, version)
        _change(bot, active_version=version, retired=False)


def newest_number(bot: Bot) -> int:
    return bot.versions.aggregate(number=Max("number"))["number"] or 0


def check_room_for_a_bot(user: User) -> None:
    if not _has_room_for_a_bot(user):
        raise RefusalError(
            f"The limit is {settings.ARENA_LIMITS.active_bots} active bots per user. Retire or "
            "delete one, or upload this as a new version of one."
        )


def _has_room_for_a_bot(user: User) -> bool:
    """Whether the user may have one more active bot.

    Contest entries do not count, so that a full account cannot keep a student out.
    """
    active = user.bots.filter(retired=False, deleted=False, contest=None)
    return bool(active.count() < settings.ARENA_LIMITS.active_bots)


def _change(bot: Bot, **changes: object) -> None:
    Bot.objects.filter(pk=bot.pk).update(**changes)
    Board.objects.leaderboards().filter(game=bot.game).touch()
