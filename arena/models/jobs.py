"""What an upload's check and a match share: being claimed by one worker at a time."""

from django.db import models
from django.db.models.functions import Now

TRIES = 8


class Job(models.Model):
    # Rises with every claim. A worker may write only while it is still the one that it claimed.
    attempt = models.PositiveIntegerField(default=0)
    tries_left = models.PositiveSmallIntegerField(default=TRIES)
    # Until then a worker's lease lasts, or a retry waits. It is the database's clock, not a host's.
    available_at = models.DateTimeField(db_default=Now())
    claimed_at = models.DateTimeField(null=True, blank=True)  # None once it has been given back
    last_failure = models.TextField(blank=True)  # the arena's own, never a bot's

    class Meta:
        abstract = True
