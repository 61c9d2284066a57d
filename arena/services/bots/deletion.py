"""Deleting a bot. Its games stay, as they are other people's results too."""

from django.db import transaction
from django.utils import timezone

from arena.models import (
    Board,
    Bot,
    Console,
    Entrant,
    Entry,
    Review,
    Source,
    Tournament,
    User,
    Version,
    VersionComparison,
)
from arena.services.bots import deadlines
from arena.services.common.refusals import locked, require


def require_may_delete(user: User, bot: Bot) -> None:
    allowed = bot.is_owned_by(user) or (user.is_superuser and not bot.is_house)
    require(allowed, "Only a bot's owner or an administrator can delete it.")


@transaction.atomic
def delete_bot(*, user: User, bot: Bot) -> None:
    require_may_delete(user, bot)
    if not user.is_superuser:
        deadlines.check_not_frozen(bot)
    erase([locked(bot)])


def erase(bots: list[Bot]) -> None:
    """Removes the bots' names, source and all that was written about them. Lock the bots first."""
    # After the deadline an entry stays tied to its entrant, whose grade and rulings rest on it.
    Entrant.objects.filter(bot__in=bots, contest__deadline__gt=timezone.now()).update(bot=None)
    graded = [pk for bot in bots if (pk := _keep_grade(bot))]
    Source.objects.filter(version__bot__in=bots).delete()
    Console.objects.filter(bot__in=bots).delete()
    Review.objects.of_bots(bots).delete()
    VersionComparison.objects.filter(version__bot__in=bots).delete()
    versions = Version.objects.filter(bot__in=bots)
    versions.filter(status=Version.Status.PENDING).update(status=Version.Status.REJECTED)
    versions.update(error="", console="", digest="", published_at=None)
    # A graded version keeps its fingerprint, or deleting an entry would hide that it was copied.
    versions.exclude(pk__in=graded).update(fingerprint="")
    for bot in bots:
        Bot.objects.filter(pk=bot.pk).update(
            name=f"deleted bot {bot.pk}",
            description="",
            owner=None,
            active_version=None,
            started_from=None,
            deleted=True,
        )
    Bot.objects.filter(started_from__in=bots).update(started_from=None)
    named_after = Tournament.objects.filter(kind=Tournament.Kind.CHALLENGE, invited__in=bots)
    named_after.update(name="Challenge with a deleted bot")
    Board.objects.leaderboards().filter(game__in={bot.game for bot in bots}).touch()


def _keep_grade(bot: Bot) -> int | None:
    """Notes which version of an entry has played for its rank, and returns that version's id."""
    entrant = Entrant.objects.filter(bot=bot).first()
    if entrant is None:
        return None
    counted = deadlines.counted_version(entrant)
    ranking = Entry.objects.filter(
        tournament__kind__in=[Tournament.Kind.FINAL, Tournament.Kind.LATE], version=counted
    )
    entrant.deleted_version = counted if counted and ranking.exists() else None
    entrant.save(update_fields=["deleted_version"])
    return counted.pk if counted else None
