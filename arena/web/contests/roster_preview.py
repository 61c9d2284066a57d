"""The page that shows what a roster would change, and imports it once its organiser agrees."""

import re
from itertools import islice

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from arena.models import Course, RosterUpload
from arena.services.contests.rosters import importing
from arena.services.contests.rosters.places import Place
from arena.services.contests.rosters.planning_changes import make_plan
from arena.services.contests.rosters.plans import Change, Plan
from arena.services.contests.rosters.reading.header_row import ClassList, find_class_list
from arena.services.contests.rosters.reading.header_words import Role
from arena.services.contests.rosters.reading.organiser_choices import (
    KEEP,
    NEW,
    ROW_ANSWER,
    SAME,
    SKIP,
    Choices,
)
from arena.services.contests.rosters.reading.spreadsheets import Sheet
from arena.web.common.actions import person
from arena.web.contests.organiser_pages import managed
from engine.errors import InputError

ROLE_LABELS = {
    Role.OTHER: "Just keep it",
    Role.NAME: "Name",
    Role.FIRST_NAME: "First name",
    Role.LAST_NAME: "Last name",
    Role.EMAIL: "E-mail address",
    Role.USER_NAME: "User name",
    Role.ID: "Student ID",
    Role.TEAM: "Team",
    Role.SECTION: "Section",
}
_COLUMNS_IN_SIGHT = 8
_MOST_ROWS_LISTED = 1_000  # of those with a control each
_NUMBER = re.compile(r"[0-9]{1,18}")


@login_required
@never_cache
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    return preview_page(request, managed(request, pk), reverse("contest-manage", args=[pk]))


def preview_page(request: HttpRequest, place: Place, back: str) -> HttpResponse:
    """The preview for a course or a contest. `back` is the page on which the file was chosen."""
    user, sent = person(request), request.POST
    if "discard" in sent:
        importing.discard_upload(user=user, place=place)
    if (kept := importing.kept_upload(user=user, place=place)) is None:
        if "discard" not in sent:
            messages.info(request, "No roster is waiting. It has been imported, or has expired.")
        return redirect(back)
    upload, sheets = kept
    notice = ""
    try:
        choices = _choices(sent, upload, sheets, place)
    except InputError as error:
        choices, notice = Choices(), str(error)
    if "confirm" in sent and not notice:
        done = importing.confirm_upload(
            user=user, place=place, sheets=sheets, choices=choices, digest=sent["confirm"]
        )
        if done:
            messages.success(request, _outcome(done))
            return redirect(back)
        notice = "Nothing has been imported yet. Check this preview, which is up to date."
    plan = make_plan(user, place, sheets, choices)
    context = {
        "place": place,
        "back": back,
        "roles": _role_labels(place).items(),
        "mark_leavers": choices.mark_leavers,
        **(_of_course(place) if isinstance(place, Course) else {"contest": place}),
        "upload": upload,
        "sheets": [sheet.name for sheet in sheets],
        "plan": plan,
        "notice": notice,
        **_controls(upload, plan, choices),
    }
    return render(request, "contests/roster.html", context)


def _outcome(plan: Plan) -> str:
    if plan.only_teams:
        return f"{len(plan.moved):,} moved to another team."
    left = f", {len(plan.leaving):,} marked as having left" if plan.leaving else ""
    counts = f"{len(plan.added):,} added, {len(plan.updated):,} updated{left}."
    return f"{counts} You can now download the sign-in links."


def _of_course(course: Course) -> dict[str, object]:
    closed = course.contests.filter(archived_at=None, deadline__lte=timezone.now())
    return {"course": course, "closed_contests": closed.order_by("deadline")}


def _role_labels(place: Place) -> dict[Role, str]:
    foreign = Role.TEAM if isinstance(place, Course) else Role.SECTION
    return {role: label for role, label in ROLE_LABELS.items() if role != foreign}


def _layout(upload: RosterUpload, table: ClassList) -> str:
    """Names the upload, header line and sheet that the page's controls were made for."""
    return f"{upload.pk} {table.header.line} {table.sheet}"


def _choices(sent: QueryDict, upload: RosterUpload, sheets: list[Sheet], place: Place) -> Choices:
    """Reads the page's controls. Those made for another file, sheet or header are ignored."""
    shown_upload, _, rest = sent.get("layout", "").partition(" ")
    if shown_upload != str(upload.pk):
        if sent:
            raise InputError("You have uploaded another file since. This is its preview.")
        return Choices()
    sheet = sent.get("sheet", "")
    if sheet != rest.partition(" ")[2]:
        return Choices(find_class_list(sheets, Choices(sheet)).sheet)
    line = sent.get("header_line", "")
    table = find_class_list(sheets, Choices(sheet, int(line) if _NUMBER.fullmatch(line) else None))
    if sent["layout"] != _layout(upload, table):
        return Choices(sheet, table.header.line)
    roles = {name: sent.get(f"column-{at}", "") for name, at in table.columns.items()}
    lines = {row.line for row in table.rows}
    answers = {line: sent.get(f"row-{line}", "") for line in lines}
    rows = {line: answer for line, answer in answers.items() if ROW_ANSWER.fullmatch(answer)}
    rows |= dict.fromkeys(lines & set(map(int, _NUMBER.findall(sent.get("skip", "")))), SKIP)
    offered = _role_labels(place)
    columns = {name: Role(role) for name, role in roles.items() if role in offered}
    mark_leavers = isinstance(place, Course) and "mark_leavers" in sent
    return Choices(sheet, table.header.line, columns, rows, mark_leavers)


def _controls(upload: RosterUpload, plan: Plan, choices: Choices) -> dict[str, object]:
    """What the template needs to draw a control for each column, doubt and skipped row."""
    table, skipped = plan.table, {row.line for row in plan.skipped}
    sample = list(islice((row for row in table.rows if row.line not in skipped), 3))
    asked = " ".join(question.text for question in plan.columns.questions)
    columns: dict[bool, list[object]] = {True: [], False: []}
    for index, (name, at) in enumerate(table.columns.items()):
        role, examples = plan.columns.roles[name], [row.cell(at) for row in sample if row.cell(at)]
        is_in_sight = index < _COLUMNS_IN_SIGHT or role != Role.OTHER or f'"{name}"' in asked
        columns[is_in_sight].append({"name": name, "at": at, "role": role, "examples": examples})
    doubts = plan.doubts[:_MOST_ROWS_LISTED]
    doubted = {doubt.person.line for doubt in doubts}
    unanswered = {line for q in plan.questions if isinstance(q.example, dict) for line in q.example}
    accounts = {change.person.line: change.existing for change in plan.changes}
    # Each stays in its list once it has been ticked, so that it can be unticked.
    by_sureness: dict[bool, list[Change]] = {True: [], False: []}
    for change in plan.added:
        if change.existing and change.person.line not in doubted:
            answer = choices.rows.get(change.person.line)
            is_sure = answer == NEW or (answer != SAME and change.existing.is_sure)
            by_sureness[is_sure].append(change)
    return {
        "returning": by_sureness[True][:_MOST_ROWS_LISTED],
        "possibly_returning": by_sureness[False][:_MOST_ROWS_LISTED],
        "layout": _layout(upload, table),
        "columns": columns[True],
        "more_columns": columns[False],
        "doubts": [
            (doubt, choices.rows.get(line, ""), line in unanswered, accounts.get(line))
            for doubt in doubts
            for line in [doubt.person.line]
        ],
        "skipped": sorted(plan.skipped, key=lambda row: not row.can_be_kept)[:_MOST_ROWS_LISTED],
        "kept": [n for n, answer in choices.rows.items() if answer == KEEP and n not in doubted],
        "skip": ", ".join(str(n) for n, answer in sorted(choices.rows.items()) if answer == SKIP),
    }
