"""How the games at a table are played, for contests, tournaments and matches alike."""

from django.db import models

from engine.game import Game
from engine.games import find_game


class MatchSettings(models.Model):
    game = models.CharField(max_length=20)
    rules = models.PositiveSmallIntegerField()
    seats = models.PositiveSmallIntegerField()
    deals = models.PositiveIntegerField()  # per table
    options = models.JSONField()
    time_limit = models.FloatField()  # CPU seconds per bot per game
    seed = models.CharField(max_length=200)  # this is the deck: secret until play is over

    class Meta:
        abstract = True

    @property
    def rule_set(self) -> Game:
        return find_game(self.game, self.rules)

    @property
    def rule_options(self) -> dict[str, int]:
        """The options in the game's own order, which logs need and PostgreSQL's JSON loses."""
        return self.rule_set.resolve_options(self.options)

    def match_settings(self) -> dict[str, object]:
        """What a contest hands down to its rounds, and a tournament to its matches."""
        names = ("game", "rules", "seats", "options", "time_limit")
        return {name: getattr(self, name) for name in names}
