"""Trying each upload in the sandbox."""

import logging
from dataclasses import replace

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet

from arena.models import Bot, Contest, Source, Version
from arena.services.bots import active_version
from arena.services.common.refusals import locked
from arena.services.games import availability
from arena.services.jobs import leases
from arena.services.jobs.fair_shares import Line
from arena.services.jobs.job_queue import JobKind
from arena.services.matches import timings
from bots import house_bots, yardstick
from engine.bundle import Bundle
from engine.errors import GameError
from engine.fingerprint import fingerprint
from engine.games import find_game
from engine.limits import PlayLimits
from engine.play.match import BotRunner
from engine.play.upload_check import Verdict, try_bot

logger = logging.getLogger(__name__)


def pending() -> QuerySet[Version]:
    return Version.objects.filter(status=Version.Status.PENDING)


def check(version: Version, runner: BotRunner) -> None:
    """Tries a claimed upload, and stores the verdict."""
    if source := Source.objects.filter(version=version).first():  # else it was just deleted
        bundle = source.bundle
        verdict = _play_trial(runner, version.bot, bundle)
        _store_verdict(
            version,
            error=str(verdict.fault or ""),
            console=verdict.console,
            cpu_seconds=verdict.cpu_seconds,
            seconds_per_game=timings.at_default_limit(
                verdict.seconds_per_game,
                reads_time_left=bundle.reads_time_left,
                measured_at=_limits(version.bot).cpu_seconds,
            ),
            reads_time_left=bundle.reads_time_left,
            fingerprint=fingerprint(bundle) if version.bot.contest_id else "",
        )


def give_up_on_exhausted() -> None:
    for version in leases.exhausted(pending()):
        logger.error("Gave up checking version %d: %s", version.pk, version.last_failure)
        error = "The arena failed to check this, through no fault of the bot. Upload it again."
        if version.last_failure.startswith(GameError.__name__):
            error = "The game's own rules failed, through no fault of the bot. Tell the operator."
        _store_verdict(version, error=error)


def _play_trial(runner: BotRunner, bot: Bot, bundle: Bundle) -> Verdict:
    """Plays a few games: on its contest's settings for an entry, or else on the defaults."""
    if contest := bot.contest:
        game, options, seats = contest.rule_set, contest.rule_options, contest.seats
    else:
        game = find_game(bot.game)
        options, seats = game.resolve_options({}), game.seats[0]
    opponents = [house_bots(game.name)[yardstick(game.name)]] * (seats - 1)
    return try_bot(runner, game, options, [bundle, *opponents], _limits(bot))


def _limits(bot: Bot) -> PlayLimits:
    limits = settings.ARENA_LIMITS.play
    return replace(limits, cpu_seconds=bot.contest.time_limit) if bot.contest else limits


@transaction.atomic
def _store_verdict(version: Version, *, error: str, **findings: object) -> None:
    status = Version.Status.REJECTED if error else Version.Status.READY
    if version.bot.contest:
        version.bot.contest.ask_for_review()
    locked(version.bot)
    if leases.held(pending(), version).update(status=status, error=error, **findings):
        logger.info("Bot %d version %d is %s", version.bot_id, version.number, status)
        if not error:
            active_version.promote(version)


def _line(owner: int | None) -> Line:
    return Line(f"uploads of {owner}", f"uploads of {owner}", "uploads")


def _playable() -> Q:
    """An entry is tried under its contest's rules, and any other bot under its game's newest."""
    contests = Contest.objects.filter(availability.playable())
    in_no_contest = Q(bot__contest=None) & ~Q(bot__game__in=availability.games_not_playable())
    return in_no_contest | Q(bot__contest__in=contests) if availability.playable() else Q()


JOBS = JobKind(
    open=pending, fields=["bot__owner"], line=_line, order=["pk"], do=check, playable=_playable
)
