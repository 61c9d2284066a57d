"""Reading the leaderboards, which are public."""

from django.db.models import QuerySet, Subquery

from arena.models import Board, Bot, Rating, RatingPoint
from arena.services.common.refusals import about
from engine.errors import InputError
from engine.game import Game


def read_seats(game: Game, text: str | None) -> int:
    with about("seats"):
        if text and not (text.isdecimal() and len(text) < 4):
            raise InputError(f"The number of seats must be a whole number, not {text!r:.20}.")
        game.check_seats(seats := int(text or game.seats[0]))
    return seats


def rows(game: Game, seats: int) -> QuerySet[Rating]:
    board = Board.objects.leaderboards().filter(game=game.name, seats=seats)
    # A bot that was just retired or replaced goes at once, without waiting for the next fit.
    return Rating.objects.filter(
        board=Subquery(board.values("pk")), version__active_for__isnull=False
    ).listed()


def ratings_of(bot: Bot) -> QuerySet[Rating]:
    """The ratings of all the bot's versions on the leaderboards, newest version first."""
    found = Rating.objects.filter(board__in=Board.objects.leaderboards(), version__bot=bot)
    return found.select_related("board", "version__bot__owner").order_by("-version", "board__seats")


def history_of(bot: Bot) -> QuerySet[RatingPoint]:
    points = RatingPoint.objects.filter(board__in=Board.objects.leaderboards(), version__bot=bot)
    return points.select_related("board", "version")
