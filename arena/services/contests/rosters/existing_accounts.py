"""Finds the account that a row's person already has. This is the only place that chooses one.

A row gets an account only through an address that single sign-on has verified, or an earlier row of
the organiser's own. Anyone can type any address, so another organiser's rosters count for nothing.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.db.models import Q

from arena.models import Contest, Course, Enrolment, Member, Staff, User
from arena.models.names import fold_name
from arena.services.accounts.sign_on import identities
from arena.services.contests.rosters.places import Place, course_of, roles_in
from arena.services.contests.rosters.reading.likeness import may_be_same, sureness_across_lists
from arena.services.contests.rosters.reading.names_and_ids import Identity, IdentityReader
from arena.services.contests.rosters.reading.people import ACCOUNT_COLUMN, Person

_MOST_ACCOUNTS_COMPARED = 50  # for one identifier; more have it only if it is a placeholder


@dataclass(frozen=True)
class Existing:
    """An account that a row's person has, or may have."""

    user: User
    name: str  # as they were listed before
    listed_in: str
    roster_key: str = ""  # empty unless a roster made the account
    is_sure: bool = True  # or else it is theirs only if the organiser says so

    @property
    def user_name(self) -> str | None:
        """None if only a sign-on's address found it, or a preview could look anyone up unseen."""
        return self.user.username if self.listed_in else None


def existing_accounts(user: User, place: Place, people: list[Person]) -> dict[int, Existing]:
    """By line, the account of each person who has one. No account is given to two lines."""
    signed_on = _signed_on(people)
    taken = {existing.user for existing in signed_on.values()}
    earlier = _imported_before(user, place, people)
    return {line: each for line, each in earlier.items() if each.user not in taken} | signed_on


def _signed_on(people: list[Person]) -> dict[int, Existing]:
    by_address = {fold_name(each.who.emails[0]): each for each in people[::-1] if each.who.emails}
    return {
        by_address[address].line: Existing(account, by_address[address].who.label, listed_in="")
        for address, account in identities.accounts_by_address(by_address).items()
    }


def _imported_before(user: User, place: Place, people: list[Person]) -> dict[int, Existing]:
    wanted = {key for person in people for key in _keys(person)}
    index = defaultdict[str, dict[tuple[int, Identity], Existing]](dict)
    for who, earlier in _earlier_rows(user, place):
        for key in wanted & {*who.identifiers, f"account:{earlier.user.username}"}:
            index[key].setdefault((earlier.user.pk, who), earlier)
    matches = [
        (rank, person.line, replace(earlier, is_sure=rank[0] > 0))
        for person in people
        for key in _keys(person)
        if len(holders := index.get(key, {})) <= _MOST_ACCOUNTS_COMPARED
        for (_, who), earlier in holders.items()
        if (rank := _rank(person, who, earlier.user))
    ]
    found: dict[int, Existing] = {}
    taken = set[User]()
    for _, line, earlier in sorted(matches, key=lambda match: match[0], reverse=True):
        if line not in found and earlier.user not in taken:
            found[line] = earlier
            taken.add(earlier.user)
    return found


def _keys(person: Person) -> list[str]:
    return [*person.who.identifiers, f"account:{person.cells.get(ACCOUNT_COLUMN, '')}"]


def _rank(person: Person, earlier: Identity, account: User) -> tuple[float, ...]:
    """How good a match it is. It starts with 0 if it is unsure, and is empty if it is none."""
    # Someone may have several accounts, one from each contest. The one last used is theirs.
    last_used = account.last_login.timestamp() if account.last_login else 0
    if person.cells.get(ACCOUNT_COLUMN) == account.username:
        return (2,)
    if sureness := sureness_across_lists(person.who, earlier):
        return (1, last_used, sureness, account.pk)
    return (0, last_used, account.pk) if may_be_same(person.who, earlier) else ()


def _earlier_rows(user: User, place: Place) -> Iterator[tuple[Identity, Existing]]:
    """The rows that the user or a teacher of this course imported, where the user still teaches.

    To teach there is not enough. Whoever imported a row may have used its link, so the user would
    let them into this place as that student.
    """
    teachers = Staff.objects.filter(role=Staff.Role.TEACHER)
    colleagues = teachers.filter(course=course_of(place) or 0).values("user")
    trusted = (Q(imported_by=user) | Q(imported_by__in=colleagues)) & Q(user__isnull=False)
    courses = Course.objects.managed_by(user)
    contests = Contest.objects.managed_by(user).filter(course=None)
    for model, field, places in ((Enrolment, "course", courses), (Member, "contest", contests)):
        rows = model.objects.filter(trusted, **{f"{field}__in": places})
        sources = {
            source.pk: (source.name, IdentityReader(roles_in(source)))
            for source in places.filter(pk__in=rows.values(field))
        }
        for row in rows.select_related("user").order_by("-pk").iterator(100):
            if row.user and (source := sources.get(getattr(row, f"{field}_id"))):
                listed_in, reader = source
                who = reader.read(row.cells)
                who = replace(who, name=who.name and row.name)
                yield who, Existing(row.user, row.name, listed_in, row.roster_key)
