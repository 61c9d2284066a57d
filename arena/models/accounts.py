"""Accounts, their API tokens and their one-time links. Of a secret, only a digest is stored."""

import unicodedata
from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Case, When

HOUSE = "house"  # the account that owns our own bots; nobody can sign in to it
NAME_TAKEN = "A user with that name already exists. Choose another."


def fold_name(name: str) -> str:
    """A name without its letter case. Databases differ on that, so none of them is asked."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


class _FoldedNameField(models.TextField[str, str]):
    """Fills itself in from `username` on every save, `bulk_create` included."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        folded = model_instance.folded_name = fold_name(model_instance.username)
        return folded

    def deconstruct(self) -> Any:
        name, _, arguments, keywords = super().deconstruct()
        return name, "django.db.models.TextField", arguments, keywords  # all that migrations need


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        """The account of that name, in any case, if any. Among namesakes, exact spelling wins."""
        exact_first = Case(When(username=name, then=0), default=1)
        return self.filter(folded_name=fold_name(name)).order_by(exact_first, "namesake")[:1]

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    folded_name = _FoldedNameField(editable=False, blank=True)
    # Above 0 only where an earlier release let in names that differ just in case.
    namesake = models.PositiveIntegerField(default=0, editable=False)
    is_organiser = models.BooleanField(
        "organiser", default=False, help_text="May run contests and rated tournaments."
    )

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["folded_name", "namesake"], name="one_user_per_folded_name"
            )
        ]

    def clean(self) -> None:
        super().clean()
        if (folded := fold_name(self.username)) != self.folded_name:
            if User.objects.filter(folded_name=folded).exists():
                raise ValidationError({"username": NAME_TAKEN})
            self.namesake = 0

    @property
    def can_organise(self) -> bool:
        return self.is_organiser or self.is_superuser


Viewer = User | AnonymousUser


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=60, blank=True)
    prefix = models.CharField(max_length=8)  # enough for its owner to recognise it
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.prefix}…"


class OneTimeLink(models.Model):
    class Purpose(models.TextChoices):
        FIRST_ADMINISTRATOR = "first_administrator"
        INVITATION = "invitation"
        PASSWORD = "password"

    purpose = models.CharField(max_length=20, choices=Purpose)
    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True, related_name="link")
    nonce = models.CharField(max_length=32)  # with SECRET_KEY, it gives the link again
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class SignUpCount(models.Model):
    """How many accounts one network has made in the day since its first."""

    network = models.CharField(max_length=64, primary_key=True)  # a digest
    accounts = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField()
