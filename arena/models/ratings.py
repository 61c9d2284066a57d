"""Leaderboards and standings. All of it can be rebuilt from the matches."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any, Self

import msgspec
from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone

from arena.models.bots.versions import Version
from arena.models.games import MatchSettings
from arena.models.tournaments import Tournament
from engine.games import GAMES
from engine.play.tally import Tally
from engine.stats.ranks import LEAST_RANKED_DEALS
from engine.stats.totals import Totals

GAMES_BEFORE_PAUSING = 20


class BoardQuerySet(models.QuerySet["Board"]):
    def leaderboards(self) -> Self:
        """The leaderboards of each game's newest rules, which are the ones shown."""
        newest = [Q(game=game.name, rules=game.rules) for game in GAMES.values()]
        return self.filter(reduce(or_, newest, Q(pk__in=[])), tournament=None)

    def leaderboard_for(self, played: MatchSettings) -> Self:
        """The leaderboard on which such games count if they are rated, even under older rules."""
        return self.filter(tournament=None, **Board.key_for(played))

    def touch(self, **changes: object) -> list[int]:
        """Asks for a refit of these boards, and returns their ids.

        In a transaction this also locks the boards, always in the same order.
        """
        with transaction.atomic(savepoint=False):
            in_order = self.select_for_update(no_key=True, of=["self"]).order_by("pk")
            ids = list(in_order.values_list("pk", flat=True))
            Board.objects.filter(pk__in=ids).update(revision=models.F("revision") + 1, **changes)
        return ids

    def stale(self) -> Self:
        return self.filter(revision__gt=models.F("fitted_revision"))


class Board(models.Model):
    """The leaderboard of one game, rules version and table size, or one tournament's standings."""

    game = models.CharField(max_length=20)
    rules = models.PositiveSmallIntegerField()
    seats = models.PositiveSmallIntegerField()
    tournament = models.OneToOneField(Tournament, models.CASCADE, null=True, blank=True)
    revision = models.PositiveBigIntegerField(default=0)
    fitted_revision = models.PositiveBigIntegerField(default=0)
    refit_after = models.DateTimeField(default=timezone.now)
    # Kept as a tournament keeps its own, so that the metrics need not read every match.
    ladder_games = models.PositiveBigIntegerField(default=0)
    ladder_faults = models.PositiveBigIntegerField(default=0)

    objects = BoardQuerySet.as_manager()

    class Meta:
        ordering = ["game", "seats"]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "rules", "seats"],
                condition=Q(tournament=None),
                name="one_leaderboard",
            )
        ]

    @staticmethod
    def key_for(played: "MatchSettings | Board") -> dict[str, Any]:
        """The fields in which a match must agree with a board to count on it."""
        return {"game": played.game, "rules": played.rules, "seats": played.seats}


class TableTotal(models.Model):
    """All that one set of versions has played on a board. Positions are by rising version id."""

    board = models.ForeignKey(Board, models.CASCADE, related_name="totals", db_index=False)
    key = models.CharField(max_length=170)  # the version ids, with commas
    versions = models.ManyToManyField(Version, related_name="table_totals")  # to search by
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "key"], name="one_total_per_table")]

    @staticmethod
    def key_of(versions: Sequence[int]) -> str:
        return ",".join(map(str, versions))

    @staticmethod
    def ids_in(key: str) -> list[int]:
        return list(map(int, key.split(",")))

    @staticmethod
    def pack(totals: Totals, tallies: list[Tally]) -> bytes:
        return msgspec.msgpack.encode((totals, tallies))

    @staticmethod
    def unpack(packed: bytes | memoryview) -> tuple[Totals, list[Tally]]:
        return _decoder.decode(packed)

    @staticmethod
    def totals_in(packed: bytes | memoryview) -> Totals:
        return _totals_decoder.decode(packed)[0]


_decoder = msgspec.msgpack.Decoder(tuple[Totals, list[Tally]])
_totals_decoder = msgspec.msgpack.Decoder(tuple[Totals, msgspec.Raw])


class Estimate(models.Model):
    board = models.ForeignKey(Board, models.CASCADE, related_name="%(class)ss")
    version = models.ForeignKey(Version, models.CASCADE, related_name="%(class)ss")
    elo = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()
    games = models.PositiveBigIntegerField()

    class Meta:
        abstract = True

    @property
    def is_fixed(self) -> bool:
        """Whether this is the house bot that is fixed at 1500, and so has no interval."""
        return self.low == self.high


class RatingQuerySet(models.QuerySet["Rating"]):
    def listed(self) -> Self:
        rows = self.filter(rank__isnull=False).order_by("rank", "version_id")
        return rows.select_related("board", "version__bot__owner").defer("version__console")


class Rating(Estimate):
    rank = models.PositiveIntegerField(null=True)  # None for a version that is not listed
    provisional = models.BooleanField()
    group = models.PositiveIntegerField()
    close_to_next = models.BooleanField()  # too close to the row below to tell apart
    wins = models.FloatField()
    mean_score = models.FloatField()
    faults = models.PositiveBigIntegerField()

    objects = RatingQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["board", "rank"], name="ratings_by_rank")]
        constraints = [models.UniqueConstraint(fields=["board", "version"], name="one_rating")]

    @property
    def win_share(self) -> float:
        return self.wins / self.games

    @property
    def is_new(self) -> bool:
        """Whether it has so few deals that a leaderboard lists it last."""
        return self.games < LEAST_RANKED_DEALS * self.board.seats

    @property
    def is_late(self) -> bool:
        return bool(self.board.tournament and self.board.tournament.kind == Tournament.Kind.LATE)

    @property
    def fault_rate(self) -> float:
        return self.faults / self.games

    @property
    def mostly_faults(self) -> bool:
        """Whether it faults in most games, for which the ladder stops seating it."""
        return self.games >= GAMES_BEFORE_PAUSING and self.fault_rate > 0.5


class RatingPoint(Estimate):
    """A version's rating as it once stood on a leaderboard."""

    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
