"""Matches and what they leave behind, and a person's game against bots."""

import zlib
from collections.abc import Sequence
from typing import Self

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse

from arena.models.accounts import User, Viewer
from arena.models.bots.versions import Bot, Version
from arena.models.games import MatchSettings
from arena.models.jobs import Job
from arena.models.tournaments import Tournament
from engine.play.console import Entry
from engine.play.record import GameRecord, pack_records, unpack_records


def _is_visible_to(user: Viewer, path: str = "") -> Q:
    """The condition that the user may see a match, or a seat, at `path`.

    It leaves out the hidden tournaments, as a list of the visible ones grows with the arena.
    """
    return ~Q(**{f"{path}tournament__in": Tournament.objects.hidden_from(user)})


def _has_status(status: str, match: str) -> Q:
    """The condition that a match has this status.

    Nearly every match is finished, so those are found by leaving out the few that are not.
    """
    if status != Match.Status.FINISHED:
        return Q((f"{match}__in", Match.objects.filter(status=status)))
    others = [other for other in Match.Status.values if other != status]
    return ~Q((f"{match}__in", Match.objects.filter(status__in=others)))


class MatchQuerySet(models.QuerySet["Match"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(_is_visible_to(user))

    def with_status(self, status: str) -> Self:
        return self.filter(_has_status(status, "pk"))

    def open(self) -> Self:
        return self.filter(status__in=Match.OPEN)

    def with_bots(self) -> Self:
        versions = Seat.objects.select_related("version__bot__owner").defer(
            "version__console", "version__error"
        )
        return self.prefetch_related(models.Prefetch("table", versions))


class Match(MatchSettings, Job):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        FAILED = "failed"

    OPEN = (Status.QUEUED, Status.RUNNING)

    # None on the ladder.
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="matches"
    )
    number = models.PositiveIntegerField(null=True, blank=True)  # in its tournament, from 1
    rated = models.BooleanField()
    first_deal = models.PositiveIntegerField(default=0)  # under its seed, if it continues a match
    # On the ladder, the owner of the version that it was chosen for, whose share of time it takes.
    # None on a board that has only house bots, whose matches wait for all the ladder's others.
    played_for = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    # How much that version had played on the board, by cost. An owner's lowest is played first.
    experience = models.PositiveBigIntegerField(default=0)
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    finished_at = models.DateTimeField(null=True, blank=True)
    seconds = models.FloatField(null=True, blank=True)  # how long a worker took

    objects = MatchQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["status", "tournament"], name="matches_by_status"),
            models.Index(
                fields=["game", "seats", "id"],
                condition=Q(seconds__isnull=False),
                name="matches_timed",
            ),
            models.Index(fields=["attempt"], condition=Q(attempt__gt=1), name="matches_retried"),
        ]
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
        return self.status in self.OPEN


class SeatQuerySet(models.QuerySet["Seat"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(_is_visible_to(user))

    def of_bot(self, bot: int) -> Self:
        # Given the ids themselves, PostgreSQL knows whether to expect ten rows or a million.
        return self.filter(
            version__in=list(Version.objects.filter(bot=bot).values_list("pk", flat=True))
        )

    def with_status(self, status: str) -> Self:
        return self.filter(_has_status(status, "match"))

    def match_ids(self) -> "models.QuerySet[Seat, int]":
        """Their matches' ids, newest first. A house bot has too many to page in any other way."""
        return self.order_by("-match_id").values_list("match", flat=True)


class Seat(models.Model):
    """One bot's place at a match's table. Its seat in each game rotates from `position`."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="table", db_index=False)
    # The match's own, so that who may see a seat can be told from the seats' index alone.
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="+", db_index=False
    )
    position = models.PositiveSmallIntegerField()
    version = models.ForeignKey(Version, models.PROTECT, related_name="seats", db_index=False)
    wins = models.FloatField(null=True, blank=True)
    mean_score = models.FloatField(null=True, blank=True)
    faults = models.PositiveIntegerField(null=True, blank=True)
    worst_loss = models.PositiveBigIntegerField(null=True, blank=True)  # in points from the winner
    cpu_seconds = models.FloatField(null=True, blank=True)  # the most that one game took

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(fields=["version", "match", "tournament"], name="seats_by_version"),
            models.Index(
                fields=["version", "match"], condition=Q(faults__gt=0), name="seats_with_faults"
            ),
        ]
        constraints = [models.UniqueConstraint(fields=["match", "position"], name="one_per_place")]


class Result(models.Model):
    """A finished match's games, compressed. Its primary key keeps a match from counting twice."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="result")
    packed = models.BinaryField()

    @staticmethod
    def pack(records: Sequence[GameRecord]) -> bytes:
        return zlib.compress(pack_records(records))

    @property
    def records(self) -> list[GameRecord]:
        return unpack_records(zlib.decompress(self.packed))


class ConsoleQuerySet(models.QuerySet["Console"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(_is_visible_to(user, "seat__"), bot__in=Bot.objects.owned_by(user))


class Console(models.Model):
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="console")
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="consoles")
    size = models.PositiveIntegerField()
    packed = models.BinaryField()

    objects = ConsoleQuerySet.as_manager()

    @classmethod
    def of(cls, seat: Seat, entries: list[Entry]) -> Self:
        encoded = msgspec.msgpack.encode(entries)
        packed = zlib.compress(encoded)
        return cls(seat=seat, bot_id=seat.version.bot_id, size=len(encoded), packed=packed)

    @property
    def entries(self) -> list[Entry]:
        return msgspec.msgpack.decode(zlib.decompress(self.packed), type=list[Entry])


class Play(MatchSettings, Job):
    """A person's game against bots, never rated or listed.

    It is a job while a bot is to move, or to give a hint.
    """

    class Status(models.TextChoices):
        YOUR_TURN = "your_turn"
        BOTS_TURN = "bots_turn"
        OVER = "over"
        FAILED = "failed"

    class HintStatus(models.TextChoices):
        THINKING = "thinking"
        READY = "ready"
        FAILED = "failed"

    key = models.CharField(max_length=32, unique=True)  # whoever has it is the player
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="plays")
    table = models.JSONField()  # version ids by seat, with null in the person's
    moves = models.BinaryField(default=b"")
    faults = models.JSONField(default=list)  # of [move, seat, reason]
    fault_reports = models.JSONField(default=list)  # of [seat, traceback], for the bot's owner
    status = models.CharField(max_length=10, choices=Status, db_index=True)
    # For the decision at hand. The status is empty until the person asks.
    hint_status = models.CharField(
        max_length=10, choices=HintStatus, blank=True, default="", db_index=True
    )
    hint_choice = models.PositiveIntegerField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"Play {self.pk}"

    @property
    def seat(self) -> int:
        return int(self.table.index(None))
