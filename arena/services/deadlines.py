"""Which version of a bot counts at a deadline. What matters is when it was uploaded."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from arena.models import Bot, Entrant, Version
from arena.services.refusals import RefusalError


def with_versions(bots: QuerySet[Bot]) -> QuerySet[Bot]:
    return bots.prefetch_related(Prefetch("versions", Version.objects.defer("console")))


def version_at(bot: Bot, deadline: datetime) -> Version | None:
    """The active version, or if that came too late, the newest ready one that did not."""
    in_time = [version for version in _ready(bot) if version.created_at <= deadline]
    active = [version for version in in_time if version.pk == bot.active_version_id]
    return next(reversed(active or in_time), None)


def versions_at(bots: Iterable[Bot], deadline: datetime) -> list[Version]:
    return [version for bot in bots if (version := version_at(bot, deadline))]


def counted_version(entrant: Entrant) -> Version | None:
    """The version by the entrant's deadline. With none, the first that works after it, as late."""
    if entrant.bot is None:
        return None
    return version_at(entrant.bot, entrant.deadline) or next(iter(_ready(entrant.bot)), None)


def check_can_upload(bot: Bot) -> None:
    entrant = Entrant.objects.filter(bot=bot).first()
    if entrant and (entrant.disqualified_for or counted_version(entrant)):
        check_not_frozen(bot)


def check_not_frozen(bot: Bot) -> None:
    entrant = Entrant.objects.filter(bot=bot).first()
    if entrant and entrant.disqualified_for:
        raise RefusalError(f"This entry has been disqualified: {entrant.disqualified_for}")
    if entrant and timezone.now() > entrant.deadline:
        raise RefusalError(
            "The contest's deadline has passed, so this entry is frozen. "
            "The organiser can give you an extension."
        )


def _ready(bot: Bot) -> list[Version]:
    return [version for version in bot.versions.all() if version.status == Version.Status.READY]
