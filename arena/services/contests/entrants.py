"""Joining a contest, entering it, and an organiser's rulings on one entrant."""

import secrets
from datetime import datetime
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from arena.models import Board, Contest, Entrant, Tournament, User
from arena.models.bots import NAME_LENGTH
from arena.services.bots import deadlines, uploads
from arena.services.common import times
from arena.services.common.refusals import RefusalError, check_bot_name, clean_text, locked
from arena.services.contests.organising import require_manager


def entrant_of(user: User, contest: Contest) -> Entrant | None:
    return contest.entrants.filter(members__user=user).first()


def new_entrant(contest: Contest, name: str, roster_team: str = "") -> Entrant:
    """An entrant that is not yet saved."""
    code = secrets.token_hex(6)
    return Entrant(contest=contest, name=name[:200], roster_team=roster_team, team_code=code)


@transaction.atomic
def join(*, user: User, contest: Contest, team_code: str = "") -> Entrant:
    """The caller has found the contest among the public ones, or by its invitation."""
    locked(contest)
    if entrant := entrant_of(user, contest):
        return entrant
    if team_code:
        entrant = _team(contest, team_code)
    else:
        entrant = new_entrant(contest, user.username)
        entrant.save()
    entrant.members.create(contest=contest, user=user, name=user.username)
    return entrant


def submit_entry(
    *, user: User, contest: Contest, file: "UploadedFile[Any]", name: str = ""
) -> uploads.Stored:
    """A first upload makes the entry's bot, and later ones are its versions."""
    entrant = entrant_of(user, contest)
    if entrant is None:
        raise PermissionDenied("Join the contest before you upload an entry.")
    if entrant.bot and entrant.bot.deleted and entrant.deleted_version_id:
        deadlines.check_not_frozen(entrant.bot)  # or a new entry would take the place of its grade
    # Others see an entry's name, so it says nothing of whose it is unless they choose so.
    name = name.strip() or f"entry-{secrets.token_hex(3)}"
    name = clean_text(name, field="name", length=NAME_LENGTH)
    check_bot_name(name)
    upload = uploads.unpack(user, file)
    with transaction.atomic():
        locked(user)
        entrant = locked(entrant)
        if entrant.bot is None or entrant.bot.deleted:
            entrant.bot = contest.bots.create(name=name, game=contest.game, owner=user)
            entrant.save(update_fields=["bot"])
        return uploads.store(user, entrant.bot, upload)


def extend(*, user: User, entrant: Entrant, until: datetime) -> None:
    """A time already past is allowed: it excuses an entry that came late."""
    require_manager(user, entrant.contest)
    if until <= entrant.contest.deadline:
        raise RefusalError("An extension must end after the contest's deadline.", field="until")
    times.check_not_far_off(until, field="until")
    entrant.extended_to = until
    entrant.save(update_fields=["extended_to"])
    entrant.contest.ask_for_review()


def disqualify(*, user: User, entrant: Entrant, reason: str) -> None:
    require_manager(user, entrant.contest)
    _rule_on(entrant, clean_text(reason, field="reason", length=200))


def reinstate(*, user: User, entrant: Entrant) -> None:
    require_manager(user, entrant.contest)
    _rule_on(entrant, disqualified_for="")


@transaction.atomic
def remove(*, user: User, entrant: Entrant) -> None:
    """For a mistaken roster row, or a stranger who got the invitation. Accounts stay."""
    require_manager(user, entrant.contest)
    if locked(entrant).bot_id:
        raise RefusalError(f"{entrant} has uploaded an entry. Disqualify it instead.")
    entrant.delete()


def _rule_on(entrant: Entrant, disqualified_for: str) -> None:
    from arena.services.ratings import (
        fitting,  # here, as SciPy would slow the start of every web process
    )

    boards = Board.objects.filter(tournament__contest=entrant.contest)
    with transaction.atomic():
        entrant.contest.ask_for_review()
        entrant.disqualified_for = disqualified_for
        entrant.save(update_fields=["disqualified_for"])
        boards.touch()
    # Not left to the scheduler, since the organiser's next click may be on the grade sheet.
    for board in boards.filter(tournament__kind__in=[Tournament.Kind.FINAL, Tournament.Kind.LATE]):
        fitting.refit(board)


def _team(contest: Contest, code: str) -> Entrant:
    team = contest.entrants.filter(team_code=code.strip().lower()).first()
    if team is None:
        raise RefusalError("No team has this code. Ask your team-mate again.", field="team_code")
    if timezone.now() > team.deadline:
        raise RefusalError("The deadline has passed, so teams are fixed.", field="team_code")
    if team.members.exclude(user=None).count() >= contest.team_size:
        problem = f"That team is full: the limit is {contest.team_size} to a team."
        raise RefusalError(problem, field="team_code")
    return team
