"""A person's game against bots."""

from django.db import models

from arena.models.accounts import User
from arena.models.jobs import Job
from arena.models.match_settings import MatchSettings


class Play(MatchSettings, Job):
    """One such game, which is never rated or listed. It is a job whenever a bot is to move."""

    class Status(models.TextChoices):
        YOUR_TURN = "your_turn"
        BOTS_TURN = "bots_turn"
        OVER = "over"
        FAILED = "failed"

    key = models.CharField(max_length=32, unique=True)  # whoever has it is the player
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="plays")
    table = models.JSONField()  # version ids by seat, with null in the person's
    moves = models.BinaryField(default=b"")
    faults = models.JSONField(default=list)  # of [move, seat, reason]
    status = models.CharField(max_length=10, choices=Status, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Play {self.pk}"

    @property
    def seat(self) -> int:
        return int(self.table.index(None))
