"""Imports a roster: at once, or after its organiser has seen what will change."""

import json
import re
import zlib
from datetime import timedelta
from typing import Any

import msgspec
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from arena.models import RosterUpload, User
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError, about
from arena.services.contests.permissions import require_manager
from arena.services.contests.rosters.places import Place, lock
from arena.services.contests.rosters.planning_changes import make_plan
from arena.services.contests.rosters.plans import Plan
from arena.services.contests.rosters.reading.header_words import Role
from arena.services.contests.rosters.reading.organiser_choices import Choices, Question
from arena.services.contests.rosters.reading.spreadsheets import Sheet, read_sheets
from arena.services.contests.rosters.saving_changes import save_changes
from engine.text import shown

UPLOAD_LIFETIME = timedelta(days=1)
_SIGN_IN_LINK = re.compile(r"https?://[^/\s]+/link/[0-9a-f]{40}/")
_MOST_QUESTIONS_TOLD = 10
_ANSWERS = {
    "columns": f"A column is one of: {', '.join(Role)}.",
    "rows": "A row is a member's number, new, same, skip or keep.",
    "sheet": "Import one sheet at a time.",
}


def preview_roster(
    *, user: User, place: Place, file: "UploadedFile[Any]", choices: Choices
) -> Plan:
    """What `import_roster` would do."""
    require_manager(user, place)
    with about("file"):
        return make_plan(user, place, _read(file), choices)


def import_roster(
    *, user: User, place: Place, file: "UploadedFile[Any]", choices: Choices | None = None
) -> Plan:
    """Imports at once, unless something is unclear. By default, those left out stay."""
    require_manager(user, place)
    with about("file"):
        sheets = _read(file)
        with transaction.atomic():
            place = _lock_for_change(place)
            plan = make_plan(user, place, sheets, choices or Choices())
            if plan.questions:
                raise RefusalError(_with_ways_to_answer(plan.questions))
            if plan.problem:
                raise RefusalError(plan.problem)
            save_changes(user, place, plan)
    return plan


def keep_upload(*, user: User, place: Place, file: "UploadedFile[Any]") -> None:
    """Reads a file, and keeps it for this user to confirm, in place of any earlier one."""
    require_manager(user, place)
    with about("file"):
        packed = zlib.compress(msgspec.msgpack.encode(_read(file)), 1)
    with transaction.atomic():
        discard_upload(user=user, place=_lock_for_change(place))
        place.roster_uploads.create(user=user, filename=shown(file.name or ""), packed=packed)


def kept_upload(*, user: User, place: Place) -> tuple[RosterUpload, list[Sheet]] | None:
    """The file that this user has yet to confirm, with its sheets, unless it has expired."""
    require_manager(user, place)
    recent = place.roster_uploads.filter(created_at__gt=timezone.now() - UPLOAD_LIFETIME)
    if upload := recent.filter(user=user).first():
        return upload, msgspec.msgpack.decode(zlib.decompress(upload.packed), type=list[Sheet])
    return None


def discard_upload(*, user: User, place: Place) -> None:
    """Deletes this user's kept file, and everyone's that have expired."""
    place.roster_uploads.filter(user=user).delete()
    RosterUpload.objects.filter(created_at__lte=timezone.now() - UPLOAD_LIFETIME).delete()


@transaction.atomic
def confirm_upload(
    *, user: User, place: Place, sheets: list[Sheet], choices: Choices, digest: str
) -> Plan | None:
    """Imports the kept file if that does just what the plan with this digest showed."""
    require_manager(user, place)
    place = _lock_for_change(place)
    plan = make_plan(user, place, sheets, choices)
    if plan.questions or plan.problem or plan.digest != digest:
        return None
    save_changes(user, place, plan)
    discard_upload(user=user, place=place)
    return plan


def _lock_for_change(place: Place) -> Place:
    place = lock(place)
    require_not_archived(place)
    return place


def _read(file: "UploadedFile[Any]") -> list[Sheet]:
    sheets = read_sheets(file.name or "", file.read())
    # The sheet of links may come back as a roster, and the database must hold no link.
    for row in (row for sheet in sheets for row in sheet.rows if "/link/" in "".join(row.cells)):
        row.cells[:] = ["" if _SIGN_IN_LINK.fullmatch(cell) else cell for cell in row.cells]
    return sheets


def _with_ways_to_answer(questions: list[Question]) -> str:
    """The API's refusal: each open question, with the field that would answer it."""
    told = questions[:_MOST_QUESTIONS_TOLD]
    sentences = ["Nothing was imported."]
    for question in told:
        example = question.example
        value = example if isinstance(example, str) else json.dumps(example, ensure_ascii=False)
        sentences.append(f"{question.text} To say, send a field such as {question.choice}={value}.")
    return " ".join([*sentences, *dict.fromkeys(_ANSWERS[each.choice] for each in told)])
