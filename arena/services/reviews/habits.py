"""Asking for a bot's habits, and reading them. They are for its owners alone."""

from datetime import datetime
from itertools import chain, islice, zip_longest

import msgspec
from django.db import transaction
from django.db.models import Q

from arena.models import Bot, Match, Review, Seat, Tournament, User, Viewer
from arena.services.common.refusals import RefusalError, locked
from arena.services.reviews import permissions, review_queue
from arena.services.reviews.findings import HabitFindings

LATEST_MATCHES = 20
MOST_GAMES = 60


class BotHabits(msgspec.Struct, frozen=True):
    status: str
    version: int | None  # the active one's number
    asked_at: datetime | None = None
    findings: HabitFindings | None = None  # once it is finished


def read(viewer: Viewer, bot: Bot) -> BotHabits:
    """The habits of the bot's active version, as they were last found."""
    permissions.require_may_see_habits(viewer, bot)
    version = bot.active_version
    review = Review.objects.filter(version=version).first() if version else None
    if version is None or review is None:
        return BotHabits(Review.Status.NONE.value, version.number if version else None)
    is_finished = review.status == Review.Status.FINISHED
    findings = msgspec.convert(review.findings, HabitFindings) if is_finished else None
    return BotHabits(review.status.value, version.number, review.asked_at, findings)


@transaction.atomic
def ask(*, user: User, bot: Bot) -> None:
    """Has a worker review a sample of the latest games, unless it is the same as last time."""
    permissions.require_may_see_habits(user, bot)
    locked(user)  # before the bot, as in deleting an account
    version = locked(bot).active_version
    if version is None:
        raise RefusalError("This bot has no active version. Activate or upload one.", status=409)
    seats = Seat.objects.visible_to(user).filter(version=version, wins__isnull=False)
    latest = list(seats.exclude(_left_out(user)).order_by("-match_id")[:LATEST_MATCHES])
    if not latest:
        problem = f"Version {version.number} has no games to review yet. Let it play a match first."
        raise RefusalError(problem, status=409)
    matches = Match.objects.in_bulk([seat.match_id for seat in latest])
    newest = matches[latest[0].match_id]
    by_match = [
        [[match.pk, number, seat.position] for number in range(1, match.games + 1)][:MOST_GAMES]
        for seat in latest
        if (match := matches[seat.match_id]).rules == newest.rules
    ]
    # A game from each match in turn, so that a sample that is cut short still has many opponents.
    in_turn = filter(None, chain.from_iterable(zip_longest(*by_match)))
    review_queue.ask(user, {"version": version}, newest, list(islice(in_turn, MOST_GAMES)))


def _left_out(user: User) -> Q:
    """The seats that may not be sampled.

    A team shares its habits, so rounds that only staff see are left out even if one of them asks.
    """
    closed = permissions.closed_to(user)
    with_closed_entries = Seat.objects.filter(version__bot__contest__in=closed).values("match")
    return Q(tournament__in=Tournament.objects.for_staff_only()) | Q(match__in=with_closed_entries)
