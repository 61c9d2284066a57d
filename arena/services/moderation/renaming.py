"""Replacing a name or a description.

The stored text itself changes, with every copy of it. Pages and logs are made from that when they
are asked for, so none can miss the change.
"""

import secrets
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from arena.models import (
    Bot,
    Contest,
    Course,
    Enrolment,
    Entrant,
    Member,
    Renaming,
    Ruling,
    Staff,
    Tournament,
    User,
)
from arena.models.bots.versions import DESCRIPTION_LENGTH, NAME_LENGTH
from arena.services.accounts import pseudonyms, removed_names, users
from arena.services.common import descriptions
from arena.services.common.refusals import RefusalError, about, check_bot_name, clean_text, locked
from arena.services.contests import life_cycle, renamed_teams
from arena.services.moderation import finding
from arena.services.tournaments import scheduling

Kind = Renaming.Kind

REASON_LENGTH = 200


@transaction.atomic
def rename(*, user: User, kind: str, target: int, text: str = "", reason: str = "") -> Renaming:
    """Replaces a text, and tells its owners. With no new text, a neutral one hides it."""
    row = locked(finding.row_of(user=user, kind=kind, target=target))
    kind = Kind(kind)
    field = finding.PLACES[kind].field
    reason = reason.strip() and clean_text(reason, field="reason", length=REASON_LENGTH)
    old = getattr(row, field)
    with about("text"):
        if field == "description":
            new = _describe(row, text)
        else:
            new = _RENAME[kind](row, text.strip() or _neutral(kind))
        if new == old:
            raise RefusalError("That is what it says now. Give another text, or hide it.")
    renaming = Renaming.objects.create(
        kind=kind,
        target=target,
        old=old,
        old_key=removed_names.key_of(old),
        new=new,
        reason=reason,
        by=user,
    )
    # What an administrator writes is allowed, so this is also the way to undo a renaming.
    earlier = Renaming.objects.filter(kind=kind, target=target)
    earlier.filter(old_key=removed_names.key_of(new)).update(old_key="")
    if isinstance(row, Entrant):
        renamed_teams.apply(row.contest)
    owners = list(_owners(row).values_list("pk", flat=True))
    renaming.owners.set(owners)
    User.objects.filter(pk__in=owners).update(has_unseen_renamings=True)
    return renaming


def _neutral(kind: Renaming.Kind) -> str:
    """Random, since an id would tell where on a roster its owner stands."""
    if kind == Kind.PSEUDONYM:
        return User.objects.free_pseudonyms(1)[0]
    return f"{kind.value}-{secrets.token_hex(3)}"


def _owners(row: Any) -> QuerySet[User]:
    if isinstance(row, User):
        theirs = Q(pk=row.pk)
    elif isinstance(row, Bot):
        theirs = Q(pk=row.owner_id) | Q(memberships__entrant__bot=row)
    elif isinstance(row, Entrant):
        return _owners(row.contest) | User.objects.filter(memberships__entrant=row).distinct()
    elif isinstance(row, Tournament):
        theirs = Q(pk=row.creator_id)
    elif isinstance(row, Contest) and row.course is None:
        theirs = Q(pk=row.organiser_id)
    else:
        course = row if isinstance(row, Course) else row.course
        theirs = Q(staff_roles__course=course, staff_roles__role=Staff.Role.TEACHER)
    return User.objects.filter(theirs).distinct()


def _rename_user(user: User, name: str) -> str:
    old, old_folded = user.username, user.folded_name
    user.username = User.normalize_username(name)
    try:
        User._meta.get_field("username").clean(user.username, user)
        user.clean()
    except ValidationError as error:
        is_taken = hasattr(error, "error_dict")
        raise RefusalError(error.messages[0] if is_taken else users.NAME_RULE) from None
    user.former_names.get_or_create(folded_name=old_folded)
    user.save(update_fields=["username", "folded_name", "name_key", "namesake"])
    # Someone who joins by invitation is listed under their user name.
    joined = Entrant.objects.filter(contest__in=user.memberships.values("contest"), roster_team="")
    Ruling.objects.filter(contest__members__user=user, about=old).update(about=user.username)
    joined.filter(name=old).update(name=user.username)
    for model in (Member, Enrolment):
        model._default_manager.filter(user=user, name=old).update(name=user.username)
    return user.username


def _rename_pseudonym(user: User, name: str) -> str:
    return pseudonyms.save(user, name, field="text").pseudonym


def _rename_bot(bot: Bot, name: str) -> str:
    old, name = bot.name, clean_text(name, field="name", length=NAME_LENGTH)
    check_bot_name(name)
    siblings = Bot.objects.filter(owner=bot.owner, game=bot.game, contest=None, deleted=False)
    if not bot.contest_id and siblings.filter(name=name).exclude(pk=bot.pk).exists():
        raise RefusalError("Its owner has another bot of that name. Choose another.")
    _store(bot, name)
    scheduling.rename_challenges(bot, old)
    return name


def _rename_tournament(tournament: Tournament, name: str) -> str:
    name = clean_text(name, field="name", length=100)
    _alike(tournament, "name").update(name=name)
    return name


def _rename_contest(contest: Contest, name: str) -> str:
    _store(contest, clean_text(name, field="name", length=100))
    life_cycle.rename_rounds(contest)
    return contest.name


def _store(row: Bot | Contest | Course | Entrant, name: str) -> str:
    row.name = clean_text(name, field="name", length=100)
    row.save(update_fields=["name"])
    return row.name


def _describe(row: Bot | Tournament | Contest | Course, text: str) -> str:
    length = DESCRIPTION_LENGTH if isinstance(row, Bot) else descriptions.LENGTH
    text = descriptions.clean(text, length)
    if isinstance(row, Tournament):
        _alike(row, "description").update(description=text)
    else:
        row.description = text
        row.save(update_fields=["description"])
    return text


def _alike(tournament: Tournament, field: str) -> QuerySet[Tournament]:
    """Its creator's tournaments with the same text, such as its other occurrences."""
    same = Tournament.objects.filter(contest=None, **{field: getattr(tournament, field)})
    if not getattr(tournament, field):
        return same.filter(pk=tournament.pk)
    # One that is starting holds its lock until its next occurrence is there to be found.
    list(same.filter(creator=tournament.creator).unfinished().select_for_update().order_by("pk"))
    return same.filter(creator=tournament.creator)


_RENAME: dict[Renaming.Kind, Callable[[Any, str], str]] = {
    Kind.USER: _rename_user,
    Kind.PSEUDONYM: _rename_pseudonym,
    Kind.BOT: _rename_bot,
    Kind.TEAM: _store,
    Kind.TOURNAMENT: _rename_tournament,
    Kind.CONTEST: _rename_contest,
    Kind.COURSE: _store,
}
