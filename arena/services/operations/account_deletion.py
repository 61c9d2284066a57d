"""Deleting an account. Its games stay, as they are other people's results too."""

from django.db import transaction

from arena.models import Bot, Entrant, Member, Renaming, Tournament, User
from arena.services.accounts import passwords, users
from arena.services.bots import deletion
from arena.services.common.refusals import locked
from arena.services.courses import staff
from arena.services.tournaments import scheduling

Kind = Renaming.Kind

_OWN_NAMES = (Kind.USER, Kind.PSEUDONYM, Kind.BOT, Kind.BOT_DESCRIPTION)


@transaction.atomic
def delete_account(user: User) -> None:
    users.check_not_last_administrator(user)
    locked(user)
    user.bots.filter(secret=True).update(owner=None)  # other people's grades rest on these
    staff.check_can_leave_all(user)
    others = Member.objects.exclude(user=user).exclude(user=None)
    for bot in user.bots.exclude(contest=None):  # a team's entry stays with the team
        if mate := others.filter(entrant__bot=bot).first():
            Bot.objects.filter(pk=bot.pk).update(owner=mate.user)
    for member in user.memberships.all():  # these stay, as rows of their organisers' grade sheets
        if mate := others.filter(entrant=member.entrant_id).first():
            team = Entrant.objects.filter(pk=member.entrant_id, name=member.name, roster_team="")
            team.update(name=mate.name)
    own = [locked(bot) for bot in user.bots.filter(deleted=False)]
    for tournament in Tournament.objects.filter(creator=user, contest=None).unfinished():
        scheduling.stop(tournament)
    deletion.erase(own)
    user.renamings.filter(kind__in=_OWN_NAMES).delete()
    passwords.forget_failed_sign_ins(user)
    user.delete()
