"""The ladder adds rated matches wherever a leaderboard is still uncertain, and then rests.

It acts after each refit, and every finished match asks for a refit, so it needs no timer.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from statistics import fmean

from django.conf import settings
from django.db.models import QuerySet

from arena.models import HOUSE, Board, Bot, Match, Rating, Seat, Version
from arena.services.jobs import heartbeats, leases
from arena.services.matches import playing, timings
from engine.chance import fresh_seed
from engine.game import Game
from engine.games import GAMES, find_game
from engine.play.match import DEALS_PER_MATCH
from engine.stats import elo
from engine.stats.ladder import Candidate, PlannedTable, experience, next_tables
from engine.stats.settling import SETTLED_MARGIN, margin_for

# On a small board, few enough that each choice rests on fresh results.
_WAITING_PER_WORKER = 4
_SLOW_PER_WORKER = 2  # for each owner
_MOST_WAITING = 200


@dataclass
class Plan:
    """What is to change in a leaderboard's queue."""

    new: list[tuple[Match, PlannedTable]] = field(default_factory=list)
    dropped: list[int] = field(default_factory=list)  # matches of versions that have left
    house: int | None = None  # whose time the house bots' matches take, once the board has users


def runs_on(board: Board) -> bool:
    """Whether the ladder adds matches to this board. It plays only a game's newest rules."""
    is_kept = (board.game, board.seats) in settings.ARENA_LADDER_BOARDS
    if not (settings.ARENA_LADDER and is_kept and board.tournament_id is None):
        return False
    return board.game in GAMES and board.rules == GAMES[board.game].rules


def played_by_the_house(games: Sequence[Game]) -> set[str]:
    """The names of those whose smallest table the ladder can fill with house bots alone."""
    boards = settings.ARENA_LADDER_BOARDS if settings.ARENA_LADDER else ()
    seats = {game.name: game.seats[0] for game in games if (game.name, game.seats[0]) in boards}
    house = Bot.objects.ready().filter(owner__username=HOUSE, game__in=list(seats))
    ready = Counter(house.values_list("game", flat=True))
    return {name for name in seats if ready[name] >= seats[name]}


def waiting_tables(board: Board) -> dict[int, PlannedTable]:
    """The table of each of the board's ladder matches that is not yet counted, by match id."""
    if not runs_on(board):
        return {}
    seats = Seat.objects.filter(match__in=_queue(board)).order_by("match_id", "position")
    tables = defaultdict[tuple[int, int], list[int]](list)
    for match, deals, version in seats.values_list("match", "match__deals", "version"):
        tables[match, deals].append(version)
    return {match: PlannedTable(tuple(bots), deals) for (match, deals), bots in tables.items()}


def plan(
    board: Board,
    fitted: elo.Ratings,
    rows: Sequence[Rating],
    anchor: int | None,
    waiting: Mapping[int, PlannedTable],
    rest: timedelta,
) -> Plan:
    """The tables to play until the next refit, which is after `rest`."""
    if not runs_on(board):
        return Plan()
    paused = {row.version_id for row in rows if row.mostly_faults}
    candidates, owners = _candidates(board, fitted, paused)
    kept = {pk: t for pk, t in waiting.items() if all(bot in candidates for bot in t.bots)}
    pending, workers = list(kept.values()), heartbeats.match_slots()
    tables = next_tables(
        fitted,
        list(candidates.values()),
        seats=board.seats,
        anchor=anchor,
        pending=pending,
        count=_tables_to_add(board, fitted, candidates, pending, rest, workers),
        slow_per_owner=_SLOW_PER_WORKER * workers,
    )
    new = []
    for table in tables:
        first = table.bots[0]
        played = experience(fitted, first, candidates[first].seconds)
        new.append((_match(board, table.deals, owners[first], played), table))
    house = next((o for bot, o in owners.items() if o and candidates[bot].owner < 0), None)
    return Plan(new, dropped=[pk for pk in waiting if pk not in kept], house=house)


def carry_out(board: Board, plan: Plan) -> None:
    if plan.dropped:
        leases.due(_queue(board)).filter(pk__in=plan.dropped).update(status=Match.Status.CANCELLED)
    if plan.house:  # those that were made before the first user's bot came
        leases.due(_queue(board)).filter(played_for=None).update(played_for=plan.house)
    playing.create([match for match, _ in plan.new], [table.bots for _, table in plan.new])


def _queue(board: Board) -> QuerySet[Match]:
    return Match.objects.open().filter(tournament=None, **Board.key_for(board))


def _candidates(
    board: Board, fitted: elo.Ratings, paused: set[int]
) -> tuple[dict[int, Candidate], dict[int, int | None]]:
    """The versions that may be seated, and whose time each one's tables take, by version id.

    On a board with no user's bot that is nobody's, so other boards go first.
    """
    tries = defaultdict[int | None, list[elo.Rating]](list)
    rated = Version.objects.filter(ratings__board=board)
    for version, owner in rated.values_list("pk", "bot__owner"):
        if version in fitted:
            tries[owner].append(fitted[version])
    ready = Bot.objects.ready(board.game).values_list(
        "active_version", "active_version__seconds_per_game", "owner", "owner__username"
    )
    candidates, owners = {}, dict[int, int | None]()
    for version, seconds, owner, name in ready:
        if version in paused:
            continue
        # An owner's bots are kept apart, as they could collude. The house's must meet each other.
        is_users = owner is not None and name != HOUSE
        is_a_try = is_users and version in fitted
        owners[version] = owner
        candidates[version] = Candidate(
            version,
            owner=owner if is_users else -version,
            seconds=timings.seat_seconds(seconds),
            margin=margin_for(fitted[version], tries[owner]) if is_a_try else SETTLED_MARGIN,
        )
    has_users = any(each.owner >= 0 for each in candidates.values())
    return candidates, owners if has_users else dict.fromkeys(owners)


def _tables_to_add(
    board: Board,
    fitted: elo.Ratings,
    candidates: Mapping[int, Candidate],
    pending: Sequence[PlannedTable],
    rest: timedelta,
    workers: int,
) -> int:
    """How many tables to add for quick bots."""
    quick = {bot: each for bot, each in candidates.items() if not each.is_slow(board.seats)}
    unsettled = [each for each in quick.values() if not each.is_settled(fitted)]
    most = _WAITING_PER_WORKER * workers
    if len(unsettled) > most:  # a large board rests for long, and its workers must not run dry
        match = DEALS_PER_MATCH * board.seats**2 * fmean(each.seconds for each in unsettled)
        enough = int(workers * rest.total_seconds() / match)
        most = max(most, min(len(unsettled), _MOST_WAITING, enough))
    # A new version gets its first table even when the queue is full.
    seated = {table.bots[0] for table in pending}
    new = sum(bot not in fitted and bot not in seated for bot in quick)
    waiting = sum(table.bots[0] in quick for table in pending)
    return max(most - waiting, min(new, 2 * most - waiting), 0)


def _match(board: Board, deals: int, owner: int | None, played: int) -> Match:
    return Match(
        **Board.key_for(board),
        deals=deals,
        options=find_game(board.game, board.rules).resolve_options({}),
        time_limit=settings.ARENA_LIMITS.play.cpu_seconds,
        seed=fresh_seed(),
        rated=True,
        played_for_id=owner,
        experience=played,
    )
