"""Matches, and what they leave behind."""

import zlib
from typing import Self

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse

from arena.models.accounts import Viewer
from arena.models.bots import Bot, Version
from arena.models.job import Job
from arena.models.terms import Terms
from arena.models.tournaments import Tournament
from engine.console import Entry
from engine.record import GameRecord, unpack_records


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(
            Q(tournament=None) | Q(tournament__in=Tournament.objects.visible_to(user))
        )

    def open(self) -> Self:
        return self.filter(status__in=[Match.Status.QUEUED, Match.Status.RUNNING])

    def with_bots(self) -> Self:
        versions = Seat.objects.select_related("version__bot__owner").defer(
            "version__console", "version__error"
        )
        return self.prefetch_related(models.Prefetch("table", versions))


class Match(Terms, Job):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        FAILED = "failed"

    # None on the ladder.
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="matches"
    )
    number = models.PositiveIntegerField(null=True, blank=True)  # in its tournament, from 1
    rated = models.BooleanField()
    # On the ladder, the fewest games that any of its versions had. The lowest is played first.
    experience = models.PositiveBigIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    finished_at = models.DateTimeField(null=True, blank=True)
    seconds = models.FloatField(null=True, blank=True)  # how long a worker took

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["status", "tournament"], name="matches_by_status")]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_match_per_number")
        ]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @property
    def games(self) -> int:
        return self.deals * self.seats

    @property
    def is_open(self) -> bool:
        return self.status in (self.Status.QUEUED, self.Status.RUNNING)


class Seat(models.Model):
    """One bot's place at a match's table. Its seat in each game rotates from `position`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="table", db_index=False)
    position = models.PositiveSmallIntegerField()
    version = models.ForeignKey(Version, models.PROTECT, related_name="seats")
    wins = models.FloatField(null=True, blank=True)
    mean_score = models.FloatField(null=True, blank=True)
    faults = models.PositiveIntegerField(null=True, blank=True)
    cpu_seconds = models.FloatField(null=True, blank=True)  # the most that one game took

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["match", "position"], name="one_per_place")]

    def __str__(self) -> str:
        return f"Position {self.position}"


class Result(models.Model):
    """The primary key is the last defence against counting a match twice."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="result")
    packed = models.BinaryField()

    def __str__(self) -> str:
        return f"Result of match {self.pk}"

    @property
    def records(self) -> list[GameRecord]:
        return unpack_records(bytes(self.packed))


class ConsoleQuerySet(models.QuerySet["Console"]):
    def visible_to(self, user: Viewer) -> Self:
        in_sight = Q(seat__match__in=Match.objects.visible_to(user))
        return self.filter(in_sight, bot__in=Bot.objects.owned_by(user))


class Console(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="console")
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="consoles")
    size = models.PositiveIntegerField()
    packed = models.BinaryField()

    objects = ConsoleQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Console {self.pk}"

    @classmethod
    def of(cls, seat: Seat, entries: list[Entry]) -> Self:
        encoded = msgspec.msgpack.encode(entries)
        packed = zlib.compress(encoded)
        return cls(seat=seat, bot_id=seat.version.bot_id, size=len(encoded), packed=packed)

    @property
    def entries(self) -> list[Entry]:
        return msgspec.msgpack.decode(zlib.decompress(self.packed), type=list[Entry])
