"""Trying each upload in the sandbox."""

import logging
from collections.abc import Callable
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery

from arena.models import Bot, Source, Version
from arena.services import bots, leases
from arena.services.refusals import locked
from bots import YARDSTICK, house_bots
from engine.bundle import Bundle
from engine.fingerprint import fingerprint
from engine.games import find_game
from engine.match import Venue
from engine.trial import Verdict, try_bot

logger = logging.getLogger(__name__)


def pending() -> QuerySet[Version]:
    return Version.objects.filter(status=Version.Status.PENDING)


def check_next(venue: Venue, on_renewal: Callable[[], None] = lambda: None) -> bool:
    """Says whether there was an upload to check."""
    # Whoever has the fewest waiting goes first, so one user's slow bots cannot hold up a class.
    same_owner = pending().filter(bot__owner=OuterRef("bot__owner")).order_by().values("bot__owner")
    backlog = Subquery(same_owner.annotate(count=Count("pk")).values("count"))
    version = leases.claim(pending(), order=[backlog, "pk"])
    if version is None:
        return False
    with leases.working_on(pending(), version, on_renewal):
        if source := Source.objects.filter(version=version).first():  # else it was just deleted
            bundle = source.bundle
            verdict = _try(venue, version.bot, bundle)
            _conclude(
                version,
                error=str(verdict.fault or ""),
                console=verdict.console,
                cpu_seconds=verdict.cpu_seconds,
                fingerprint=fingerprint(bundle),
            )
    return True


def give_up_on_exhausted() -> None:
    for version in leases.exhausted(pending()):
        logger.error("Gave up checking version %d: %s", version.pk, version.last_failure)
        error = "The arena failed to check this, through no fault of the bot. Upload it again."
        _conclude(version, error=error)


def _try(venue: Venue, bot: Bot, bundle: Bundle) -> Verdict:
    """A contest entry is tried on its contest's terms, and any other bot on the defaults."""
    game, limits, seats = find_game(bot.game), settings.ARENA_LIMITS.play, 2
    options = game.resolve_options({})
    if contest := bot.contest:
        game, options, seats = contest.rule_set, contest.rule_options, contest.seats
        limits = replace(limits, cpu_seconds=contest.time_limit)
    opponents = [house_bots(game.name)[YARDSTICK]] * (seats - 1)
    return try_bot(venue, game, options, [bundle, *opponents], limits)


@transaction.atomic
def _conclude(version: Version, *, error: str, **findings: object) -> None:
    status = Version.Status.REJECTED if error else Version.Status.READY
    if version.bot.contest:
        version.bot.contest.ask_for_review()
    locked(version.bot)
    if leases.held(pending(), version).update(status=status, error=error, **findings):
        logger.info("Bot %d version %d is %s", version.bot_id, version.number, status)
        if not error:
            bots.promote(version)
