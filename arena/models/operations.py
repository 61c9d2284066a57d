"""What the service knows about its own parts."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models.functions import Now

BEAT = timedelta(seconds=15)


class HeartbeatQuerySet(models.QuerySet["Heartbeat"]):
    def alive(self) -> Self:
        return self.filter(seen_at__gte=Now() - 4 * BEAT)


class Heartbeat(models.Model):
    class Role(models.TextChoices):
        MATCHES = "matches"
        CHECKS = "checks"
        SCHEDULER = "scheduler"

    role = models.CharField(max_length=10, choices=Role)
    name = models.CharField(max_length=300)
    slots = models.PositiveIntegerField()
    layers = models.JSONField()  # of its sandbox
    problem = models.TextField(blank=True)  # why it takes no work
    seen_at = models.DateTimeField()

    objects = HeartbeatQuerySet.as_manager()

    class Meta:
        ordering = ["role", "name"]
        constraints = [models.UniqueConstraint(fields=["role", "name"], name="one_heartbeat")]

    def __str__(self) -> str:
        return f"{self.role} on {self.name}"


class Share(models.Model):
    """What an account has had of a queue's workers, or how a line of its jobs has behaved."""

    queue = models.CharField(max_length=10, choices=Heartbeat.Role)
    name = models.CharField(max_length=60)
    used = models.FloatField(default=0)  # in weighted seconds
    served_at = models.FloatField(default=0)  # what it had used when its latest job began
    is_slow = models.BooleanField(default=False)  # its last job was long
    changed_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [models.UniqueConstraint(fields=["queue", "name"], name="one_share")]

    def __str__(self) -> str:
        return f"Share of {self.name}"


class GameRules(models.Model):
    """The version of a game's rules that this arena plays. Every worker must agree."""

    game = models.CharField(max_length=20, primary_key=True)
    rules = models.PositiveSmallIntegerField()

    class Meta:
        verbose_name_plural = "game rules"

    def __str__(self) -> str:
        return f"{self.game} {self.rules}"
