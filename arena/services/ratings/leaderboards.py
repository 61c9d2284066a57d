"""Reading the leaderboards, which are public."""

from collections import defaultdict
from functools import reduce
from operator import or_

from django.db.models import Prefetch, Q, QuerySet, Subquery, Window
from django.db.models.functions import RowNumber

from arena.models import Board, Bot, Rating, RatingPoint
from arena.services.common.refusals import about
from engine.errors import InputError
from engine.game import Game
from engine.games import GAMES

_MOST_JUST_RETIRED = 20  # ranks looked through beyond the leaders', so that no board is read whole


def read_seats(game: Game, text: str | None) -> int:
    with about("seats"):
        if text and not (text.isdecimal() and len(text) < 4):
            raise InputError(f"The number of seats must be a whole number, not {text!r:.20}.")
        game.check_seats(seats := int(text or game.seats[0]))
    return seats


def rows(game: Game, seats: int) -> QuerySet[Rating]:
    board = Board.objects.leaderboards().filter(game=game.name, seats=seats)
    return _listed().filter(board=Subquery(board.values("pk")))


def leaders(count: int) -> dict[str, list[Rating]]:
    """By game, the first rows of the leaderboard for its smallest table, in one query."""
    smallest = (Q(game=game.name, seats=game.seats[0]) for game in GAMES.values())
    boards = Board.objects.leaderboards().filter(reduce(or_, smallest, Q(pk__in=[])))
    place = Window(RowNumber(), partition_by="board", order_by=["rank", "version_id"])
    near_the_top = _listed().filter(board__in=boards, rank__lte=count + _MOST_JUST_RETIRED)
    found = defaultdict[str, list[Rating]](list)
    for row in near_the_top.annotate(place=place).filter(place__lte=count):
        found[row.board.game].append(row)
    return dict(found)


def every_row() -> QuerySet[Rating]:
    """The rows of all the leaderboards."""
    return _listed().filter(board__in=Board.objects.leaderboards())


def with_standing(bots: QuerySet[Bot]) -> QuerySet[Bot]:
    """Gives each bot's active version `standing`: its rows on the leaderboards, by table size."""
    listed = every_row().order_by("board__seats")
    return bots.prefetch_related(Prefetch("active_version__ratings", listed, to_attr="standing"))


def _listed() -> QuerySet[Rating]:
    # A bot that was just retired or replaced goes at once, without waiting for the next fit.
    return Rating.objects.filter(version__active_for__isnull=False).listed()


def ratings_of(bot: Bot) -> QuerySet[Rating]:
    """The ratings of all the bot's versions on the leaderboards, newest version first."""
    found = Rating.objects.filter(board__in=Board.objects.leaderboards(), version__bot=bot)
    return found.select_related("board", "version__bot__owner").order_by("-version", "board__seats")


def history_of(bot: Bot) -> QuerySet[RatingPoint]:
    points = RatingPoint.objects.filter(board__in=Board.objects.leaderboards(), version__bot=bot)
    return points.select_related("board", "version")
