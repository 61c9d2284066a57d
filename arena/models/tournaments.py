"""Tournaments: fixed sets of matches."""

import math
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from arena.models.accounts import User, Viewer, shown_name
from arena.models.bots.versions import Bot, Version
from arena.models.contests import Contest
from arena.models.games import MatchSettings
from engine.play.match import DEALS_PER_MATCH


def _is_released() -> Q:
    """The condition that a contest's entrants may see a round."""
    kind = Tournament.Kind
    # A benchmark stays the organiser's for ever: late entries will still play its deals.
    return Q(kind=kind.PRACTICE) | Q(
        kind__in=[kind.FINAL, kind.LATE], contest__published_at__isnull=False
    )


def _rounds_open_to(user: Viewer) -> Q:
    return Q(contest__in=Contest.objects.staffed_by(user)) | (
        Q(contest__in=Contest.objects.visible_to(user)) & _is_released()
    )


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def visible_to(self, user: Viewer) -> Self:
        return self.filter(Q(contest=None) | _rounds_open_to(user))

    def hidden_from(self, user: Viewer) -> Self:
        return self.filter(~_rounds_open_to(user), contest__isnull=False)

    def for_staff_only(self) -> Self:
        return self.filter(~_is_released(), contest__isnull=False)

    def unfinished(self) -> Self:
        return self.filter(status__in=Tournament.UNFINISHED)

    def public_results(self) -> Self:
        """The finished round robins, which profiles and the feed report. No contest has one."""
        return self.filter(kind=Tournament.Kind.ROUND_ROBIN, status=Tournament.Status.FINISHED)

    def in_series(self, series: int) -> Self:
        """The occurrences of a recurring tournament."""
        return self.filter(Q(first_occurrence=series) | (Q(pk=series) & ~Q(repeat="")))

    def final(self) -> "Tournament":
        """Of a contest's rounds, the newest final. It replaces any that failed or was cancelled."""
        return self.filter(kind=Tournament.Kind.FINAL).latest("pk")


class Tournament(MatchSettings):
    class Kind(models.TextChoices):
        ROUND_ROBIN = "round_robin"
        CHALLENGE = "challenge"
        PRACTICE = "practice"
        FINAL = "final"
        LATE = "late"  # one entry against the final's frozen field
        BENCHMARK = "benchmark"  # entries against house bots, on the same deals for all

    class Status(models.TextChoices):
        SCHEDULED = "scheduled"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"
        FAILED = "failed"

    class Repeat(models.TextChoices):
        DAILY = "daily"
        WEEKLY = "weekly"

    UNFINISHED = (Status.SCHEDULED, Status.RUNNING)

    name = models.CharField(max_length=100)
    description = models.TextField(blank=True, default="")  # Markdown
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.ROUND_ROBIN)
    creator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="tournaments")
    # Its creator challenged with a contest's entry, which their user name would give away.
    by_entrant = models.BooleanField(default=False)
    contest = models.ForeignKey(
        Contest, models.PROTECT, null=True, blank=True, related_name="rounds"
    )
    invited = models.ManyToManyField(Bot, blank=True, related_name="+")
    every_bot = models.BooleanField(default=False)  # whichever are ready at the start
    max_games = models.PositiveIntegerField(null=True, blank=True)
    seed_given = models.BooleanField(default=False)
    unrated_because = models.CharField(max_length=300, blank=True)

    created_at = models.DateTimeField(auto_now_add=True)
    starts_at = models.DateTimeField()  # and the deadline for uploads
    time_zone = models.CharField(max_length=64, default="UTC")
    repeat = models.CharField(max_length=10, choices=Repeat, blank=True)
    # Recurrences count from here, so one that the clocks moved does not move the rest.
    first_starts_at = models.DateTimeField(null=True, blank=True)
    # Its creator had no room for the next occurrence, which is scheduled when this one ends.
    recurs_at_end = models.BooleanField(default=False)
    # The id of the first occurrence of its series. That one has None here: see `series`.
    first_occurrence = models.PositiveBigIntegerField(null=True, blank=True, db_index=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    status = models.CharField(
        max_length=10, choices=Status, default=Status.SCHEDULED, db_index=True
    )
    problem = models.TextField(blank=True)
    tables = models.PositiveIntegerField(default=0)
    matches_made = models.PositiveIntegerField(default=0)
    games_total = models.PositiveIntegerField(default=0)  # a forecast until it starts
    games_played = models.PositiveIntegerField(default=0)
    faults = models.PositiveIntegerField(default=0)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def creator_name(self) -> str:
        return shown_name(self.creator, as_entrant=self.by_entrant)

    @property
    def series(self) -> int | None:
        """What all occurrences of a recurring tournament share: the id of the first."""
        return self.first_occurrence or (self.pk if self.repeat else None)

    @property
    def has_seasons(self) -> bool:
        return self.series is not None and self.contest_id is None

    @property
    def rated(self) -> bool:
        return not self.unrated_because

    @property
    def is_unfinished(self) -> bool:
        return self.status in self.UNFINISHED

    @property
    def shown_seed(self) -> str | None:
        """The seed, once no more can be played with it. A failed tournament can be retried."""
        over = self.status in (self.Status.FINISHED, self.Status.CANCELLED)
        return self.seed if over and self.kind != self.Kind.BENCHMARK else None

    @property
    def matches_total(self) -> int:
        return self.tables * math.ceil(self.deals / DEALS_PER_MATCH)

    def is_managed_by(self, user: Viewer) -> bool:
        if self.contest:
            return self.contest.is_managed_by(user)
        return user.is_authenticated and (user.is_superuser or user.pk == self.creator_id)


class Entry(models.Model):
    """The version that a bot plays with, frozen when the tournament starts."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    version = models.ForeignKey(Version, models.PROTECT, related_name="entries")
    opponent = models.BooleanField(default=False)  # there only to measure the others by
    # Set when a tournament that has seasons finishes, so that nothing done later can move them.
    place = models.PositiveIntegerField(null=True, blank=True)
    season_points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "version"], name="one_entry")]


class Schedule(models.Model):
    """A running tournament's tables. Matches are made from it a few at a time."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True)
    packed = models.BinaryField()  # little-endian 64-bit version ids, one table after another
