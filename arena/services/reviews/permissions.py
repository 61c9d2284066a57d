"""Who may have a review. It is checked on every read, so a stored one obeys a later change."""

from django.db.models import Q, QuerySet

from arena.models import Bot, Contest, Match, Play, Viewer
from arena.services.common.refusals import require

TURNED_OFF = "Reviews are turned off for this contest's games and entries."


def closed_to(viewer: Viewer) -> QuerySet[Contest]:
    """The contests that have turned reviews off. Their own staff may still have them."""
    return Contest.objects.filter(allows_reviews=False).exclude(
        pk__in=Contest.objects.staffed_by(viewer)
    )


def is_off_for_match(viewer: Viewer, match: Match) -> bool:
    """Whether it is a round of such a contest, or seats one of its entries anywhere else."""
    entered = match.table.filter(version__bot__contest__isnull=False)
    concerned = Q(pk__in=entered.values("version__bot__contest"))
    if match.tournament_id:
        concerned |= Q(rounds=match.tournament_id)
    return closed_to(viewer).filter(concerned).exists()


def is_off_for_play(viewer: Viewer, play: Play) -> bool:
    return closed_to(viewer).filter(bots__versions__in=play.table[1:]).exists()


def is_off_for_bot(viewer: Viewer, bot: Bot) -> bool:
    return bot.contest_id is not None and closed_to(viewer).filter(pk=bot.contest_id).exists()


def require_may_see_habits(viewer: Viewer, bot: Bot) -> None:
    require(bot.is_owned_by(viewer), "Only a bot's owner can see its habits.")
    require(not is_off_for_bot(viewer, bot), TURNED_OFF)
