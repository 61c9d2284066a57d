"""Tries: a few games of code that is still in its author's editor, and is no version."""

import zlib
from typing import Self

import msgspec
from django.db import models
from django.db.models import Q

from arena.models.accounts import User, Viewer
from arena.models.bots.versions import Source, Version
from arena.models.contests import Contest
from arena.models.games import MatchSettings
from arena.models.jobs import Job
from engine.bundle import Bundle
from engine.play.tryout import Outcome


class TryoutQuerySet(models.QuerySet["Tryout"]):
    def visible_to(self, user: Viewer) -> Self:
        if not user.is_authenticated:
            return self.none()
        in_sight = Q(contest=None) | Q(contest__in=Contest.objects.visible_to(user))
        return self.filter(in_sight, user=user)

    def open(self) -> Self:
        return self.filter(status=Tryout.Status.WAITING)


class Tryout(MatchSettings, Job):
    """One try, which only its author sees. It is a job until it has been played.

    `deals` is the most that it may play.
    """

    class Status(models.TextChoices):
        WAITING = "waiting"
        FINISHED = "finished"  # even if the bot had a fault
        FAILED = "failed"  # through no fault of the bot
        REPLACED = "replaced"  # by newer ones. The empty row still counts towards the hourly limit

    user = models.ForeignKey(User, models.CASCADE, related_name="tryouts")
    contest = models.ForeignKey(Contest, models.CASCADE, null=True, blank=True, related_name="+")
    opponent = models.ForeignKey(Version, models.CASCADE, related_name="+")  # in every other seat
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
    packed_code = models.BinaryField()  # emptied once it has been played
    packed_outcome = models.BinaryField(default=b"")
    # By game, the part of the win that went to the try whose deals and opponent this one repeats.
    wins_before = models.JSONField(default=list)

    objects = TryoutQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Try {self.pk}"

    @property
    def bundle(self) -> Bundle:
        return Source(packed=self.packed_code).bundle

    @staticmethod
    def pack(outcome: Outcome) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(outcome))

    @property
    def outcome(self) -> Outcome:
        """What was played, which is nothing unless it has finished."""
        if not self.packed_outcome:
            return Outcome()
        return msgspec.msgpack.decode(zlib.decompress(self.packed_outcome), type=Outcome)
