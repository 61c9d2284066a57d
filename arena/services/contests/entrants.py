"""Joining a contest, alone or with a team's code, and uploading an entry."""

import secrets
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from arena.models import Contest, Entrant, User
from arena.models.bots import NAME_LENGTH
from arena.services.accounts import pseudonyms, removed_names
from arena.services.bots import deadlines, uploads
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError, check_bot_name, clean_text, locked


def entrant_of(user: User, contest: Contest) -> Entrant | None:
    return contest.entrants.filter(members__user=user).first()


def new_entrant(contest: Contest, name: str, roster_team: str = "") -> Entrant:
    """An entrant that is not yet saved."""
    code = secrets.token_hex(6)
    return Entrant(contest=contest, name=name[:200], roster_team=roster_team, team_code=code)


@transaction.atomic
def join(*, user: User, contest: Contest, team_code: str = "") -> Entrant:
    """Adds the user, alone or to a team. The caller has checked that they may see the contest."""
    require_not_archived(locked(contest))
    if entrant := entrant_of(user, contest):
        return entrant
    if team_code:
        entrant = _team_to_join(contest, team_code)
    else:
        entrant = new_entrant(contest, user.username)
        entrant.save()
    entrant.members.create(contest=contest, user=user, name=user.username)
    return entrant


def submit_entry(
    *, user: User, contest: Contest, file: "UploadedFile[Any]", name: str = ""
) -> uploads.Stored:
    """Stores an upload. The first makes the entry's bot, and later ones are its versions."""
    entrant = entrant_of(user, contest)
    if entrant is None:
        raise PermissionDenied("Join the contest before you upload an entry.")
    if entrant.bot and entrant.bot.deleted and entrant.deleted_version_id:
        deadlines.check_not_frozen(entrant.bot)  # or a new entry would take the place of its grade
    # Others see an entry's name, so it says nothing of whose it is unless they choose so.
    if name == (file.name or "").partition(".")[0] and pseudonyms.gives_away(user, name):
        name = ""  # a script took it from the file
    name = name.strip() or f"entry-{secrets.token_hex(3)}"
    name = clean_text(name, field="name", length=NAME_LENGTH)
    check_bot_name(name)
    upload = uploads.unpack(user, file)
    with transaction.atomic():
        locked(user)
        entrant = locked(entrant)
        if entrant.bot is None or entrant.bot.deleted:
            removed_names.check_not_removed(user, name=name)
            entrant.bot = contest.bots.create(name=name, game=contest.game, owner=user)
            entrant.save(update_fields=["bot"])
        return uploads.store(user, entrant.bot, upload)


def _team_to_join(contest: Contest, code: str) -> Entrant:
    team = contest.entrants.filter(team_code=code.strip().lower()).first()
    if team is None:
        raise RefusalError("No team has this code. Ask your team-mate again.", field="team_code")
    if timezone.now() > team.deadline:
        raise RefusalError("The deadline has passed, so teams are fixed.", field="team_code")
    if team.members.exclude(user=None).count() >= contest.team_size:
        problem = f"That team is full: the limit is {contest.team_size} to a team."
        raise RefusalError(problem, field="team_code")
    return team
