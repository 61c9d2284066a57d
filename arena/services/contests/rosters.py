"""A class list, turned into accounts and their sign-in links."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from arena.models import HOUSE, Bot, Contest, Entrant, Member, User
from arena.services import accounts, downloads, links
from arena.services.contests.entrants import add_entrant
from arena.services.contests.running import require_manager
from arena.services.refusals import RefusalError, about, locked
from arena.sheets.roster import Person, read_roster

_LINK_COLUMNS = ("arena_user", "sign_in_link")


@dataclass(frozen=True)
class Imported:
    added: int
    updated: int


def import_roster(*, user: User, contest: Contest, file: "UploadedFile[Any]") -> Imported:
    """Can be repeated with a corrected list. Nobody is removed by being left out of it."""
    require_manager(user, contest)
    with about("file"):
        roster = read_roster(file.name or "", file.read())
    with transaction.atomic():
        contest = locked(contest)
        known = _recognise(contest, roster.rows)
        for person in roster.rows:
            _enrol(contest, person, known.get(person.key))
        _renew_expired_links(contest)
        contest.entrants.filter(members=None, bot=None).delete()
        # The sheet of links may come back as a roster, and links must not reach the grade sheet.
        columns = [column for column in roster.columns if column not in _LINK_COLUMNS]
        contest.roster_columns = list(dict.fromkeys([*contest.roster_columns, *columns]))
        contest.save(update_fields=["roster_columns"])
    updated = sum(person.key in known for person in roster.rows)
    return Imported(added=len(roster.rows) - updated, updated=updated)


def links_sheet(*, user: User, contest: Contest, site: str) -> downloads.Download:
    """Downloading changes nothing, so links that were already sent keep working."""
    require_manager(user, contest)
    rows, reissuable = [], set(_reissuable(contest).values_list("pk", flat=True))
    for member in contest.members.exclude(roster_key="").select_related("user__link"):
        account = member.user
        path = links.unused_path(account) if account and member.pk in reissuable else None
        own = [member.cells.get(column, "") for column in contest.roster_columns]
        rows.append([*own, account.username if account else "", site + path if path else ""])
    header = [*contest.roster_columns, *_LINK_COLUMNS]
    return downloads.sheet(f"contest-{contest.pk}-links.csv", header, rows)


def reissue_link(*, user: User, member: Member) -> str:
    require_manager(user, member.contest)
    if member.user is None or not _reissuable(member.contest).filter(pk=member.pk).exists():
        raise RefusalError(
            "You can reissue links only for accounts that your roster made and that have no "
            "wider rights. An administrator can give anyone a new link."
        )
    return links.issue(links.Purpose.PASSWORD, member.user)


def _reissuable(contest: Contest) -> QuerySet[Member]:
    """A link opens the whole account, so it must not open more than the organiser already has."""
    memberships = Member.objects.filter(user=OuterRef("user"))
    return contest.members.exclude(roster_key="").filter(
        ~Exists(memberships.exclude(contest__organiser=contest.organiser_id)),
        ~Exists(Contest.objects.filter(organiser=OuterRef("user"))),
        user__is_organiser=False,
        user__is_superuser=False,
        user__is_staff=False,
    )


def _recognise(contest: Contest, people: list[Person]) -> dict[str, Member]:
    """By key, else by a name that only one row has, since a new column changes the keys."""
    members = {member.roster_key: member for member in contest.members.exclude(roster_key="")}
    known = {person.key: members.pop(person.key) for person in people if person.key in members}
    strangers = [person for person in people if person.key not in known]
    new_names = Counter(person.name for person in strangers)
    for person in strangers:
        namesakes = [member for member in members.values() if member.name == person.name]
        if len(namesakes) == new_names[person.name] == 1 and _key_kind(
            namesakes[0].roster_key
        ) != _key_kind(person.key):
            known[person.key] = namesakes[0]
    return known


def _key_kind(key: str) -> str:
    """Two different e-mail addresses, or two ids, may well be two people of one name."""
    return key.partition(":")[0]


def _enrol(contest: Contest, person: Person, member: Member | None) -> None:
    if member is None:
        # Always a new account: claiming an existing one by its name would hand it to the organiser.
        account = accounts.account_without_password(_free_name(person.handle))
        links.issue(links.Purpose.PASSWORD, account)
        member = Member(contest=contest, user=account)
        member.entrant = _entrant_for(contest, person)
    elif _team_key(person) != member.entrant.roster_team:
        _leave_team(person, member)
        member.entrant = _entrant_for(contest, person)
    elif not person.team:
        Entrant.objects.filter(pk=member.entrant_id).update(name=person.name[:200])
    cells = {column: text for column, text in person.cells.items() if column not in _LINK_COLUMNS}
    member.name, member.cells = person.name[:200], member.cells | cells
    member.roster_key = person.key
    member.save()


def _leave_team(person: Person, member: Member) -> None:
    """The entry stays with the team, whoever uploaded it."""
    if member.entrant.bot_id is None:
        return
    mate = member.entrant.members.exclude(pk=member.pk).exclude(user=None).first()
    if mate is None:
        problem = f"Line {person.line}: {person.name} has an entry, so cannot change team."
        raise RefusalError(f"{problem} They must delete it first.", field="file")
    Bot.objects.filter(pk=member.entrant.bot_id, owner=member.user).update(owner=mate.user)


def _renew_expired_links(contest: Contest) -> None:
    expired = _reissuable(contest).filter(user__link__expires_at__lte=timezone.now())
    for member in expired.select_related("user"):
        if member.user and not member.user.has_usable_password():
            links.issue(links.Purpose.PASSWORD, member.user)


def _entrant_for(contest: Contest, person: Person) -> Entrant:
    if not person.team:
        return add_entrant(contest, person.name)
    team = contest.entrants.filter(roster_team=_team_key(person)).first()
    return team or add_entrant(contest, person.team, _team_key(person))


def _team_key(person: Person) -> str:
    return person.team.casefold()[:200]


def _free_name(handle: str) -> str:
    stem = re.sub(r"[^\w.-]+", "-", User.normalize_username(handle).lower()).strip("-")[:40]
    names = (f"{stem or 'entrant'}{number if number > 1 else ''}" for number in count(1))
    return next(name for name in names if name != HOUSE and accounts.find_account(name) is None)
