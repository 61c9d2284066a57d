"""Jobs, the workers that do them, and each account's share of those workers."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models.functions import Now

TRIES = 8
BEAT = timedelta(seconds=15)  # between two heartbeats


class Job(models.Model):
    """Work that one worker at a time claims: an upload's check, a match, or a bot's turn."""

    # Rises with every claim. A worker may write only while it is still the one that it claimed.
    attempt = models.PositiveIntegerField(default=0)
    tries_left = models.PositiveSmallIntegerField(default=TRIES)
    # Until then a worker's lease lasts, or a retry waits. It is the database's clock, not a host's.
    available_at = models.DateTimeField(db_default=Now())
    claimed_at = models.DateTimeField(null=True, blank=True)  # None once it has been given back
    last_failure = models.TextField(blank=True)  # the arena's own, never a bot's

    class Meta:
        abstract = True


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
    notice = models.TextField(blank=True)  # why it takes no work for some games
    seen_at = models.DateTimeField()

    objects = HeartbeatQuerySet.as_manager()

    class Meta:
        ordering = ["role", "name"]
        constraints = [models.UniqueConstraint(fields=["role", "name"], name="one_heartbeat")]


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
