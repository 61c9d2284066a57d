"""Starting and stopping the comparison of a new version with the one that it replaces."""

from django.conf import settings

from arena.models import HOUSE, Bot, Version, VersionComparison
from arena.services.common import match_settings
from bots import yardstick
from engine import versus
from engine.chance import fresh_seed

Status = VersionComparison.Status


def start(bot: Bot, version: Version) -> None:
    """Queues the games of a version that is about to be made active. Lock the bot first."""
    VersionComparison.objects.filter(version__bot=bot).stop(Status.SUPERSEDED)
    if not settings.ARENA_COMPARE or bot.secret:
        return
    older = bot.versions.filter(status=Version.Status.READY, number__lt=version.number)
    earlier = bot.active_version or older.last()  # a retired bot has no active one
    if earlier is None:
        return
    limits = settings.ARENA_LIMITS
    comparison = VersionComparison(
        version=version,
        earlier=earlier,
        contest=bot.contest,
        owner=None if bot.contest else bot.owner,
        deals=limits.compare_deals,
        most_seconds=limits.compare_seconds,
        seed=fresh_seed(),  # its own, so that it tells nothing of a contest's cards
        **(bot.contest.match_settings() if bot.contest else {}),
    )
    if not bot.contest:
        usual = match_settings.MatchSettingsDraft(game=bot.game, deals=comparison.deals)
        match_settings.apply(usual, comparison)
    comparison.adjusted = comparison.rule_set.estimate is not None
    if versus.needs_a_field(comparison.seats):
        house = Version.objects.filter(bot__owner__username=HOUSE, bot__game=bot.game)
        comparison.opponent = house.filter(bot__name=yardstick(bot.game)).last()
        if comparison.opponent is None:  # a plug-in has one that the site has yet to install
            return
    comparison.save(force_insert=True)


def stop(bot: Bot) -> None:
    VersionComparison.objects.filter(version__bot=bot).stop(Status.STOPPED)
