"""Reviews of games, and of a bot's habits. Each can be made again from the stored moves."""

from collections.abc import Iterable
from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from arena.models.accounts import User
from arena.models.bots.versions import Bot, Version
from arena.models.jobs import Job
from arena.models.matches import Match, Play


class ReviewQuerySet(models.QuerySet["Review"]):
    def open(self) -> Self:
        return self.filter(is_wanted=True)

    def of_bots(self, bots: Iterable[Bot]) -> Self:
        """The bots' habits, and the reviews of their matches."""
        return self.filter(Q(version__bot__in=bots) | Q(match__table__version__bot__in=bots))


class Review(Job):
    """One review, and the job of making it. It holds no names, so it can be shared and kept.

    Who may read it depends on what it is of: see `services/reviews/permissions.py`.
    """

    class Status(models.TextChoices):
        NONE = "none"  # nobody has asked for it, or it has expired
        WAITING = "waiting"
        FINISHED = "finished"
        FAILED = "failed"

    # It is of one seat in a game of a match, of a person's game, or of a version's habits.
    match = models.ForeignKey(
        Match, models.CASCADE, null=True, blank=True, related_name="reviews", db_index=False
    )
    number = models.PositiveIntegerField(default=1)  # of the game in its match
    seat = models.PositiveSmallIntegerField(default=0)
    play = models.OneToOneField(Play, models.CASCADE, null=True, blank=True)
    version = models.OneToOneField(Version, models.CASCADE, null=True, blank=True)
    sample = models.JSONField(default=list)  # for habits: [match, game's number, bot's position]

    game = models.CharField(max_length=20)
    rules = models.PositiveSmallIntegerField()
    # Whose share of the workers it takes. None for a visitor.
    asked_by = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    asked_at = models.DateTimeField(db_index=True)
    is_wanted = models.BooleanField(default=True, db_index=True)
    progress = models.JSONField(default=dict)  # of habits, which take many turns on a worker
    findings = models.JSONField(default=dict)

    objects = ReviewQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number", "seat"], name="one_review_per_seat")
        ]

    def __str__(self) -> str:
        return f"Review {self.pk}"

    @property
    def status(self) -> "Review.Status":
        if not self.is_wanted:
            return self.Status.FINISHED
        is_alive = self.tries_left or (self.claimed_at and self.available_at > timezone.now())
        return self.Status.WAITING if is_alive else self.Status.FAILED
