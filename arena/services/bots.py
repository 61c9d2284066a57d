"""What an owner can do with a bot that is already here, and leaving altogether."""

from django.db import transaction

from arena.models import Board, Bot, Entrant, Source, Tournament, User, Version
from arena.services import deadlines, tournaments, uploads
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


def require_may_delete(user: User, bot: Bot) -> None:
    allowed = bot.is_owned_by(user) or (user.is_superuser and not bot.is_house)
    require(allowed, "Only a bot's owner or an administrator can delete it.")


@transaction.atomic
def delete_bot(*, user: User, bot: Bot) -> None:
    require_may_delete(user, bot)
    if not user.is_superuser:
        deadlines.check_not_frozen(bot)
    _erase(bot)


@transaction.atomic
def delete_account(user: User) -> None:
    other_administrators = User.objects.filter(is_superuser=True).exclude(pk=user.pk)
    if locked(user).is_superuser and not other_administrators.exists():
        raise RefusalError("This is the only administrator. Make someone else one first.")
    for member in user.memberships.select_related("entrant__bot"):
        # A team's entry stays with the team.
        mate = member.entrant.members.exclude(pk=member.pk).exclude(user=None).first()
        if mate:
            user.bots.filter(entrant=member.entrant).update(owner=mate.user)
        if not member.roster_key:  # a roster's row is the organiser's own record
            member.delete()
            Entrant.objects.filter(pk=member.entrant_id).update(name=mate or "(deleted)")
    for bot in user.bots.filter(deleted=False):
        _erase(bot)
    for tournament in Tournament.objects.filter(creator=user, contest=None).unfinished():
        tournaments.stop(tournament)
    user.delete()


def promote(version: Version) -> None:
    """Makes a newly ready version the active one, unless a later one was checked first."""
    bot = locked(version.bot)
    later = bot.versions.filter(number__gt=version.number, status=Version.Status.READY)
    if not (bot.retired or bot.deleted or later.exists()):
        _change(bot, active_version=version)


def _erase(bot: Bot) -> None:
    """Removes all that the owner wrote. The games stay, as they are other people's results too."""
    locked(bot)
    Entrant.objects.filter(bot=bot).update(bot=None)
    Source.objects.filter(version__bot=bot).delete()
    bot.consoles.all().delete()
    bot.versions.filter(status=Version.Status.PENDING).update(status=Version.Status.REJECTED)
    bot.versions.update(error="", console="", fingerprint="")
    _change(bot, name=f"deleted bot {bot.pk}", owner=None, active_version=None, deleted=True)


def _change(bot: Bot, **changes: object) -> None:
    Bot.objects.filter(pk=bot.pk).update(**changes)
    Board.objects.leaderboards().filter(game=bot.game).touch()
