"""The ladder adds rated matches wherever a leaderboard is still uncertain, and then rests.

It acts after each refit, and every finished match asks for a refit, so it needs no timer.
"""

from collections.abc import Sequence
from datetime import timedelta
from itertools import chain

from django.conf import settings

from arena.models import Board, Bot, Match, Rating
from arena.services import heartbeats, matches
from engine.chance import fresh_seed
from engine.games import find_game
from engine.match import DEALS_PER_MATCH
from engine.stats.elo import Ratings
from engine.stats.ladder import Candidate, is_settled, next_tables

# On a small board, few enough that each choice rests on fresh results.
_WAITING_PER_WORKER = 4
_MOST_WAITING = 200


def runs_on(board: Board) -> bool:
    is_kept = (board.game, board.seats) in settings.ARENA_LADDER_BOARDS
    return bool(settings.ARENA_LADDER and is_kept and board.tournament_id is None)


def waiting_tables(board: Board) -> list[list[int]]:
    if not runs_on(board):
        return []
    waiting = Match.objects.open().filter(tournament=None, game=board.game, seats=board.seats)
    return [
        [s.version_id for s in match.table.all()] for match in waiting.prefetch_related("table")
    ]


def choose(
    board: Board,
    fitted: Ratings,
    rows: Sequence[Rating],
    anchor: int | None,
    waiting: Sequence[Sequence[int]],
    rest: timedelta,
) -> list[tuple[int, ...]]:
    """The tables to play until the next refit, which is after `rest`."""
    if not runs_on(board):
        return []
    paused = {row.version_id for row in rows if row.mostly_faults}
    ready = Bot.objects.ready(board.game).values_list("active_version", "owner")
    candidates = [Candidate(pk, owner or 0) for pk, owner in ready if pk not in paused]
    unsettled = sum(
        each.bot not in fitted or not is_settled(fitted[each.bot]) for each in candidates
    )
    most, seated = _queue_length(board, unsettled, rest), set(chain(*waiting))
    # A new version gets its first table even when the queue is full.
    new = sum(each.bot not in fitted and each.bot not in seated for each in candidates)
    room = max(most - len(waiting), min(new, 2 * most - len(waiting)), 0)
    return next_tables(
        fitted,
        candidates,
        seats=board.seats,
        anchor=anchor,
        pending=waiting,
        count=room,
        deals=DEALS_PER_MATCH,
    )


def _queue_length(board: Board, unsettled: int, rest: timedelta) -> int:
    """A large board rests for long, and its workers must not run dry meanwhile."""
    least = _WAITING_PER_WORKER * heartbeats.match_slots()
    if unsettled <= least:
        return least
    match = matches.estimate_seconds(board.game, board.seats, DEALS_PER_MATCH * board.seats)
    return max(least, min(unsettled, _MOST_WAITING, int(rest.total_seconds() / match)))


def enqueue(board: Board, tables: Sequence[Sequence[int]], rows: Sequence[Rating]) -> None:
    game, played = find_game(board.game), {row.version_id: row.games for row in rows}
    new = [
        Match(
            game=game.name,
            rules=game.rules,
            seats=board.seats,
            deals=DEALS_PER_MATCH,
            options=game.resolve_options({}),
            time_limit=settings.ARENA_LIMITS.play.cpu_seconds,
            seed=fresh_seed(),
            rated=True,
            experience=min(played.get(version, 0) for version in table),
        )
        for table in tables
    ]
    matches.create(new, tables)
