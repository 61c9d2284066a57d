"""Importing a class list: at once, or after its organiser has seen what will change."""

import json
import re
import secrets
import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import count
from typing import Any

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from arena.models import HOUSE, Bot, Contest, Entrant, Member, RosterUpload, User
from arena.services import accounts, links
from arena.services.contests import roster_links
from arena.services.contests.entrants import add_entrant
from arena.services.contests.roster_plans import LINK_COLUMNS, Plan, read_plan
from arena.services.contests.running import require_manager
from arena.services.contests.teams import Group
from arena.services.refusals import RefusalError, about, locked
from arena.sheets.columns import Choices, Question
from arena.sheets.files import Sheet, read_sheets
from arena.sheets.headers import Role, role_of
from arena.sheets.identity import team_key
from engine.intake.names import shown

UPLOAD_LIFETIME = timedelta(days=1)
_SIGN_IN_LINK = re.compile(r"https?://[^/\s]+/link/[0-9a-f]{40}/")
_MOST_QUESTIONS_TOLD = 10
_ANSWERS = {
    "columns": f"A column is one of: {', '.join(Role)}.",
    "rows": "A row is a member's number, new, skip or keep.",
    "sheet": "Import one sheet at a time.",
}


def preview_roster(
    *, user: User, contest: Contest, file: "UploadedFile[Any]", choices: Choices
) -> Plan:
    """What `import_roster` would do."""
    require_manager(user, contest)
    with about("file"):
        return read_plan(contest, _read(file), choices)


def import_roster(
    *, user: User, contest: Contest, file: "UploadedFile[Any]", choices: Choices | None = None
) -> Plan:
    """Imports at once, unless something is unclear. Nobody is removed by being left out."""
    require_manager(user, contest)
    with about("file"):
        sheets = _read(file)
        with transaction.atomic():
            contest = locked(contest)
            plan = _plan_under_lock(contest, sheets, choices or Choices())
            if plan.questions:
                raise RefusalError(_with_ways_to_answer(plan.questions))
            if plan.problem:
                raise RefusalError(plan.problem)
            _carry_out(contest, plan)
    return plan


def keep_upload(*, user: User, contest: Contest, file: "UploadedFile[Any]") -> None:
    """Reads a file, and keeps it for this user to confirm, in place of any earlier one."""
    require_manager(user, contest)
    with about("file"):
        packed = zlib.compress(msgspec.msgpack.encode(_read(file)), 1)
    with transaction.atomic():
        discard_upload(user=user, contest=locked(contest))
        contest.roster_uploads.create(user=user, filename=shown(file.name or ""), packed=packed)


def kept_upload(*, user: User, contest: Contest) -> tuple[RosterUpload, list[Sheet]] | None:
    require_manager(user, contest)
    recent = contest.roster_uploads.filter(created_at__gt=timezone.now() - UPLOAD_LIFETIME)
    if upload := recent.filter(user=user).first():
        return upload, msgspec.msgpack.decode(zlib.decompress(upload.packed), type=list[Sheet])
    return None


def discard_upload(*, user: User, contest: Contest) -> None:
    """Deletes this user's kept file, and everyone's that have expired."""
    contest.roster_uploads.filter(user=user).delete()
    RosterUpload.objects.filter(created_at__lte=timezone.now() - UPLOAD_LIFETIME).delete()


@transaction.atomic
def confirm_upload(
    *, user: User, contest: Contest, sheets: list[Sheet], choices: Choices, digest: str
) -> Plan | None:
    """Imports the kept file if that does just what the plan with this digest showed."""
    require_manager(user, contest)
    contest = locked(contest)
    plan = _plan_under_lock(contest, sheets, choices)
    if plan.questions or plan.problem or plan.digest != digest:
        return None
    _carry_out(contest, plan)
    discard_upload(user=user, contest=contest)
    return plan


def _read(file: "UploadedFile[Any]") -> list[Sheet]:
    sheets = read_sheets(file.name or "", file.read())
    # The sheet of links may come back as a roster, and the database must hold no link.
    for row in (row for sheet in sheets for row in sheet.rows if "/link/" in "".join(row.cells)):
        row.cells[:] = ["" if _SIGN_IN_LINK.fullmatch(cell) else cell for cell in row.cells]
    return sheets


def _plan_under_lock(contest: Contest, sheets: list[Sheet], choices: Choices) -> Plan:
    """Locks the entrants first, so that none gains an entry that the plan does not know of."""
    list(contest.entrants.select_for_update(no_key=True).values_list("pk"))
    return read_plan(contest, sheets, choices)


def _with_ways_to_answer(questions: list[Question]) -> str:
    told = questions[:_MOST_QUESTIONS_TOLD]
    sentences = ["Nothing was imported."]
    for question in told:
        example = question.example
        value = example if isinstance(example, str) else json.dumps(example, ensure_ascii=False)
        sentences.append(f"{question.text} To say, send a field such as {question.choice}={value}.")
    return " ".join([*sentences, *dict.fromkeys(_ANSWERS[each.choice] for each in told)])


def _carry_out(contest: Contest, plan: Plan) -> None:
    Member.objects.filter(pk__in=[member.pk for member in plan.replaced]).delete()
    for member in plan.replaced:
        if member.user:
            accounts.withdraw_link(member.user)
    places: dict[int, Entrant] = {}
    by_line = {change.person.line: change for change in plan.changes}
    for group in plan.groups:
        entrant = _entrant_for(contest, group, by_line[group.people[0].line].name)
        places |= dict.fromkeys((person.line for person in group.people), entrant)
        for member in group.unlisted:
            _move(member, entrant)
    names, newcomers = _FreeNames(), []
    kept, in_file = plan.kept_columns, plan.table.columns
    for change in plan.changes:
        who, entrant = change.person.who, places[change.person.line]
        cells = change.person.cells
        if not cells.keys().isdisjoint(LINK_COLUMNS):
            cells = {name: cells[name] for name in kept if name in cells}
        if change.member:
            member = change.member
            _move(member, entrant)
            if change.columns or change.name != member.name:
                others = {name: text for name, text in member.cells.items() if name not in in_file}
                Member.objects.filter(pk=member.pk).update(name=change.name, cells=others | cells)
        else:
            # Always a new account: claiming one by its name would hand it to the organiser.
            account = accounts.account_without_password(names.take(who.handle))
            links.issue(links.Purpose.PASSWORD, account)
            member = Member(contest=contest, entrant=entrant, user=account, name=change.name)
            member.roster_key, member.cells = next(iter(who.identifiers), who.name), cells
            newcomers.append(member)
    Member.objects.bulk_create(newcomers, batch_size=100)
    _hand_over_entries(plan)
    contest.entrants.filter(members=None, bot=None).delete()
    roster_links.renew_expired_links(contest)
    _remember_columns(contest, plan)


def _entrant_for(contest: Contest, group: Group, first_name: str) -> Entrant:
    """The group's entrant, made or renamed as need be."""
    entrant, name, team = group.entrant, group.team or first_name, team_key(group.team)
    if entrant is None:
        return add_entrant(contest, name, team)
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
    """An entry stays with its team, so whoever uploaded it and has left must not own it."""
    for change in plan.moved:
        if change.member and change.member.user and change.leaves_an_entry:
            left = change.member.entrant
            mate = left.members.exclude(user=None).first()
            own = Bot.objects.filter(pk=left.bot_id or 0, owner=change.member.user)
            own.update(owner=mate and mate.user)


def _remember_columns(contest: Contest, plan: Plan) -> None:
    contest.roster_columns = list(dict.fromkeys([*contest.roster_columns, *plan.kept_columns]))
    filled = set[str]().union(*(change.person.cells for change in plan.changes))
    roles = contest.roster_roles | {
        n: role for n, role in plan.columns.roles.items() if n in filled
    }
    contest.roster_roles = {name: role for name, role in roles.items() if role != role_of(name)}
    contest.save(update_fields=["roster_columns", "roster_roles"])


class _FreeNames:
    """Gives user names that nobody has, and tries none twice."""

    def __init__(self) -> None:
        self._numbers = defaultdict[str, Iterator[int]](lambda: count(1))

    def take(self, handle: str) -> str:
        stem = re.sub(r"[^\w.-]+", "-", User.normalize_username(handle).lower()).strip("-")[:40]
        # Not by the row's number, which would tell a class in alphabetical order who it is.
        stem = stem or f"entrant-{secrets.token_hex(3)}"
        names = (f"{stem}{number if number > 1 else ''}" for number in self._numbers[stem])
        return next(name for name in names if name != HOUSE and not accounts.find_account(name))
