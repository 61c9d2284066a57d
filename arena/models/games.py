"""What the arena remembers of each game, and the settings that its tables are played on."""

from django.db import models

from engine.game import Game
from engine.games import find_game


class GameRules(models.Model):
    """A game that this arena has had, and the version of its rules that it plays."""

    game = models.CharField(max_length=20, primary_key=True)
    rules = models.PositiveSmallIntegerField()
    title = models.TextField(blank=True)
    # Why the site could not use it when it last started, and what to do. It is for the operator.
    problem = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "game rules"


class RulesVersion(models.Model):
    """One version of a game's rules, and the code that may play and replay its games."""

    game = models.CharField(max_length=20)
    rules = models.PositiveSmallIntegerField()
    code = models.CharField(max_length=64)  # a digest
    samples = models.JSONField(default=list)  # of a plug-in's play, to compare edited code with
    failures_in_a_row = models.PositiveIntegerField(default=0)  # of matches, in the game's own code
    last_failure = models.TextField(blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "rules"], name="one_rules_version")]


class OfferedPackage(models.Model):
    """A further package that the site offered to bots when it last started."""

    name = models.TextField(primary_key=True)


class MatchSettings(models.Model):
    """How the games at a table are played, for contests, tournaments and matches alike."""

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
