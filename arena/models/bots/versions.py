"""Bots and their versions."""

import zlib
from typing import Self

import msgspec
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse

from arena.models.accounts import HOUSE, User, Viewer, shown_name
from arena.models.contests import Contest, Entrant, Member
from arena.models.jobs import Job
from arena.models.names import likeness
from engine.bundle import Bundle

NAME_LENGTH = 60
DESCRIPTION_LENGTH = 2000

# Until its results are published, a contest's entries would give its final away.
_OPEN_TO_ALL = Q(contest=None) | Q(
    contest__private=False, contest__published_at__isnull=False, secret=False
)


class BotQuerySet(models.QuerySet["Bot"]):
    def visible_to(self, user: Viewer) -> Self:
        in_sight = Q(contest=None) | Q(contest__in=Contest.objects.visible_to(user), secret=False)
        return self.filter(in_sight, deleted=False)

    def owned_by(self, user: Viewer) -> Self:
        """The user's bots, and their teams' contest entries, which belong to every member.

        Someone who has left a course has no hold on its entries until they come back.
        """
        if not user.is_authenticated:
            return self.none()
        team_entries = Entrant.objects.filter(members__user=user).values("bot")
        own = self.filter(Q(owner=user) | Q(pk__in=team_entries), deleted=False, secret=False)
        left = Member.objects.filter(user=user, enrolment__left_at__isnull=False)
        return own.exclude(contest__in=left.values("contest"))

    def shown_as_by(self, name: str) -> Self:
        """The bots whose `owner_name` is this, in any case."""
        is_masked = Q(owner__pseudonymous=True) | Q(contest__isnull=False) | Q(was_entry=True)
        by_pseudonym = is_masked & Q(owner__pseudonym_key=likeness(name))
        return self.filter(by_pseudonym | (~is_masked & Q(owner__in=User.objects.named(name))))

    def on_profiles(self) -> Self:
        """The bots that their owners' profiles list. One that is or was an entry never is."""
        return self.filter(contest=None, was_entry=False, deleted=False)

    def open_source(self) -> Self:
        """The bots that have a version which everyone may read."""
        return self.filter(Exists(Version.objects.open_source().filter(bot=OuterRef("pk"))))

    def open_to_all(self) -> Self:
        """The bots that may play outside a contest."""
        return self.filter(_OPEN_TO_ALL)

    def ready(self, game: str | None = None) -> Self:
        """The bots that anyone may play against."""
        ready = self.open_to_all().filter(active_version__isnull=False)
        return ready if game is None else ready.filter(game=game)


class Bot(models.Model):
    name = models.CharField(max_length=NAME_LENGTH)
    description = models.TextField(blank=True, default="")  # Markdown
    game = models.CharField(max_length=20)
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="bots")
    contest = models.ForeignKey(Contest, models.PROTECT, null=True, blank=True, related_name="bots")
    # None until a version is ready, and again once the bot is retired or deleted.
    active_version = models.ForeignKey(
        "Version", models.SET_NULL, null=True, blank=True, related_name="active_for"
    )
    # The newest version's number when the owner last chose one, or retired the bot. Versions up
    # to it that were still being checked then do not take over.
    decided_up_to = models.PositiveIntegerField(default=0)
    retired = models.BooleanField(default=False)
    deleted = models.BooleanField(default=False)  # the row stays, for other people's results
    # A teacher's benchmark bot. It shows only on its contest's grading page, even to its owner.
    secret = models.BooleanField(default=False)
    # Its contest has been deleted. People know it by its owner's pseudonym, so that is still shown.
    was_entry = models.BooleanField(default=False)
    started_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = BotQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "game", "name"],
                condition=Q(deleted=False, contest=None),
                name="one_bot_per_owner_game_and_name",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("bot", args=[self.pk])

    @property
    def owner_name(self) -> str:
        return shown_name(self.owner, as_entrant=self.shows_pseudonym)

    @property
    def shows_pseudonym(self) -> bool:
        return self.contest_id is not None or self.was_entry

    @property
    def shown_description(self) -> str:
        return self.description if self.owner and self.owner.shows_in_public else ""

    @property
    def is_house(self) -> bool:
        return self.owner is not None and self.owner.username == HOUSE

    def is_owned_by(self, user: Viewer) -> bool:
        return Bot.objects.owned_by(user).filter(pk=self.pk).exists()


class VersionQuerySet(models.QuerySet["Version"]):
    def open_source(self) -> Self:
        """The versions that everyone may read: those published, and the house's.

        A deactivated owner could no longer withdraw theirs, so those are private meanwhile.
        """
        is_published = Q(published_at__isnull=False, bot__owner__is_active=True)
        return self.filter(is_published | Q(bot__owner__username=HOUSE))


class Version(Job):
    """One upload of a bot. While it is pending, it is also the job of checking that upload."""

    class Status(models.TextChoices):
        PENDING = "pending"
        READY = "ready"
        REJECTED = "rejected"

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)
    digest = models.CharField(max_length=64, blank=True)  # the same only for identical files
    # The same for the same code, names and comments aside. A contest's grade sheet compares them.
    fingerprint = models.CharField(max_length=32, blank=True)
    # Thinking and sleeping, under the default time limit. It is from the check, and then matches.
    seconds_per_game = models.FloatField(null=True, blank=True)
    reads_time_left = models.BooleanField(default=False)  # so a higher limit may slow it
    published_at = models.DateTimeField(null=True, blank=True)  # when its source was made public
    # These come from the check, and are for the owner alone.
    error = models.TextField(blank=True)
    console = models.TextField(blank=True)
    cpu_seconds = models.FloatField(null=True, blank=True)  # the most that one game took

    objects = VersionQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["bot", "number"], name="one_version_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.bot.name} v{self.number}"


class SourceQuerySet(models.QuerySet["Source"]):
    def visible_to(self, user: Viewer) -> Self:
        """The files that the user may read. That gives no right to a version's error or console."""
        own = Q(version__bot__in=Bot.objects.owned_by(user))
        entered = Q(version__bot__entrant__contest__in=Contest.objects.staffed_by(user))
        public = Exists(Version.objects.open_source().filter(pk=OuterRef("version")))
        return self.filter(own | entered | public)


class Source(models.Model):
    """A version's files, in a table of their own so that no list ever loads them."""

    version = models.OneToOneField(Version, models.CASCADE, primary_key=True, related_name="source")
    size = models.PositiveBigIntegerField()  # as uploaded
    packed = models.BinaryField()

    objects = SourceQuerySet.as_manager()

    @staticmethod
    def pack(bundle: Bundle) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(bundle))

    @property
    def bundle(self) -> Bundle:
        return msgspec.msgpack.decode(zlib.decompress(self.packed), type=Bundle)


class UploadAttempt(models.Model):
    """One upload, for the hourly limit. Refused ones count too, as unpacking costs as much."""

    user = models.ForeignKey(User, models.CASCADE, related_name="upload_attempts")
    at = models.DateTimeField(auto_now_add=True)
