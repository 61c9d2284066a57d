"""Deleting a contest or a course. Whatever counts on a leaderboard stays, so no rating moves."""

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Sum

from arena.models import Board, Bot, Contest, Course, Match, Review, Seat, Tournament, User
from arena.models.bots.versions import NAME_LENGTH
from arena.services.bots import active_version
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError, locked
from arena.services.contests.permissions import require_manager

_BATCH = 2000  # matches, since Django reads all that it deletes


@transaction.atomic
def delete(*, user: User, of: Contest | Course, name: str) -> None:
    """Deletes it for good, if `name` is its name. Nobody's account is deleted."""
    require_manager(user, of)
    of = locked(of)
    if name.split() != of.name.split():
        raise RefusalError(f"To delete it, give its name exactly: {of.name}", field="name")
    if isinstance(of, Contest):
        require_not_archived(of.course)
        _delete_contest(of)
        return
    for contest in of.contests.order_by("pk"):
        _delete_contest(locked(contest))
    of.delete()


def _delete_contest(contest: Contest) -> None:
    bots = list(contest.bots.select_for_update(no_key=True).order_by("pk"))
    # Once these are locked, no worker can add to a round.
    rounds = list(contest.rounds.select_for_update().order_by("pk").values_list("pk", flat=True))
    # Even those of the matches and entries that stay.
    (Review.objects.of_bots(bots) | Review.objects.filter(match__tournament__in=rounds)).delete()
    _keep_counters(contest.rounds.all())
    _keep_rated_matches(rounds)
    matches = Match.objects.filter(tournament__in=rounds)
    while batch := list(matches.order_by().values_list("pk", flat=True)[:_BATCH]):
        Match.objects.filter(pk__in=batch).only("pk").delete()
    contest.rounds.all().delete()
    if not contest.private:
        _hand_back_entries(contest, bots)
    contest.bots.all().delete()
    contest.delete()


def _keep_counters(rounds: QuerySet[Tournament]) -> None:
    """Moves the rounds' counts of games and faults to a leaderboard, as a metric never falls."""
    games = rounds.aggregate(total=Sum("games_played", default=0))["total"]
    public = Tournament.objects.visible_to(AnonymousUser()).filter(pk__in=rounds)
    faults = public.aggregate(total=Sum("faults", default=0))["total"]
    first = Board.objects.filter(tournament=None).order_by("pk").values("pk")[:1]
    Board.objects.filter(pk__in=first).update(
        ladder_games=F("ladder_games") + games, ladder_faults=F("ladder_faults") + faults
    )


def _keep_rated_matches(rounds: list[int]) -> None:
    """Frees the matches that a leaderboard has counted, which then stand as the ladder's do."""
    rated = Match.objects.filter(tournament__in=rounds, rated=True, status=Match.Status.FINISHED)
    Seat.objects.filter(match__in=rated).update(tournament=None)
    rated.update(tournament=None, number=None)


def _hand_back_entries(contest: Contest, bots: list[Bot]) -> None:
    """Makes a public contest's entries ordinary bots, since they may have played outside it.

    One that was not yet in open play is retired, until its owner chooses otherwise.
    """
    has_played = Exists(Seat.objects.filter(version__bot=OuterRef("pk")))
    kept = contest.bots.filter(Q(entrant__isnull=False) | Q(deleted=True) | has_played)
    kept_ids = set(kept.filter(secret=False).values_list("pk", flat=True))
    for bot in (bot for bot in bots if bot.pk in kept_ids):
        namesakes = Bot.objects.filter(owner=bot.owner_id, game=bot.game, name=bot.name)
        if namesakes.filter(contest=None, deleted=False).exists():
            suffix = f" ({bot.pk})"
            bot.name = bot.name[: NAME_LENGTH - len(suffix)] + suffix
        bot.contest, bot.was_entry = None, True
        bot.save(update_fields=["name", "contest", "was_entry"])
        if not (contest.published_at or bot.deleted):
            active_version.choose(bot, None)
