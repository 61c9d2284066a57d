"""Courses: a roster, staff and the contests of one term."""

import hashlib
from typing import Self, TypeVar

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from arena.models.accounts import User, Viewer


def invitation_in(link: str) -> str:
    return link.rstrip("/").rpartition("/")[2]


class CourseQuerySet(models.QuerySet["Course"]):
    def visible_to(self, user: Viewer) -> Self:
        if not user.is_authenticated:
            return self.none()
        enrolled = Enrolment.objects.filter(user=user, left_at=None).values("course")
        return self.filter(Q(pk__in=enrolled) | Q(pk__in=self.staffed_by(user)))

    def managed_by(self, user: Viewer) -> Self:
        """The courses that the user teaches. An administrator has a teacher's rights in all."""
        return self._with_role(user, [Staff.Role.TEACHER])

    def staffed_by(self, user: Viewer) -> Self:
        """The courses in which the user is a teacher or an assistant."""
        return self._with_role(user, list(Staff.Role))

    def by_invitation(self, link: str) -> "Course | None":
        """The course that an invitation link, or just its last part, is for."""
        return self.filter(invitation=invitation_in(link), archived_at=None).first()

    def archived(self, is_archived: bool = True) -> Self:
        return self.filter(archived_at__isnull=not is_archived)

    def _with_role(self, user: Viewer, roles: "list[Staff.Role]") -> Self:
        if not user.is_authenticated:
            return self.none()
        if user.is_superuser:
            return self.all()
        return self.filter(pk__in=Staff.objects.filter(user=user, role__in=roles).values("course"))


class Course(models.Model):
    name = models.CharField(max_length=100)
    description = models.TextField(blank=True)  # Markdown
    time_zone = models.CharField(max_length=64)
    invitation = models.CharField(max_length=32, unique=True)
    roster_columns = models.JSONField(default=list)
    # The role of each column whose header does not give it.
    roster_roles = models.JSONField(default=dict, blank=True)
    # For each column that holds the same thing as one of an earlier file, that one's header.
    roster_twins = models.JSONField(default=dict, blank=True)
    copied_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="copies"
    )
    archived_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = CourseQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.pk])

    def sections(self) -> list[str]:
        named = self.enrolments.exclude(section="").order_by("section")
        return list(named.values_list("section", flat=True).distinct())

    def is_managed_by(self, user: Viewer) -> bool:
        return Course.objects.managed_by(user).filter(pk=self.pk).exists()

    def is_staffed_by(self, user: Viewer) -> bool:
        return Course.objects.staffed_by(user).filter(pk=self.pk).exists()


class Staff(models.Model):
    """One teacher or assistant of a course."""

    class Role(models.TextChoices):
        TEACHER = "teacher"
        ASSISTANT = "assistant"

    course = models.ForeignKey(Course, models.CASCADE, related_name="staff")
    user = models.ForeignKey(User, models.CASCADE, related_name="staff_roles")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_staff_role")]


class StaffInvitationQuerySet(models.QuerySet["StaffInvitation"]):
    def open(self) -> Self:
        return self.filter(expires_at__gt=timezone.now(), by__is_active=True)

    def by_link(self, link: str) -> "StaffInvitation | None":
        """The open invitation with this link, or just its last part."""
        return self.open().filter(digest=StaffInvitation.digest_of(invitation_in(link))).first()


class StaffInvitation(models.Model):
    """A link with which one person joins a course's staff. Only its digest is stored."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="staff_invitations")
    role = models.CharField(max_length=10, choices=Staff.Role)
    note = models.CharField(max_length=100, blank=True)
    by = models.ForeignKey(User, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    objects = StaffInvitationQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    @staticmethod
    def digest_of(token: str) -> str:
        return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class RosterRow(models.Model):
    """What a course or a contest knows of one person. Only they and its staff may see it."""

    name = models.CharField(max_length=200)
    # Their e-mail address as the roster gives it, folded. Nobody has verified it.
    address = models.CharField(max_length=254, blank=True, default="", db_index=True)
    roster_key = models.TextField(blank=True)  # set only where a roster made the account
    cells = models.JSONField(default=dict)  # their row of the roster, by column
    imported_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


Row = TypeVar("Row", bound=RosterRow)


class RosterRowQuerySet(models.QuerySet[Row]):
    def current(self) -> Self:
        """All but those who have left the course, whose rows give them no access."""
        raise NotImplementedError

    def awaiting_first_use(self) -> Self:
        """The rows whose account a roster made, nobody has used, and has no wider rights.

        `permissions.linkable` says who may have the link that opens such an account.
        """
        return self.exclude(roster_key="").filter(
            user__password__startswith=UNUSABLE_PASSWORD_PREFIX,
            user__last_login=None,
            user__tokens=None,
            user__contests=None,
            user__staff_roles=None,
            user__is_organiser=False,
            user__is_superuser=False,
            user__is_staff=False,
        )


class EnrolmentQuerySet(RosterRowQuerySet["Enrolment"]):
    def current(self) -> Self:
        return self.filter(left_at=None)


class Enrolment(RosterRow):
    """One student of a course: a row of its roster, or someone who joined."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="enrolments")
    section = models.CharField(max_length=200, blank=True)
    left_at = models.DateTimeField(null=True, blank=True)

    objects = EnrolmentQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_enrolment")]

    @property
    def has_left(self) -> bool:
        return self.left_at is not None
