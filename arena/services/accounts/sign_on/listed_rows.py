"""The rows of rosters that have a verified address, and bringing them into one account.

An organiser can write any address in a row. So a row moves only out of an account that nobody has
used, and an address never opens an account that somebody has.
"""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Q, QuerySet

from arena.models import Bot, Enrolment, Member, User
from arena.services.accounts import users


def is_listed(address: str) -> bool:
    return _listed(address).filter(is_active=True).exists()


def has_account_with_password(address: str) -> bool:
    listed = _listed(address).filter(is_active=True)
    return listed.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def lock_unused_accounts(address: str) -> list[User]:
    """The unused accounts that rosters made for the address, oldest first."""
    # Locked before they are judged, or a sign-in link could be in use at this moment.
    locked = list(_listed(address).order_by("pk").select_for_update(no_key=True))
    unused = set[int | None]()
    for rows in (Enrolment.objects.awaiting_first_use(), Member.objects.awaiting_first_use()):
        unused.update(rows.filter(user__in=locked).values_list("user", flat=True))
    return [user for user in locked if user.pk in unused and user.is_active]


def is_only_for(account: User, address: str) -> bool:
    """Whether every row of the account has this address."""
    return not (
        account.enrolments.exclude(address=address).exists()
        or account.memberships.exclude(pk__in=_members(address)).exists()
    )


def gather(user: User, address: str) -> None:
    """Moves the address's rows from unused accounts to the user's, and deletes those left empty.

    A row stays where the user is in its course or contest already.
    """
    for account in lock_unused_accounts(address):
        enrolments = account.enrolments.filter(address=address)
        enrolments.exclude(course__in=user.enrolments.values("course")).update(user=user)
        members = _members(address).filter(
            Q(enrolment=None) | Q(enrolment__user=user), user=account
        )
        members = members.exclude(contest__in=user.memberships.values("contest"))
        # A team's entry passes to a team-mate when its uploader leaves, even to an absent one.
        Bot.objects.filter(owner=account, contest__in=members.values("contest")).update(owner=user)
        members.update(user=user)
        if not (account.enrolments.exists() or account.memberships.exists()):
            users.withdraw_link(account)
            if not account.bots.exists():
                account.delete()


def _members(address: str) -> QuerySet[Member]:
    """In a course, its roster has the last word on a member's address."""
    enrolled = Enrolment.objects.filter(address=address)
    return Member.objects.filter(Q(enrolment=None, address=address) | Q(enrolment__in=enrolled))


def _listed(address: str) -> QuerySet[User]:
    if not address:
        return User.objects.none()
    enrolled = Enrolment.objects.filter(address=address).values("user")
    return User.objects.filter(Q(pk__in=enrolled) | Q(pk__in=_members(address).values("user")))
