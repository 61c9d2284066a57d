"""What a contest gives points for, the games that decide them, and grades set by hand."""

from fractions import Fraction
from typing import Self

from django.db import models

from arena.models.accounts import User
from arena.models.bots.versions import Version
from arena.models.contests import Contest, Entrant
from arena.models.games import MatchSettings
from arena.models.jobs import Job

# The fewest graded deals that keep a bot five points from a threshold on its right side 95% of
# the time, however it plays. `engine.stats.threshold_error` derives it.
LEAST_GRADED_DEALS = 430


class Grading(models.Model):
    """A contest's terms of grading, apart from its milestones."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True)
    deals = models.PositiveIntegerField(default=LEAST_GRADED_DEALS)  # against each opponent
    # Of the points earned, for each day or part of one.
    late_percent_per_day = models.DecimalField(max_digits=5, decimal_places=2, default=0)
    most_late_percent = models.DecimalField(max_digits=5, decimal_places=2, default=100)
    regraded_at = models.DateTimeField(null=True, blank=True)  # the last change after publishing


class Milestone(models.Model):
    """A result that is worth points."""

    class Kind(models.TextChoices):
        WORKS = "works"
        BEATS = "beats"
        RANK = "rank"

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="milestones")
    kind = models.CharField(max_length=10, choices=Kind)
    points = models.DecimalField(max_digits=6, decimal_places=2)
    # A version, so that a release with a better house bot moves nobody's target.
    opponent = models.ForeignKey(Version, models.CASCADE, null=True, blank=True, related_name="+")
    percent = models.PositiveSmallIntegerField(null=True, blank=True)  # the least win share

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        if self.opponent:
            return f"Beats {self.opponent.bot.name} at least {self.percent}% of the time"
        return self.get_kind_display()

    def is_met_by(self, share: Fraction | float) -> bool:
        return share >= Fraction(self.percent or 0, 100)


class MeasurementQuerySet(models.QuerySet["Measurement"]):
    def unfinished(self) -> Self:
        return self.filter(is_finished=False)


class Measurement(MatchSettings, Job):
    """One version's games against one opponent. Workers play them a few deals at a time.

    It is no tournament and has no matches, so nothing that lists or replays those can show a
    secret bot's play.
    """

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="measurements")
    version = models.ForeignKey(Version, models.CASCADE, related_name="measurements")
    opponent = models.ForeignKey(Version, models.CASCADE, related_name="+")
    is_graded = models.BooleanField()  # or else it is a trial, which its entrant sees at once
    is_finished = models.BooleanField(default=False)
    deals_played = models.PositiveIntegerField(default=0)
    # 2 for each opposing seat that it finished ahead of, and 1 for each that it tied with.
    half_points = models.PositiveIntegerField(default=0)
    by_deal = models.BinaryField(default=b"")  # the same, a byte for each deal
    low = models.FloatField(default=0)  # the win share's 95% interval
    high = models.FloatField(default=1)
    faults = models.PositiveIntegerField(default=0)  # the games in which the version had one
    opponent_faults = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0)  # by the bots' clocks

    objects = MeasurementQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                fields=["contest", "is_graded", "seconds"],
                condition=models.Q(is_finished=False),
                name="measurements_to_play",
            )
        ]

    def __str__(self) -> str:
        return f"Measurement {self.pk}"

    @property
    def games(self) -> int:
        return self.deals_played * self.seats

    @property
    def half_points_per_deal(self) -> int:
        """The most that one deal can give."""
        return 2 * self.seats * (self.seats - 1)

    @property
    def win_share(self) -> Fraction:
        return Fraction(self.half_points, self.deals_played * self.half_points_per_deal)


class GradedGames(models.Model):
    """Some games of a graded measurement, packed as a match's are, for the staff to check."""

    measurement = models.ForeignKey(Measurement, models.CASCADE, related_name="graded_games")
    packed = models.BinaryField()

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "graded games"


class Override(models.Model):
    """A grade that a teacher has set by hand."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, primary_key=True)
    points = models.DecimalField(max_digits=8, decimal_places=2)
    reason = models.CharField(max_length=500)
    # It is set aside while this is untrue, so that it never undoes a later ruling.
    while_disqualified = models.BooleanField()
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now=True)
