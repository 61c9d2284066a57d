"""Which version of a bot counts at a deadline. What matters is when it was uploaded."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from arena.models import Bot, Entrant, Version
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError


def with_versions(bots: QuerySet[Bot]) -> QuerySet[Bot]:
    return bots.prefetch_related(Prefetch("versions", Version.objects.defer("console")))


def with_entries(entrants: QuerySet[Entrant]) -> QuerySet[Entrant]:
    """Fetches each entrant's bot and its versions too."""
    return entrants.prefetch_related(Prefetch("bot", with_versions(Bot.objects.all())))


def versions_at(bots: Iterable[Bot], deadline: datetime) -> list[Version]:
    """The version that counts for each bot that has a ready one from before the deadline."""
    found = (_in_time(_ready(bot.versions.all()), bot.active_version_id, deadline) for bot in bots)
    return [version for version in found if version]


def counted_version(entrant: Entrant) -> Version | None:
    if entrant.bot is None:
        return None
    return counted_among(
        entrant.bot.versions.all(), entrant.bot.active_version_id, entrant.deadline
    )


def counted_among(
    versions: Iterable[Version], active: int | None, deadline: datetime
) -> Version | None:
    """The version that counts: one from before the deadline, or else the first ready late one."""
    ready = _ready(versions)
    return _in_time(ready, active, deadline) or next(iter(ready), None)


def check_can_upload(bot: Bot) -> None:
    """Refuses an upload to a frozen entry. One with no ready version may still be sent late."""
    require_not_archived(bot.contest)
    entrant = Entrant.objects.filter(bot=bot).first()
    if entrant and (entrant.disqualified_for or counted_version(entrant)):
        check_not_frozen(bot)


def check_not_frozen(bot: Bot) -> None:
    """Refuses any change to a contest entry that is disqualified or past its deadline."""
    require_not_archived(bot.contest)
    entrant = Entrant.objects.filter(bot=bot).first()
    if entrant and entrant.disqualified_for:
        raise RefusalError(f"This entry has been disqualified: {entrant.disqualified_for}")
    if entrant and timezone.now() > entrant.deadline:
        raise RefusalError(
            "The contest's deadline has passed, so this entry is frozen. "
            "The organiser can give you an extension."
        )


def _in_time(ready: list[Version], active: int | None, deadline: datetime) -> Version | None:
    """The active version, or if that came too late, the newest one that did not."""
    in_time = [version for version in ready if version.created_at <= deadline]
    chosen = [version for version in in_time if version.pk == active]
    return next(reversed(chosen or in_time), None)


def _ready(versions: Iterable[Version]) -> list[Version]:
    return [version for version in versions if version.status == Version.Status.READY]
