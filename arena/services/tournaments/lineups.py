"""Who plays in a tournament, and at which tables."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Q, QuerySet

from arena.models import HOUSE, Bot, Member, Tournament, Version
from arena.services.bots import deadlines
from arena.services.common.refusals import RefusalError
from engine.stats import pairing

Kind = Tournament.Kind


@dataclass(frozen=True)
class Lineup:
    """The version ids in a tournament. Opponents are there only to measure the players by."""

    players: Sequence[int]
    opponents: Sequence[int] = ()
    seats: int | None = None  # if there are too few to fill the tournament's own tables


def eligible_bots(tournament: Tournament) -> QuerySet[Bot]:
    """The bots that may play, ready or not: an upload being checked may yet make one ready."""
    bots = Bot.objects.filter(game=tournament.game, retired=False, deleted=False)
    if tournament.contest_id:
        entries = Q(entrant__contest=tournament.contest_id, entrant__disqualified_for="")
        sparring = Q(owner__username=HOUSE) if tournament.kind == Kind.PRACTICE else Q(pk__in=[])
        return bots.filter(entries | sparring).exclude(pk__in=_of_leavers(tournament.contest_id))
    if tournament.every_bot:
        return bots.open_to_all()
    return bots.filter(pk__in=tournament.invited.values("pk"))


def _of_leavers(contest: int) -> QuerySet[Bot]:
    """The entries whose people have all left the course. They must not move classmates' ranks."""
    members = Member.objects.filter(contest=contest)
    leavers = Bot.objects.filter(entrant__in=members.values("entrant"))
    return leavers.exclude(entrant__in=members.current().values("entrant"))


def awaits_checks(tournament: Tournament) -> bool:
    return Version.objects.filter(
        status=Version.Status.PENDING,
        created_at__lte=tournament.starts_at,
        bot__in=eligible_bots(tournament),
    ).exists()


def at_start(tournament: Tournament) -> Lineup:
    if tournament.kind in (Kind.LATE, Kind.BENCHMARK):  # these are made with their entries
        entries = tournament.entries.order_by("version").values_list("version", flat=True)
        return Lineup(list(entries.filter(opponent=False)), list(entries.filter(opponent=True)))
    bots = deadlines.with_versions(eligible_bots(tournament))
    players = [version.pk for version in deadlines.versions_at(bots, tournament.starts_at)]
    if tournament.kind != Kind.FINAL or len(players) >= tournament.seats:
        return Lineup(players)
    # Those who were in time need their results, and late entries need a field to be measured by.
    house = Bot.objects.ready(tournament.game).filter(owner__username=HOUSE)
    fillers = list(house.values_list("active_version", flat=True))
    filled = [n for n in tournament.rule_set.seats if n <= len(players) + len(fillers)]
    return Lineup(players, fillers, seats=min(tournament.seats, max(filled or [tournament.seats])))


def seat(tournament: Tournament, lineup: Lineup) -> list[list[int]]:
    players, opponents, seats = lineup.players, lineup.opponents, tournament.seats
    if tournament.kind not in (Kind.LATE, Kind.BENCHMARK):
        field = [*players, *opponents]
        tables = pairing.schedule(len(field), seats, tables_at_start(tournament, len(field)))
        return [[field[index] for index in table] for table in tables]
    is_benchmark = tournament.kind == Kind.BENCHMARK  # where one house bot takes every other seat
    if len(opponents) < (1 if is_benchmark else seats - 1):
        raise RefusalError("Too few of its opponents are left to fill a table.")
    if seats == 2 or is_benchmark:
        games = len(players) * len(opponents) * tournament.deals * seats
        check_game_limit(tournament, games, field="deals")
        return [[player, *[other] * (seats - 1)] for player in players for other in opponents]
    # Twice round the field is about what each entry of a final plays.
    others = pairing.schedule(
        len(opponents), seats - 1, 2 * math.ceil(len(opponents) / (seats - 1))
    )
    return [[player, *(opponents[i] for i in table)] for player in players for table in others]


def count_tables(tournament: Tournament, bots: int) -> int:
    """How many tables a tournament being planned has. It is refused if over the game limit."""
    tables = _wanted_tables(tournament, bots)
    check_game_limit(tournament, tables * tournament.deals * tournament.seats, field="deals")
    return tables


def tables_at_start(tournament: Tournament, bots: int) -> int:
    """How many tables to play. A field that has outgrown the game limit plays as many as fit."""
    per_table = tournament.deals * tournament.seats
    one_table_each = math.ceil(bots / tournament.seats) * per_table
    check_game_limit(tournament, one_table_each, field="deals")
    return min(_wanted_tables(tournament, bots), _game_limit(tournament) // per_table)


def _wanted_tables(tournament: Tournament, bots: int) -> int:
    """How many tables to ask for: all that there can be if they fit, or else a balanced few."""
    seats, per_table = tournament.seats, tournament.deals * tournament.seats
    if bots < seats:
        problem = f"A table of {seats} needs at least {seats} ready bots, and this has {bots}."
        raise RefusalError(f"{problem} Add bots, or choose fewer seats.", field="bots")
    tables = math.comb(bots, seats)
    if tournament.max_games is not None:
        check_game_limit(tournament, tournament.max_games, field="max_games")
        fewest = math.ceil(bots / seats) * per_table
        if tournament.max_games < fewest:
            problem = f"For every bot to play, this needs at least {fewest:,} games."
            raise RefusalError(f"{problem} Allow more, or play fewer deals.", field="max_games")
        return min(tables, tournament.max_games // per_table)
    if tournament.contest_id or tables * per_table > _game_limit(tournament):
        return pairing.tables_to_meet(bots, seats)
    return tables


def check_game_limit(tournament: Tournament, games: int, *, field: str) -> None:
    if games > (limit := _game_limit(tournament)):
        raise RefusalError(
            f"That makes {games:,} games, and your limit is {limit:,} games in one tournament. "
            "Choose fewer deals or bots.",
            field=field,
        )


def _game_limit(tournament: Tournament) -> int:
    limits, creator = settings.ARENA_LIMITS, tournament.creator
    is_organisers = tournament.contest_id or (creator and creator.can_organise)
    return int(limits.organiser_games if is_organisers else limits.games)
