"""The page that shows what a roster would change, and imports it once its organiser agrees."""

import re
from itertools import islice

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from arena.models import RosterUpload
from arena.services.contests.rosters import importing
from arena.services.contests.rosters.planning_changes import Plan, make_plan
from arena.services.contests.rosters.reading.header_row import ClassList, find_class_list
from arena.services.contests.rosters.reading.header_words import Role
from arena.services.contests.rosters.reading.organiser_choices import (
    KEEP,
    ROW_ANSWER,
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
}
_COLUMNS_IN_SIGHT = 8
_MOST_ROWS_LISTED = 1_000  # of those with a control each
_NUMBER = re.compile(r"[0-9]{1,18}")


@login_required
@never_cache
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    user, contest, sent = person(request), managed(request, pk), request.POST
    if "discard" in sent:
        importing.discard_upload(user=user, contest=contest)
    if (kept := importing.kept_upload(user=user, contest=contest)) is None:
        if "discard" not in sent:
            messages.info(request, "No roster is waiting. It has been imported, or has expired.")
        return redirect("contest-manage", pk)
    upload, sheets = kept
    notice = ""
    try:
        choices = _choices(sent, upload, sheets)
    except InputError as error:
        choices, notice = Choices(), str(error)
    if "confirm" in sent and not notice:
        done = importing.confirm_upload(
            user=user, contest=contest, sheets=sheets, choices=choices, digest=sent["confirm"]
        )
        if done:
            counts = f"{len(done.added):,} added, {len(done.updated):,} updated."
            messages.success(request, f"{counts} You can now download the sign-in links.")
            return redirect("contest-manage", pk)
        notice = "Nothing has been imported yet. Check this preview, which is up to date."
    plan = make_plan(contest, sheets, choices)
    context = {
        "contest": contest,
        "upload": upload,
        "sheets": [sheet.name for sheet in sheets],
        "plan": plan,
        "notice": notice,
        **_controls(upload, plan, choices),
    }
    return render(request, "contests/roster.html", context)


def _layout(upload: RosterUpload, table: ClassList) -> str:
    """Names the upload, header line and sheet that the page's controls were made for."""
    return f"{upload.pk} {table.header.line} {table.sheet}"


def _choices(sent: QueryDict, upload: RosterUpload, sheets: list[Sheet]) -> Choices:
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
    columns = {name: Role(role) for name, role in roles.items() if role in ROLE_LABELS}
    return Choices(sheet, table.header.line, columns, rows)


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
    return {
        "layout": _layout(upload, table),
        "roles": ROLE_LABELS.items(),
        "columns": columns[True],
        "more_columns": columns[False],
        "doubts": [
            (doubt, choices.rows.get(doubt.person.line, ""), doubt.person.line in unanswered)
            for doubt in doubts
        ],
        "skipped": sorted(plan.skipped, key=lambda row: not row.can_be_kept)[:_MOST_ROWS_LISTED],
        "kept": [n for n, answer in choices.rows.items() if answer == KEEP and n not in doubted],
        "skip": ", ".join(str(n) for n, answer in sorted(choices.rows.items()) if answer == SKIP),
    }
