"""The record of what administrators have renamed or hidden."""

from django.db import models

from arena.models.accounts import User


class Renaming(models.Model):
    """One name or description that an administrator has replaced."""

    class Kind(models.TextChoices):
        USER = "user", "User name"
        PSEUDONYM = "pseudonym"
        BOT = "bot"
        TEAM = "team"
        TOURNAMENT = "tournament"
        CONTEST = "contest"
        COURSE = "course"
        BOT_DESCRIPTION = "bot_description", "Bot's description"
        TOURNAMENT_DESCRIPTION = "tournament_description", "Tournament's description"
        CONTEST_DESCRIPTION = "contest_description", "Contest's description"
        COURSE_DESCRIPTION = "course_description", "Course's description"

    kind = models.CharField(max_length=30, choices=Kind)
    target = models.PositiveBigIntegerField()  # the id of what was renamed
    old = models.TextField()
    old_key = models.CharField(max_length=64, db_index=True)  # a digest of its likeness
    new = models.TextField(blank=True)
    reason = models.CharField(max_length=200, blank=True)
    # They are told, and cannot use the old text again.
    owners = models.ManyToManyField(User, related_name="renamings")
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]
