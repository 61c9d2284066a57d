"""Carries out a roster's plan: makes accounts, and adds and updates people."""

import re
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import Any

from django.utils import timezone

from arena.models import HOUSE, Contest, Course, Enrolment, Member, User
from arena.models.names import fold_name
from arena.services.accounts import links, users
from arena.services.common.refusals import RefusalError
from arena.services.contests import enrolling, renamed_teams
from arena.services.contests.rosters import saving_teams, sign_in_links, twin_columns
from arena.services.contests.rosters.places import Listed, Place, people_of
from arena.services.contests.rosters.plans import Change, Plan
from arena.services.contests.rosters.reading.header_words import Role, role_of, section_header
from arena.services.contests.rosters.reading.people import LINK_COLUMNS, MOST_NAME_CHARACTERS


def save_changes(user: User, place: Place, plan: Plan) -> None:
    """Does what the plan says. Call it in the transaction that locked the place and made it."""
    if isinstance(place, Course):
        _save_in_course(user, place, plan)
    elif plan.only_teams:
        saving_teams.place_people(user, place, plan)
        saving_teams.tidy_up(place, plan)
    else:
        _save_in_contest(user, place, plan)
    sign_in_links.renew_expired_links(user, place)
    renamed_teams.apply(place)


def _save_in_contest(user: User, contest: Contest, plan: Plan) -> None:
    for member in plan.replaced:
        enrolling.take_off_roster(member)
    entrants = saving_teams.place_people(user, contest, plan)
    _update_known(user, contest, plan)
    _add(
        Member,
        (
            Member(contest=contest, entrant=entrants[change.person.line], **fields)
            for change, fields in _newcomers(user, plan)
        ),
    )
    saving_teams.tidy_up(contest, plan)


def _save_in_course(user: User, course: Course, plan: Plan) -> None:
    for student in plan.replaced:
        enrolling.take_off_roster(student)
    _update_known(user, course, plan)
    _add(Enrolment, (Enrolment(course=course, **fields) for _, fields in _newcomers(user, plan)))
    back = [change.member.pk for change in plan.coming_back if change.member]
    course.enrolments.filter(pk__in=back).update(left_at=None)
    leaving = [student.pk for student in plan.leaving]
    course.enrolments.filter(pk__in=leaving).update(left_at=timezone.now())
    enrolling.bring_into_step(course)


def _update_known(user: User, place: Place, plan: Plan) -> None:
    """Stores the file's columns, and writes its cells over known people's. No account changes."""
    _remember_columns(place, plan)
    for change in plan.known:
        if (member := change.member) is None:
            continue
        fields = _described(change, plan)
        others = {name: member.cells[name] for name in member.cells.keys() - plan.table.columns}
        roles, twins = plan.columns.roles, place.roster_twins
        others |= twin_columns.corrected(others, fields["cells"], twins, roles)
        fields["cells"] = others | fields["cells"]
        if not fields["address"] and member.address in fold_name(" ".join(others.values())):
            del fields["address"]  # it came from a column that this file lacks
        fields["imported_by_id"] = member.imported_by_id or user.pk
        if any(getattr(member, name) != value for name, value in fields.items()):
            people_of(place).filter(pk=member.pk).update(**fields)


def _described(change: Change, plan: Plan) -> dict[str, Any]:
    """The fields of a row that the file gives."""
    cells, emails = change.person.cells, change.person.who.emails
    fields = {
        "name": change.name,
        "address": fold_name(emails[0]) if emails else "",
        "cells": {name: cell for name, cell in cells.items() if name not in LINK_COLUMNS},
    }
    if plan.section_column:
        fields["section"] = cells.get(plan.section_column, "")[:MOST_NAME_CHARACTERS]
    return fields


def _newcomers(user: User, plan: Plan) -> Iterator[tuple[Change, dict[str, Any]]]:
    """Each person to add, with the fields of their row. It makes the accounts that they lack."""
    numbers = defaultdict[str, Iterator[int]](lambda: count(1))
    made = {
        change.person.line: new_account(change.person.who.handle, numbers)
        for change in plan.added
        if change.account is None
    }
    links.issue_first(list(made.values()))
    for change in plan.added:
        if change.account and change.existing:
            account, key = change.account, change.existing.roster_key
        else:
            account = made[change.person.line]
            key = next(iter(change.person.who.identifiers), change.name)
        own = {"user": account, "roster_key": key, "imported_by": user}
        yield change, _described(change, plan) | own


def _add(model: Any, rows: Iterable[Listed]) -> None:
    unsaved = iter(rows)
    while batch := list(islice(unsaved, 100)):
        model.objects.bulk_create(batch)


def new_account(handle: str, numbers: dict[str, Iterator[int]] | None = None) -> User:
    """An account with a free name. `numbers` has, by stem, the endings that are not yet tried."""
    stem = re.sub(r"[^\w.-]+", "-", User.normalize_username(handle).lower()).strip("-")[:40]
    # Not by the row's number, which would tell a class in alphabetical order who it is.
    stem = stem or f"entrant-{secrets.token_hex(3)}"
    endings = count(1) if numbers is None else numbers[stem]
    while True:
        number = next(endings)
        name = f"{stem}{number if number > 1 else ''}"
        try:
            return users.account_without_password(name)
        except RefusalError:
            if name != HOUSE and users.find_account(name) is None:
                raise


def _remember_columns(place: Place, plan: Plan) -> None:
    """Stores the file's columns for the grade sheet, and their chosen roles for the next file."""
    kept = {name: plan.columns.roles[name] for name in plan.kept_columns}
    known = [(each.member.cells, each.person.cells) for each in plan.changes if each.member]
    place.roster_twins = twin_columns.find_twins(place, kept, known)
    place.roster_columns = list(dict.fromkeys([*place.roster_columns, *kept]))
    filled = set[str]().union(*(change.person.cells for change in plan.changes))
    roles = place.roster_roles | {n: r for n, r in plan.columns.roles.items() if n in filled}
    has_sections = isinstance(place, Course)
    place.roster_roles = {
        name: role
        for name, role in roles.items()
        if role != role_of(name) or (has_sections and role == Role.OTHER and section_header([name]))
    }
    place.save(update_fields=["roster_columns", "roster_roles", "roster_twins"])
