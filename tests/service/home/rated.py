"""A rating with no games played for it."""

from arena.models import Board, Rating


def rate(bot, **figures):
    figures = {"rank": 2, "games": 100, "faults": 0} | figures
    rest = {"elo": 1540.4, "low": 1, "high": 2, "group": 0, "wins": 1, "mean_score": 0}
    board = Board.objects.get(game=bot.game, seats=2)
    fields = figures | rest | {"provisional": False, "close_to_next": False}
    Rating.objects.update_or_create(fields, board=board, version=bot.active_version)
