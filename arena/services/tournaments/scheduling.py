"""What people do with tournaments: plan, schedule, change, cancel and retry them."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from arena.models import HOUSE, Bot, Match, Schedule, Tournament, User
from arena.models.jobs import TRIES
from arena.services.accounts import removed_names
from arena.services.common import descriptions, match_settings, times
from arena.services.common.archives import require_not_archived
from arena.services.common.refusals import RefusalError, about, clean_text, locked, require
from arena.services.matches import timings
from arena.services.tournaments import lineups
from engine.chance import fresh_seed
from engine.games import find_game

Status = Tournament.Status


@dataclass(frozen=True, kw_only=True)
class Draft(match_settings.MatchSettingsDraft):
    name: str
    description: str = ""
    bots: Sequence[int] | None = None  # None for every ready bot
    starts_at: datetime | None = None
    time_zone: str = "UTC"
    repeat: str = ""
    seed: str | None = None
    max_games: int | None = None


@dataclass(frozen=True)
class Forecast:
    bots: int
    tables: int
    games: int
    seconds: float
    unrated_because: str


def forecast(*, user: User, draft: Draft, saved: Tournament | None = None) -> Forecast:
    """What saving the draft would mean. It is refused for whatever saving it would be."""
    tournament = copy.copy(saved) or Tournament(creator=user)
    bots, games = _fill(tournament, draft), tournament.games_total
    if saved is None:
        _check_room(user)
    else:
        _check_can_change(saved)
    field = Bot.objects.ready(draft.game) if draft.bots is None else Bot.objects.filter(pk__in=bots)
    seconds = timings.estimate_seconds(tournament, field, games)
    return Forecast(len(bots), tournament.tables, games, seconds, tournament.unrated_because)


@transaction.atomic
def schedule(
    *, user: User, draft: Draft, kind: Tournament.Kind = Tournament.Kind.ROUND_ROBIN
) -> Tournament:
    tournament = Tournament(creator=user, kind=kind, seed=fresh_seed())
    bots = _fill(tournament, draft)
    _check_room(locked(user))
    return _save(tournament, bots)


@transaction.atomic
def challenge(*, user: User, bot: int, opponent: int, deals: int) -> Tournament:
    """Plays two bots at their game's smallest table. House bots take any other seats."""
    own = Bot.objects.owned_by(user).filter(pk=bot).first()
    if own is None:
        raise RefusalError(f"You have no bot {bot}. Challenge with one of your own.", field="bot")
    ready = Bot.objects.ready(own.game)
    if not ready.filter(pk=bot).exists():
        problem = f"{own} cannot play: it has no active version, or is in an unpublished contest."
        raise RefusalError(problem, field="bot")
    other = ready.exclude(pk=bot).filter(pk=opponent).first()
    if other is None:
        raise RefusalError(f"Choose another ready {own.game} bot to play.", field="opponent")
    name = _challenge_name(own.name, other.name)
    with about("bot"):
        seats = find_game(own.game).seats[0]
    house = ready.filter(owner__username=HOUSE).exclude(pk__in=[bot, opponent])
    fillers = house.order_by("-pk").values_list("pk", flat=True)[: seats - 2]
    draft = Draft(
        name=name, game=own.game, seats=seats, deals=deals, bots=[bot, opponent, *fillers]
    )
    tournament = schedule(user=user, draft=draft, kind=Tournament.Kind.CHALLENGE)
    tournament.by_entrant = own.shows_pseudonym
    tournament.save(update_fields=["by_entrant"])
    return tournament


def rename_challenges(bot: Bot, old_name: str) -> None:
    """Puts a bot's new name into the names of its challenges."""
    challenges = Tournament.objects.filter(kind=Tournament.Kind.CHALLENGE, invited=bot)
    for each in challenges.prefetch_related("invited"):
        others = [rival.name for rival in each.invited.all() if rival != bot]  # fillers too
        names = [((old_name, other), (bot.name, other)) for other in others]
        names += [((other, old_name), (other, bot.name)) for other in others]
        for before, after in names:
            if each.name.split() == _challenge_name(*before).split():
                Tournament.objects.filter(pk=each.pk).update(name=_challenge_name(*after))
                break


def _challenge_name(challenger: str, opponent: str) -> str:
    return f"{challenger:.45} against {opponent:.45}"


def as_draft(tournament: Tournament) -> Draft:
    """A saved tournament as a draft, without the seed, which `change` keeps unless given one."""
    invited = list(tournament.invited.values_list("pk", flat=True))
    same = ("name", "game", "seats", "deals", "options", "time_limit", "time_zone", "repeat")
    return Draft(
        bots=None if tournament.every_bot else invited,
        starts_at=tournament.starts_at,
        max_games=tournament.max_games,
        description=tournament.description,
        **{name: getattr(tournament, name) for name in same},
    )


def can_change(tournament: Tournament) -> bool:
    is_ahead = tournament.status == Status.SCHEDULED and tournament.starts_at > timezone.now()
    return is_ahead and tournament.kind == Tournament.Kind.ROUND_ROBIN


@transaction.atomic
def change(*, user: User, tournament: Tournament, draft: Draft) -> Tournament:
    require_manager(user, tournament)
    tournament = locked(tournament)
    _check_can_change(tournament)
    if draft.game != tournament.game:  # a season's table is of one game
        tournament.first_occurrence = None
    return _save(tournament, _fill(tournament, draft))


def cancel(*, user: User, tournament: Tournament) -> None:
    require_manager(user, tournament)
    if tournament.kind == Tournament.Kind.BENCHMARK:
        raise RefusalError("To stop a benchmark, change the contest's house bots or their deals.")
    if tournament.kind == Tournament.Kind.LATE:
        raise RefusalError("This round gives a late entry its rank, so it cannot be cancelled.")
    if not stop(tournament) and tournament.status != Status.CANCELLED:
        raise RefusalError("This tournament is already over, so it cannot be cancelled.")


@transaction.atomic
def stop(tournament: Tournament) -> bool:
    """Cancels it, and returns whether it was unfinished. Games already played stay counted.

    If it had not started, its series of recurrences ends too.
    """
    unfinished = Tournament.objects.filter(pk=tournament.pk).unfinished()
    if not unfinished.update(status=Status.CANCELLED, ended_at=timezone.now()):
        return False
    Match.objects.open().filter(tournament=tournament).update(status=Match.Status.CANCELLED)
    Schedule.objects.filter(tournament=tournament).delete()
    return True


def stop_series_of_deactivated() -> None:
    """Cancels the recurring tournaments of deactivated accounts, the running ones included."""
    recurring = Tournament.objects.unfinished().exclude(repeat="")
    for tournament in recurring.filter(creator__is_active=False):
        stop(tournament)


@transaction.atomic
def retry(*, user: User, tournament: Tournament) -> None:
    require_manager(user, tournament)
    locked(user)
    tournament = locked(tournament)
    failed = tournament.matches.filter(status=Match.Status.FAILED)
    if tournament.status == Status.CANCELLED or not failed.exists():
        raise RefusalError("This tournament has no failed match to try again.")
    if not (tournament.is_unfinished or tournament.contest_id):
        _check_room(user)
    failed.update(status=Match.Status.QUEUED, tries_left=TRIES, available_at=Now())
    tournament.status, tournament.problem, tournament.ended_at = Status.RUNNING, "", None
    tournament.save()


def set_times(
    tournament: Tournament, *, starts_at: datetime | None, time_zone: str, repeat: str
) -> None:
    times.check_zone(time_zone)
    if starts_at:
        times.check_upcoming(starts_at, field="starts_at")
    before = (tournament.starts_at, tournament.time_zone, tournament.repeat)
    if (starts_at, time_zone, repeat) != before or tournament.first_starts_at is None:
        tournament.first_starts_at = starts_at or timezone.now()
    # Never in the past, since the start is also the deadline for the versions that play.
    tournament.starts_at = max(starts_at or timezone.now(), timezone.now())
    tournament.time_zone, tournament.repeat = time_zone, repeat


def _fill(tournament: Tournament, draft: Draft) -> list[int]:
    """Checks the draft and copies it in. Returns the bots that would play if it started now."""
    tournament.name = clean_text(draft.name, field="name", length=100)
    tournament.description = descriptions.clean(draft.description)
    removed_names.check_not_removed(
        tournament.creator, name=tournament.name, description=tournament.description
    )
    match_settings.apply(draft, to=tournament)
    set_times(tournament, starts_at=draft.starts_at, time_zone=draft.time_zone, repeat=draft.repeat)
    if draft.seed:
        tournament.seed = clean_text(draft.seed, field="seed", length=200)
        tournament.seed_given = True
    if tournament.seed_given and draft.repeat:
        raise RefusalError("Each recurrence draws a fresh seed, so leave this empty.", field="seed")
    tournament.unrated_because = match_settings.why_unrated(tournament)
    tournament.every_bot, tournament.max_games = draft.bots is None, draft.max_games

    bots = _ready_bots(draft)
    may_still_fill = tournament.every_bot and tournament.starts_at > timezone.now()
    field_size = max(len(bots), tournament.seats) if may_still_fill else len(bots)
    tournament.tables = lineups.count_tables(tournament, field_size)
    tournament.games_total = tournament.tables * draft.deals * tournament.seats
    return bots


def _ready_bots(draft: Draft) -> list[int]:
    ready = list(Bot.objects.ready(draft.game).values_list("pk", flat=True))
    if draft.bots is None:
        return ready
    if len(set(draft.bots)) < len(draft.bots):
        raise RefusalError("A bot is listed twice. Each can enter once.", field="bots")
    # The same words whatever the reason, so that they give away no private bot.
    if unready := sorted(set(draft.bots) - set(ready)):
        listed = ", ".join(map(str, unready[:10]))
        raise RefusalError(
            f"There is no ready {draft.game} bot with the id {listed}.", field="bots"
        )
    return list(draft.bots)


def _save(tournament: Tournament, bots: list[int]) -> Tournament:
    tournament.save()
    tournament.invited.set([] if tournament.every_bot else bots)
    return tournament


def _check_can_change(tournament: Tournament) -> None:
    if not can_change(tournament):
        raise RefusalError("Only a round robin that has not reached its start can be changed.")


def has_room(user: User) -> bool:
    """Whether the user may have one more unfinished tournament."""
    unfinished = Tournament.objects.filter(creator=user, contest=None).unfinished()
    return user.can_organise or unfinished.count() < settings.ARENA_LIMITS.unfinished_tournaments


def _check_room(user: User) -> None:
    if not has_room(user):
        raise RefusalError(
            f"The limit is {settings.ARENA_LIMITS.unfinished_tournaments} unfinished tournaments "
            "per user, challenges included. Wait for one to finish, or cancel it."
        )


def require_manager(user: User, tournament: Tournament) -> None:
    require(tournament.is_managed_by(user), "Only its organiser can change a tournament.")
    require_not_archived(tournament.contest)
