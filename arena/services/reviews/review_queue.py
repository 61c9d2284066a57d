"""Puts reviews in the workers' queue, within limits, and deletes the old ones."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from arena.models import Review, User, Viewer
from arena.models.games import MatchSettings
from arena.models.jobs import TRIES
from arena.services.common.refusals import RefusalError, locked
from arena.services.games import availability
from arena.services.jobs.fair_shares import Line
from arena.services.jobs.job_queue import JobKind
from engine.games import find_game
from engine.sandbox.template_pool import Sandbox

Status = Review.Status

KEPT_FOR = timedelta(days=7)
# For each account, and for all visitors together.
MOST_WAITING = 10
MOST_PER_HOUR = 120
MOST_KEPT = 200


@transaction.atomic
def ask(
    viewer: Viewer, of: Mapping[str, Any], played: MatchSettings, sample: Sequence[Any] = ()
) -> None:
    """Queues the review whose fields are `of`, unless it is under way or already made.

    The caller has checked that the viewer may have it.
    """
    find_game(played.game, played.rules)  # which refuses while the game is away
    asker = locked(viewer) if isinstance(viewer, User) else None  # so that the limits hold
    old = Review.objects.filter(**of).first()
    if old and old.status == Status.FINISHED and old.sample == list(sample):
        return
    others = _asked_by(asker, is_own_game="play" in of)
    if old and old.status == Status.WAITING:
        if asker and not old.asked_by_id:  # nobody with an account waits behind the visitors
            _check_limits(asker, others)
            Review.objects.filter(pk=old.pk).update(asked_by=asker)
        return
    _check_limits(asker, others)
    afresh = {
        "game": played.game,
        "rules": played.rules,
        "sample": list(sample),
        "asked_by": asker,
        "asked_at": timezone.now(),
    }
    if old:
        Review.objects.filter(pk=old.pk, attempt=old.attempt).update(
            **afresh,
            is_wanted=True,
            findings={},
            progress={},
            attempt=old.attempt + 1,
            tries_left=TRIES,
            available_at=Now(),
            claimed_at=None,
        )
    else:
        Review.objects.get_or_create(**of, defaults=afresh)
    surplus = others.order_by("-asked_at").values_list("pk", flat=True)[MOST_KEPT:]
    Review.objects.filter(pk__in=list(surplus)).delete()


def tidy() -> None:
    Review.objects.filter(asked_at__lt=timezone.now() - KEPT_FOR).delete()


def _asked_by(asker: User | None, is_own_game: bool) -> QuerySet[Review]:
    """The reviews that count against the asker's limits.

    Visitors' own games count apart, or one who asked for many replays would shut out the players.
    """
    own = Review.objects.filter(asked_by=asker)
    return own if asker else own.filter(play__isnull=not is_own_game)


def _check_limits(asker: User | None, own: QuerySet[Review]) -> None:
    who, way_out = ("You have", "") if asker else ("Visitors have", ", or sign in")
    waiting = own.filter(availability.playable(), is_wanted=True, tries_left__gt=0)
    if waiting.count() >= MOST_WAITING:
        problem = f"{who} {MOST_WAITING} reviews waiting. Try again in a moment{way_out}."
        raise RefusalError(problem, status=429)
    if own.filter(asked_at__gt=timezone.now() - timedelta(hours=1)).count() >= MOST_PER_HOUR:
        problem = f"{who} asked for {MOST_PER_HOUR} reviews in an hour. Try later{way_out}."
        raise RefusalError(problem, status=429)


def _do(review: Review, sandbox: Sandbox) -> None:
    from arena.services.reviews import making  # here, as only workers need numpy and the experts

    making.make(review, sandbox.interruption)


def _line(asker: int | None, *rights: bool) -> Line:
    """A review takes the same share as its asker's tournaments. All visitors count as one user."""
    if asker is None:
        return Line("reviews of visitors", "visitors", "users")
    return Line.of_user(f"reviews of {asker}", asker, is_organiser=any(rights))


JOBS = JobKind(
    open=Review.objects.open,
    fields=["asked_by"],
    details=["asked_by__is_organiser", "asked_by__is_superuser"],
    line=_line,
    order=["available_at", "pk"],  # so a game's review goes between two turns of habits
    do=_do,
    playable=availability.playable,
)
