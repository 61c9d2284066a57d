"""Chooses the one thing that the home page suggests to a visitor."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from django.db.models import Q

from arena.models import HOUSE, Bot, Contest, Course, Rating, User, Version, Viewer
from arena.services.accounts import signups
from arena.services.courses.agenda import Item
from arena.services.ratings import leaderboards
from engine.games import GAMES


class Kind(StrEnum):
    SIGN_UP = auto()
    SIGN_IN = auto()
    HAND_IN = auto()
    SEE_ENTRY = auto()
    TEACH = auto()
    MANAGE = auto()
    MEND = auto()
    STOP_FAULTS = auto()
    AWAIT_CHECK = auto()
    AWAIT_RATING = auto()
    IMPROVE = auto()
    INVITE = auto()
    ORGANISE = auto()
    WRITE = auto()


@dataclass(frozen=True)
class Step:
    kind: Kind
    about: Contest | Course | Bot | None = None
    rating: Rating | None = None


def for_visitor(visitor: Viewer, agenda: Sequence[Item]) -> Step:
    """The first step that applies: a deadline, then a class, then a bot, then a way to begin."""
    if not isinstance(visitor, User):
        return Step(Kind.SIGN_UP if signups.is_allowed() else Kind.SIGN_IN)
    return _as_entrant(agenda) or _as_staff(visitor) or _as_author(visitor) or _to_begin(visitor)


def _as_entrant(agenda: Sequence[Item]) -> Step | None:
    """The soonest contest that lacks a working entry, or else the soonest that is still open."""
    due = [item for item in agenda if not item.state.is_past_deadline and item.state.takes_uploads]
    for item in due:
        if not (item.state.counts or item.state.is_checking):
            return Step(Kind.HAND_IN, item.contest)
    return Step(Kind.SEE_ENTRY, due[0].contest) if due else None


def _as_staff(user: User) -> Step | None:
    # Not `staffed_by`, which gives an administrator everyone's.
    if course := Course.objects.archived(False).filter(staff__user=user).order_by("pk").last():
        return Step(Kind.TEACH, course)
    running = Contest.objects.archived(False).filter(organiser=user, course=None, published_at=None)
    contest = running.order_by("deadline").first()
    return Step(Kind.MANAGE, contest) if contest else None


def _as_author(user: User) -> Step | None:
    """How the bot stands that the user last uploaded to, outside contests and removed games."""
    own = Bot.objects.filter(owner=user, contest=None, deleted=False, retired=False)
    versions = Version.objects.filter(bot__in=own, bot__game__in=list(GAMES))
    latest = versions.select_related("bot").defer("console").last()
    if latest is None:
        return None
    bot = latest.bot
    if latest.status == Version.Status.REJECTED:
        return Step(Kind.MEND, bot)
    if latest.status == Version.Status.PENDING:
        return Step(Kind.AWAIT_CHECK, bot)
    rating = leaderboards.ratings_of(bot).filter(version__active_for=bot, rank__gt=0).first()
    if rating and rating.mostly_faults:
        return Step(Kind.STOP_FAULTS, bot)
    if rating and not rating.is_new:
        return Step(Kind.IMPROVE, bot, rating)
    return Step(Kind.AWAIT_RATING, bot)


def _to_begin(user: User) -> Step:
    if user.is_superuser and not User.objects.exclude(Q(pk=user.pk) | Q(username=HOUSE)).exists():
        return Step(Kind.INVITE)
    return Step(Kind.ORGANISE if user.is_organiser else Kind.WRITE)
