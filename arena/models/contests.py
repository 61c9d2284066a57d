"""Contests, and who takes part in them."""

from datetime import datetime
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from arena.models.accounts import User, Viewer
from arena.models.courses import Course, Enrolment, RosterRow, RosterRowQuerySet, invitation_in
from arena.models.games import MatchSettings


class ContestQuerySet(models.QuerySet["Contest"]):
    def visible_to(self, user: Viewer) -> Self:
        if not user.is_authenticated:
            return self.filter(private=False)
        joined = Q(pk__in=Member.objects.current().filter(user=user).values("contest"))
        return self.filter(Q(private=False) | joined | Q(pk__in=self.staffed_by(user)))

    def managed_by(self, user: Viewer) -> Self:
        """The user's own contests, and those of the courses that they teach."""
        return self._run_by(user, Course.objects.managed_by(user))

    def staffed_by(self, user: Viewer) -> Self:
        """The contests that the user manages, or assists in."""
        return self._run_by(user, Course.objects.staffed_by(user))

    def archived(self, is_archived: bool = True) -> Self:
        """The contests that are archived, alone or with their course. With False, the others."""
        current = Q(archived_at=None, course__archived_at=None)
        return self.filter(~current if is_archived else current)

    def _run_by(self, user: Viewer, courses: models.QuerySet[Course]) -> Self:
        if not user.is_authenticated:
            return self.none()
        if user.is_superuser:
            return self.all()
        return self.filter(Q(course=None, organiser=user) | Q(course__in=courses))

    def by_invitation(self, link: str) -> "Contest | None":
        """The contest that an invitation link, or just its last part, is for.

        A course's contests have none of their own: people join the course.
        """
        return self.filter(invitation=invitation_in(link), course=None).first()


class Contest(MatchSettings):
    name = models.CharField(max_length=100)
    organiser = models.ForeignKey(User, models.SET_NULL, null=True, related_name="contests")
    course = models.ForeignKey(
        Course, models.PROTECT, null=True, blank=True, related_name="contests"
    )
    description = models.TextField(blank=True, default="")  # Markdown
    copied_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="copies"
    )
    private = models.BooleanField()
    deadline = models.DateTimeField()
    time_zone = models.CharField(max_length=64)
    team_size = models.PositiveSmallIntegerField()  # only the organiser can make a larger one
    benchmarks = models.JSONField()  # the names of the house bots that grades are measured by
    benchmark_deals = models.PositiveIntegerField()
    allows_reviews = models.BooleanField(default=True)  # of its games and entries, beyond its staff
    invitation = models.CharField(max_length=32, unique=True)
    roster_columns = models.JSONField(default=list)
    # The role of each column whose header does not give it.
    roster_roles = models.JSONField(default=dict, blank=True)
    # For each column that holds the same thing as one of an earlier file, that one's header.
    roster_twins = models.JSONField(default=dict, blank=True)
    published_at = models.DateTimeField(null=True, blank=True)
    archived_at = models.DateTimeField(null=True, blank=True)
    # When the scheduler should next look for entries that still need a benchmark or a late round.
    review_at = models.DateTimeField(null=True, blank=True, db_index=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ContestQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("contest", args=[self.pk])

    @property
    def is_closed(self) -> bool:
        return self.deadline <= timezone.now()

    @property
    def is_review_due(self) -> bool:
        return self.review_at is not None and self.review_at <= timezone.now()

    @property
    def is_archived(self) -> bool:
        return bool(self.archived_at or (self.course and self.course.archived_at))

    def ask_for_review(self) -> None:
        """Has the scheduler look for entries that need a round, or games for a milestone."""
        row = Contest.objects.filter(pk=self.pk)
        if not self.is_closed:
            row = row.filter(milestones__opponent__isnull=False)
        row.update(review_at=timezone.now())

    def is_managed_by(self, user: Viewer) -> bool:
        if self.course:
            return self.course.is_managed_by(user)
        return user.is_authenticated and (user.is_superuser or user.pk == self.organiser_id)

    def is_staffed_by(self, user: Viewer) -> bool:
        return self.course.is_staffed_by(user) if self.course else self.is_managed_by(user)


class Entrant(models.Model):
    """A person or a team, with at most one entry."""

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="entrants")
    name = models.CharField(max_length=200)
    roster_team = models.CharField(max_length=200, blank=True)  # as the roster names it
    team_code = models.CharField(max_length=16)  # lets a team-mate join
    bot = models.OneToOneField(
        "arena.Bot", models.SET_NULL, null=True, blank=True, related_name="entrant"
    )
    # The version that counted when the entry was deleted, if it had played for its rank by then.
    deleted_version = models.ForeignKey(
        "arena.Version", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    extended_to = models.DateTimeField(null=True, blank=True)
    disqualified_for = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def deadline(self) -> datetime:
        return max(self.contest.deadline, self.extended_to or self.contest.deadline)


class MemberQuerySet(RosterRowQuerySet["Member"]):
    def current(self) -> Self:
        return self.filter(enrolment__left_at=None)


class Member(RosterRow):
    """One person in a contest: a row of its roster, or someone who joined.

    In a course's contest it is a copy of their enrolment, which `enrolling` keeps up to date.
    """

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="members")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")
    enrolment = models.ForeignKey(
        Enrolment, models.SET_NULL, null=True, blank=True, related_name="members"
    )

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["contest", "user"], name="one_membership")]

    @property
    def has_left(self) -> bool:
        return bool(self.enrolment and self.enrolment.has_left)


class Ruling(models.Model):
    """The record of one decision of the staff about one entrant."""

    class Kind(models.TextChoices):
        EXTENSION = "extension"
        DISQUALIFICATION = "disqualification"
        REINSTATEMENT = "reinstatement"
        REMOVAL = "removal"
        OVERRIDE = "override"
        REGRADING = "regrading"  # after the deadline, a change to the grading or to a team

    contest = models.ForeignKey(Contest, models.CASCADE, related_name="rulings")
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="rulings")
    about = models.CharField(max_length=200)  # the entrant's name, which outlasts a removal
    kind = models.CharField(max_length=20, choices=Kind)
    detail = models.TextField(blank=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]


class RosterUpload(models.Model):
    """A roster that has been read, and waits for its organiser to confirm the import."""

    # It is for one of these two.
    contest = models.ForeignKey(Contest, models.CASCADE, null=True, related_name="roster_uploads")
    course = models.ForeignKey(Course, models.CASCADE, null=True, related_name="roster_uploads")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    filename = models.CharField(max_length=200)
    packed = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True)
