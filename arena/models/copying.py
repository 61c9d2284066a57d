"""The search for copied code among a contest's entries, and what it found."""

from typing import Self

from django.db import models
from django.utils import timezone

from arena.models.bots.versions import Version
from arena.models.contests import Contest
from arena.models.jobs import Job


class ComparisonQuerySet(models.QuerySet["Comparison"]):
    def open(self) -> Self:
        return self.filter(is_wanted=True)


class Comparison(Job):
    """The job of comparing a contest's entries. Its pairs are those of its last finished run."""

    contest = models.OneToOneField(Contest, models.CASCADE, related_name="comparison")
    is_wanted = models.BooleanField(default=True, db_index=True)
    versions = models.JSONField(default=list)  # the ids of the contest's own, when it was asked for
    finished_at = models.DateTimeField(null=True, blank=True)
    others = models.PositiveIntegerField(default=0)  # how many entries of other contests it read
    partly_read = models.JSONField(default=list)  # the ids of versions that were too large or odd

    objects = ComparisonQuerySet.as_manager()

    def __str__(self) -> str:
        return f"The comparison of contest {self.contest_id}"

    @property
    def status(self) -> str:
        if not self.is_wanted:
            return "finished"
        return "running" if self.tries_left or self.available_at > timezone.now() else "failed"


class SimilarPair(models.Model):
    """An entry, and another entry or a house bot that shares much of its code."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="similar_pairs")
    version = models.ForeignKey(Version, models.CASCADE, related_name="+")
    other = models.ForeignKey(Version, models.CASCADE, related_name="+")
    # How much of each one's own code is in the other, from 0 to 1, and on which lines, by file.
    share = models.FloatField()
    other_share = models.FloatField()
    lines = models.JSONField()
    other_lines = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["version", "other"], name="one_pair")]
