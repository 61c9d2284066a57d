"""Whether a version plays better than the one that it replaced."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from arena.models.accounts import User, Viewer
from arena.models.bots.versions import Bot, Version
from arena.models.contests import Contest
from arena.models.games import MatchSettings
from arena.models.jobs import Job
from engine.stats.lead import Lead


class VersionComparisonQuerySet(models.QuerySet["VersionComparison"]):
    def visible_to(self, user: Viewer) -> Self:
        """A verdict is for the bot's owners alone, since a fault in it can quote the source."""
        return self.filter(version__bot__in=Bot.objects.owned_by(user))

    def unfinished(self) -> Self:
        return self.filter(status=VersionComparison.Status.PLAYING)

    def stop(self, status: str) -> None:
        """Ends those that are unfinished. A worker that holds one then counts nothing more."""
        self.unfinished().update(status=status, progress=b"")


class VersionComparison(MatchSettings, Job):
    """A version's games against the one before. Workers play them a few deals at a time.

    It has no matches, so no rating, list or replay knows of them. `deals` is the most it plays.
    """

    class Status(models.TextChoices):
        PLAYING = "playing"
        BETTER = "better"
        WORSE = "worse"
        SAME = "same"
        IDENTICAL = "identical"  # no move differed
        UNDECIDED = "undecided"  # the deals or the time ran out
        SUPERSEDED = "superseded"  # by a newer version
        STOPPED = "stopped"  # the bot was retired, or the game's rules changed
        FAILED = "failed"  # never stored: see `verdict`

    version = models.OneToOneField(
        Version, models.CASCADE, primary_key=True, related_name="comparison"
    )
    earlier = models.ForeignKey(Version, models.CASCADE, related_name="+")
    # The house bot in the other seats, where the two versions cannot fill the table.
    opponent = models.ForeignKey(Version, models.CASCADE, null=True, blank=True, related_name="+")
    # Whose share of the workers it takes: an entry's contest, or else the bot's owner.
    contest = models.ForeignKey(Contest, models.CASCADE, null=True, blank=True, related_name="+")
    owner = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    most_seconds = models.FloatField()
    seconds = models.FloatField(default=0)  # by the bots' clocks
    deals_played = models.PositiveIntegerField(default=0)
    progress = models.BinaryField(default=b"")  # what the next worker needs, until it ends

    adjusted = models.BooleanField()  # whether the luck is taken out
    plays_alike = models.BooleanField(default=True)  # so far, no move has differed
    elo = models.FloatField(default=0)
    low = models.FloatField(default=0)
    high = models.FloatField(default=0)
    unbounded_side = models.SmallIntegerField(default=0)

    # The games in which each had a fault, and the first of those faults.
    faults = models.PositiveIntegerField(default=0)
    first_fault = models.TextField(blank=True)
    earlier_faults = models.PositiveIntegerField(default=0)
    earlier_first_fault = models.TextField(blank=True)
    # Whether most of the gap comes from the deals in which the version that is behind had one.
    due_to_faults = models.BooleanField(default=False)

    objects = VersionComparisonQuerySet.as_manager()

    class Meta:
        ordering = ["version_id"]
        indexes = [
            models.Index(
                fields=["seconds"], condition=Q(status="playing"), name="comparisons_to_play"
            )
        ]

    def __str__(self) -> str:
        return f"Comparison {self.pk}"

    @property
    def verdict(self) -> str:
        """Its status, which is `failed` once the workers have run out of tries."""
        is_alive = self.tries_left or (self.claimed_at and self.available_at > timezone.now())
        is_stuck = self.status == self.Status.PLAYING and not is_alive
        return self.Status.FAILED if is_stuck else self.status

    @property
    def games(self) -> int:
        """How many each version has played."""
        return self.deals_played * self.seats

    @property
    def lead(self) -> Lead | None:
        """None before the first deal, and while no move has differed."""
        if self.plays_alike:
            return None
        return Lead(self.elo, self.low, self.high, self.unbounded_side)
