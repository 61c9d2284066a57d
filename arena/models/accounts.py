"""People, and the secrets by which they are known. Only digests of those are stored."""

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.db import models
from django.db.models.functions import Lower

HOUSE = "house"  # the account that owns our own bots; nobody can sign in to it


class UserManager(DjangoUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractUser):
    is_organiser = models.BooleanField(
        "organiser", default=False, help_text="May run contests and rated tournaments."
    )

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="one_user_per_name")]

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

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} link"
