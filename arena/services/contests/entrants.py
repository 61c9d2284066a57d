"""Joining a contest, joining and leaving a team, and trying and uploading an entry."""

import secrets
from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from arena.models import Bot, Contest, Entrant, Member, Tryout, User
from arena.models.bots.versions import NAME_LENGTH
from arena.services.accounts import pseudonyms, removed_names
from arena.services.bots import deadlines, tryouts, uploads
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError, check_bot_name, clean_text, locked, require
from arena.services.contests import entry_status

HAS_LEFT = "You are marked as having left this course. Its teacher can bring you back."


def entrant_of(user: User, contest: Contest) -> Entrant | None:
    return contest.entrants.filter(members__user=user, members__enrolment__left_at=None).first()


def new_entrant(contest: Contest, name: str, roster_team: str = "") -> Entrant:
    """An entrant that is not yet saved."""
    code = _new_code()
    return Entrant(contest=contest, name=name[:200], roster_team=roster_team, team_code=code)


@transaction.atomic
def join(*, user: User, contest: Contest, team_code: str = "") -> Entrant:
    """Adds the user, alone or to a team. The caller has checked that they may see the contest.

    Someone who has a place already keeps it, or with another team's code moves to that team.
    """
    require_not_archived(locked(contest))
    code = team_code.strip().lower()
    if own := entrant_of(user, contest):
        return own if code in ("", own.team_code) else _change_team(user, locked(own), code)
    require(not contest.members.filter(user=user).exists(), HAS_LEFT)
    if code:
        entrant = _team_to_join(contest, code)
    else:
        entrant = new_entrant(contest, user.username)
        entrant.save()
    entrant.members.create(contest=contest, user=user, name=user.username)
    return entrant


@transaction.atomic
def leave_team(*, user: User, contest: Contest) -> Entrant:
    """Has the user go on alone. The entry stays with the team, which gets a new code."""
    require_not_archived(locked(contest))
    if (team := entrant_of(user, contest)) is None:
        raise PermissionDenied("You are not in this contest.")
    if not team.members.exclude(user=user).exists():
        return team
    _check_may_move(team := locked(team))
    alone = new_entrant(contest, team.members.get(user=user).name)
    alone.save()
    _move(user, team, alone)
    return alone


def hand_over_entry(team: Entrant, *, leaver: User) -> None:
    """Gives an entry to a team-mate if the one who uploaded it is no longer in the team."""
    mate = team.members.exclude(user=None).first()
    Bot.objects.filter(pk=team.bot_id or 0, owner=leaver).update(owner=mate and mate.user)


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


def try_entry(*, user: User, contest: Contest, **asked: Any) -> Tryout:
    """Starts a try on the contest's settings, for someone who could upload an entry now."""
    require_not_archived(contest)
    entrant = entrant_of(user, contest)
    if entrant is None:
        raise PermissionDenied("Join the contest before you try a bot on its settings.")
    require(
        entry_status.state_of(entrant).takes_uploads,
        "This contest takes no more uploads from you, so it has no tries either. "
        "To go on with this code, try it as a new bot.",
    )
    return tryouts.start_in_contest(user=user, contest=contest, **asked)


def _change_team(user: User, own: Entrant, code: str) -> Entrant:
    team = _team_to_join(own.contest, code)
    _check_may_move(own, field="team_code")
    if team.roster_team:
        raise RefusalError("The organiser sets who is in that team.", field="team_code")
    if not own.members.exclude(user=user).exists():
        has_entry = own.bot and not own.bot.deleted
        if has_entry or own.deadline > team.deadline:
            way_out = ", or delete the entry first" if has_entry else ""
            raise RefusalError(
                f"You would lose your {'entry' if has_entry else 'extension'}. Give your "
                f"team-mate your own code instead{way_out}.",
                field="team_code",
            )
    _move(user, own, team)
    return team


def _check_may_move(own: Entrant, field: str | None = None) -> None:
    # Not its own deadline: with an extension, it may have played in the final already.
    if own.contest.is_closed and (own.bot_id or timezone.now() > own.deadline):
        raise RefusalError("The deadline has passed, so teams are fixed.", field=field)
    if own.roster_team:
        raise RefusalError("The organiser set your team. Ask them to change it.", field=field)
    if own.disqualified_for or hasattr(own, "override"):
        raise RefusalError(
            "The organiser has ruled on your entry, so your team is fixed.", field=field
        )


def _move(user: User, old: Entrant, new: Entrant) -> None:
    member = old.members.get(user=user)
    Member.objects.filter(pk=member.pk).update(entrant=new)
    if (mate := old.members.first()) is None:
        old.delete()
        return
    hand_over_entry(old, leaver=user)
    old.name = mate.name if old.name == member.name else old.name
    old.team_code = _new_code()  # or they could come back to read the entry at any time
    old.save(update_fields=["name", "team_code"])


def _new_code() -> str:
    return secrets.token_hex(6)


def _team_to_join(contest: Contest, code: str) -> Entrant:
    team = contest.entrants.filter(team_code=code).first()
    if team is None:
        raise RefusalError("No team has this code. Ask your team-mate again.", field="team_code")
    if timezone.now() > team.deadline:
        raise RefusalError("The deadline has passed, so teams are fixed.", field="team_code")
    if team.members.current().exclude(user=None).count() >= contest.team_size:
        problem = f"That team is full: the limit is {contest.team_size} to a team."
        raise RefusalError(problem, field="team_code")
    return team
