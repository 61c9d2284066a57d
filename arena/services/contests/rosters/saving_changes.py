"""Carries out a roster's plan: makes accounts and entrants, and moves people between them."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice

from arena.models import HOUSE, Bot, Contest, Entrant, Member, User
from arena.models.names import fold_name
from arena.services.accounts import links, users
from arena.services.common.refusals import RefusalError
from arena.services.contests import renamed_teams
from arena.services.contests.entrants import new_entrant
from arena.services.contests.rosters import sign_in_links
from arena.services.contests.rosters.planning_changes import LINK_COLUMNS, Change, Plan
from arena.services.contests.rosters.reading.header_words import role_of
from arena.services.contests.rosters.reading.names_and_ids import team_key
from arena.services.contests.rosters.teams import Group


def save_changes(contest: Contest, plan: Plan) -> None:
    """Does what the plan says. Call it in the transaction that locked the contest and made it."""
    for member in plan.replaced:
        if member.user:
            users.withdraw_link(member.user)
        Member.objects.filter(pk=member.pk).delete()
    names = {change.person.line: change.name for change in plan.changes}
    entrants = [_entrant_for(contest, group, names[group.people[0].line]) for group in plan.groups]
    Entrant.objects.bulk_create(entrant for entrant in entrants if entrant.pk is None)
    places: dict[int, Entrant] = {}
    for group, entrant in zip(plan.groups, entrants, strict=True):
        places |= dict.fromkeys((person.line for person in group.people), entrant)
        for member in group.unlisted:
            _move(member, entrant)
    for change in plan.changes:
        if change.member:
            _move(change.member, places[change.person.line])
            _update(change.member, change, plan)
    _add(contest, plan.added, places)
    _hand_over_entries(plan)
    contest.entrants.filter(members=None, bot=None).delete()
    sign_in_links.renew_expired_links(contest)
    _remember_columns(contest, plan)
    renamed_teams.apply(contest)


def _cells(change: Change) -> dict[str, str]:
    return {name: cell for name, cell in change.person.cells.items() if name not in LINK_COLUMNS}


def _update(member: Member, change: Change, plan: Plan) -> None:
    """Writes the file's cells over a member's. Their account is not touched."""
    if change.columns or change.name != member.name:
        others = {name: member.cells[name] for name in member.cells.keys() - plan.table.columns}
        Member.objects.filter(pk=member.pk).update(
            name=change.name,
            address=_address(change) or member.address,
            cells=others | _cells(change),
        )


def _address(change: Change) -> str:
    return fold_name(next(iter(change.person.who.emails), ""))


def _add(contest: Contest, newcomers: list[Change], places: dict[int, Entrant]) -> None:
    """Makes each a member with a new account: to reuse one would hand it to the organiser."""
    numbers = defaultdict[str, Iterator[int]](lambda: count(1))
    accounts = [_new_account(change.person.who.handle, numbers) for change in newcomers]
    links.issue_first(accounts)
    members = (
        Member(
            contest=contest,
            entrant=places[change.person.line],
            user=user,
            name=change.name,
            address=_address(change),
            roster_key=next(iter(change.person.who.identifiers), change.name),
            cells=_cells(change),
        )
        for change, user in zip(newcomers, accounts, strict=True)
    )
    while batch := list(islice(members, 100)):
        Member.objects.bulk_create(batch)


def _new_account(handle: str, numbers: dict[str, Iterator[int]]) -> User:
    """An account with a free name. `numbers` has, by stem, the endings that are not yet tried."""
    stem = re.sub(r"[^\w.-]+", "-", User.normalize_username(handle).lower()).strip("-")[:40]
    # Not by the row's number, which would tell a class in alphabetical order who it is.
    stem = stem or f"entrant-{secrets.token_hex(3)}"
    while True:
        number = next(numbers[stem])
        name = f"{stem}{number if number > 1 else ''}"
        try:
            return users.account_without_password(name)
        except RefusalError:
            if name != HOUSE and users.find_account(name) is None:
                raise


def _entrant_for(contest: Contest, group: Group, first_name: str) -> Entrant:
    """The group's entrant, renamed if need be, or a new one that is not yet saved."""
    entrant, name, team = group.entrant, group.team or first_name, team_key(group.team)
    if entrant is None:
        return new_entrant(contest, name, team)
    is_still_a_team = not group.team and (group.size > 1 or group.keeps_its_team)
    if not is_still_a_team and (name, team) != (entrant.name, entrant.roster_team):
        Entrant.objects.filter(pk=entrant.pk).update(name=name, roster_team=team)
    return entrant


def _move(member: Member, entrant: Entrant) -> None:
    """Puts a member with an entrant. An extension that they had comes with them."""
    if member.entrant_id == entrant.pk:
        return
    Member.objects.filter(pk=member.pk).update(entrant=entrant)
    if until := member.entrant.extended_to:
        entrant.extended_to = max(until, entrant.extended_to or until)
        entrant.save(update_fields=["extended_to"])


def _hand_over_entries(plan: Plan) -> None:
    """Gives an entry to a team-mate if the one who uploaded it has left the team."""
    for change in plan.moved:
        if change.member and change.member.user and change.leaves_an_entry:
            left = change.member.entrant
            mate = left.members.exclude(user=None).first()
            own = Bot.objects.filter(pk=left.bot_id or 0, owner=change.member.user)
            own.update(owner=mate and mate.user)


def _remember_columns(contest: Contest, plan: Plan) -> None:
    """Stores the file's columns for the grade sheet, and their chosen roles for the next file."""
    contest.roster_columns = list(dict.fromkeys([*contest.roster_columns, *plan.kept_columns]))
    filled = set[str]().union(*(change.person.cells for change in plan.changes))
    roles = contest.roster_roles | {n: r for n, r in plan.columns.roles.items() if n in filled}
    contest.roster_roles = {name: role for name, role in roles.items() if role != role_of(name)}
    contest.save(update_fields=["roster_columns", "roster_roles"])
