"""Checking how someone wants games to be played, and whether that can be rated."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.conf import settings

from arena.models import Tournament
from arena.models.games import MatchSettings
from arena.services.common.refusals import RefusalError, about
from engine.games import find_game
from engine.limits import check_cpu_seconds


@dataclass(frozen=True, kw_only=True)
class MatchSettingsDraft:
    game: str
    seats: int | None = None  # or the game's smallest table
    deals: int
    options: Mapping[str, object] = field(default_factory=dict)
    time_limit: float | None = None


def apply(draft: MatchSettingsDraft, to: MatchSettings) -> None:
    with about("game"):
        game = find_game(draft.game)
    seats = game.seats[0] if draft.seats is None else draft.seats
    with about("seats"):
        game.check_seats(seats)
    with about("options"):
        to.options = game.resolve_options(draft.options)
    default_time = settings.ARENA_LIMITS.play.cpu_seconds
    to.time_limit = default_time if draft.time_limit is None else draft.time_limit
    with about("time_limit"):
        check_cpu_seconds(to.time_limit)
    if draft.deals < 1:
        raise RefusalError("Each table must play at least 1 deal.", field="deals")
    to.game, to.rules, to.seats, to.deals = game.name, game.rules, seats, draft.deals


def are_default(chosen: MatchSettings) -> bool:
    """Whether these are the rule options and the time limit that the ladder plays with."""
    return _has_default_options(chosen) and _has_default_time(chosen)


def why_unrated(tournament: Tournament) -> str:
    """Why a tournament does not count on the leaderboard, or "" if it does."""
    kind, creator, contest = Tournament.Kind, tournament.creator, tournament.contest
    if tournament.kind == kind.CHALLENGE:
        return "a challenge is never rated"
    if tournament.kind in (kind.LATE, kind.BENCHMARK):
        return f"a {tournament.kind} round is never rated"
    default_time = settings.ARENA_LIMITS.play.cpu_seconds
    reasons = {
        "only an organiser's tournaments are rated": not (creator and creator.can_organise),
        "its contest is private": contest and contest.private,
        "its rule options are not the defaults": not _has_default_options(tournament),
        f"its time limit is not the default {default_time:g} s": not _has_default_time(tournament),
        "its seed was chosen, so the cards could be known": tournament.seed_given,
    }
    return "; ".join(reason for reason, applies in reasons.items() if applies)


def _has_default_options(chosen: MatchSettings) -> bool:
    return bool(chosen.options == chosen.rule_set.resolve_options({}))


def _has_default_time(chosen: MatchSettings) -> bool:
    return bool(chosen.time_limit == settings.ARENA_LIMITS.play.cpu_seconds)
