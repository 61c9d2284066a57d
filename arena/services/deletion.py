"""Deleting a bot, or a whole account. Games stay, as they are other people's results too."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from arena.models import Board, Bot, Console, Entrant, Member, Source, Tournament, User, Version
from arena.services import accounts, deadlines, tournaments
from arena.services.refusals import locked, require


def require_may_delete(user: User, bot: Bot) -> None:
    allowed = bot.is_owned_by(user) or (user.is_superuser and not bot.is_house)
    require(allowed, "Only a bot's owner or an administrator can delete it.")


@transaction.atomic
def delete_bot(*, user: User, bot: Bot) -> None:
    require_may_delete(user, bot)
    if not user.is_superuser:
        deadlines.check_not_frozen(bot)
    _erase([locked(bot)])


@transaction.atomic
def delete_account(user: User) -> None:
    accounts.check_not_last_administrator(user)
    locked(user)
    for bot in user.bots.exclude(contest=None):  # a team's entry stays with the team
        if mate := _others(user).filter(entrant__bot=bot).exclude(user=None).first():
            Bot.objects.filter(pk=bot.pk).update(owner=mate.user)
    for member in user.memberships.filter(roster_key=""):  # a roster's row is its organiser's
        mate = _others(user).filter(entrant=member.entrant_id).first()
        named_after = Entrant.objects.filter(pk=member.entrant_id, name=member.name, roster_team="")
        named_after.update(name=mate.name if mate else "(deleted)")
        member.delete()
    own = [locked(bot) for bot in user.bots.filter(deleted=False)]
    for tournament in Tournament.objects.filter(creator=user, contest=None).unfinished():
        tournaments.stop(tournament)
    _erase(own)
    accounts.forget_failed_sign_ins(user)
    user.delete()


def _others(user: User) -> QuerySet[Member]:
    return Member.objects.exclude(user=user)


def _erase(bots: list[Bot]) -> None:
    """Removes all that the owner wrote. The games stay, as they are other people's results too.

    Lock the bots first.
    """
    # After the deadline an entry stays tied to its entrant, whose grade and rulings rest on it.
    Entrant.objects.filter(bot__in=bots, contest__deadline__gt=timezone.now()).update(bot=None)
    Source.objects.filter(version__bot__in=bots).delete()
    Console.objects.filter(bot__in=bots).delete()
    versions = Version.objects.filter(bot__in=bots)
    versions.filter(status=Version.Status.PENDING).update(status=Version.Status.REJECTED)
    versions.update(error="", console="", fingerprint="")
    for bot in bots:
        Bot.objects.filter(pk=bot.pk).update(
            name=f"deleted bot {bot.pk}", owner=None, active_version=None, deleted=True
        )
    named_after = Tournament.objects.filter(kind=Tournament.Kind.CHALLENGE, invited__in=bots)
    named_after.update(name="Challenge with a deleted bot")
    Board.objects.leaderboards().filter(game__in={bot.game for bot in bots}).touch()
