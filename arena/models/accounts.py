"""Accounts, and the ways into them: tokens, links and sign-ons. Of a secret, a digest is kept."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Case, Q, Subquery, When

from arena.models.names import draw_pseudonym, fold_name, likeness

HOUSE = "house"  # the account that owns our own bots; nobody can sign in to it
NAME_TAKEN = "That name, or one very like it, already exists. Choose another."
DELETED = "(deleted)"  # shown in the place of a deleted account's name
PSEUDONYM_LENGTH = 30

_KEYS = ("name_key", "pseudonym_key", "former_pseudonym_key")


class _KeyField(models.TextField[str, str]):
    """Fills itself in from another field on every save, `bulk_create` included."""

    def __init__(self, key: Callable[[str], str], of: str, **options: Any) -> None:
        super().__init__(editable=False, blank=True, **options)
        self._key, self._of = key, of

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = self._key(getattr(model_instance, self._of))
        setattr(model_instance, self.attname, key)
        return key

    def deconstruct(self) -> Any:
        name, _, arguments, keywords = super().deconstruct()
        return name, "django.db.models.TextField", arguments, keywords  # all that migrations need

    def clone(self) -> Any:
        return models.TextField(**self.deconstruct()[3])


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> "models.QuerySet[User]":
        """The account of that name, in any case, if any. Among namesakes, exact spelling wins."""
        return self._best(name, Q(folded_name=fold_name(name)))

    def signing_in_as(self, name: str) -> "models.QuerySet[User]":
        """As `named`, but a name that an administrator has replaced still finds its account."""
        former = FormerName.objects.filter(folded_name=fold_name(name)).values("user")[:1]
        return self._best(name, Q(folded_name=fold_name(name)) | Q(pk=Subquery(former)))

    def _best(self, name: str, matches: Q) -> "models.QuerySet[User]":
        exact_first = Case(When(username=name, then=0), default=1)
        return self.filter(matches).order_by(exact_first, "namesake")[:1]

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.signing_in_as(username or "").get()

    def holding(self, *names: str) -> "models.QuerySet[User]":
        """The accounts that someone could be taken for under any of these names."""
        keys = [likeness(name) for name in names]
        return self.filter(reduce(or_, (Q((f"{field}__in", keys)) for field in _KEYS)))

    def free_pseudonyms(self, count: int) -> list[str]:
        """That many new pseudonyms, unlike each other and any name in use."""
        free = dict[str, str]()
        while missing := min(count - len(free), 200):
            drawn = {likeness(name): name for name in (draw_pseudonym() for _ in range(missing))}
            held = self.holding(*drawn.values())
            taken = set().union(*held.values_list(*_KEYS))
            free |= {key: name for key, name in drawn.items() if key not in taken}
        return list(free.values())

    def bulk_create(self, objs: Iterable["User"], *arguments: Any, **options: Any) -> list["User"]:
        users = list(objs)
        unnamed = [user for user in users if not user.pseudonym]
        for user, pseudonym in zip(unnamed, self.free_pseudonyms(len(unnamed)), strict=True):
            user.pseudonym = pseudonym
        return super().bulk_create(users, *arguments, **options)


class User(AbstractUser):
    """An account. `username` may be a real name, so show others `public_name` instead."""

    folded_name = _KeyField(fold_name, of="username")
    # Above 0 only where an earlier release let in names that differ just in case.
    namesake = models.PositiveIntegerField(default=0, editable=False)
    name_key = _KeyField(likeness, of="username", db_index=True)
    pseudonym = models.CharField(max_length=PSEUDONYM_LENGTH, blank=True)  # drawn at the first save
    pseudonym_key = _KeyField(likeness, of="pseudonym")
    # Nobody else may take the last one, under which others still know its owner.
    former_pseudonym_key = models.TextField(blank=True, editable=False, db_index=True)
    # Set where its owner did not choose the user name. The pseudonym is then shown everywhere.
    pseudonymous = models.BooleanField(default=False)
    has_unseen_renamings = models.BooleanField(default=False, editable=False)
    is_organiser = models.BooleanField(
        "organiser", default=False, help_text="May run contests and rated tournaments."
    )

    objects = UserManager()  # type: ignore[misc]

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["folded_name", "namesake"], name="one_user_per_folded_name"
            ),
            models.UniqueConstraint(fields=["pseudonym_key"], name="one_user_per_pseudonym"),
        ]

    def save(self, **options: Any) -> None:
        if self._state.adding and not self.pseudonym:
            (self.pseudonym,) = User.objects.free_pseudonyms(1)
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        if fold_name(self.username) != self.folded_name:
            if self.name_is_taken():
                raise ValidationError({"username": NAME_TAKEN})
            self.namesake = 0

    def name_is_taken(self) -> bool:
        """Whether another account signs in by this user name, or it would pass for a pseudonym."""
        holder = User.objects.signing_in_as(self.username).first()
        if holder and holder.pk != self.pk:
            return True
        key, others = likeness(self.username), User.objects.exclude(pk=self.pk)
        imitated = others.filter(Q(pseudonym_key=key) | Q(former_pseudonym_key=key))
        return not self.pseudonymous and (key == likeness(HOUSE) or imitated.exists())

    @property
    def public_name(self) -> str:
        """What others know the account as. A contest's entries show `pseudonym` in any case."""
        return self.pseudonym if self.pseudonymous else self.username

    @property
    def shows_in_public(self) -> bool:
        """Whether it may have a profile and descriptions. A deactivated account may not."""
        return self.is_active or self.username == HOUSE

    @property
    def can_organise(self) -> bool:
        return self.is_organiser or self.is_superuser


def shown_name(user: User | None, *, as_entrant: bool = False) -> str:
    """The one way to name an account to other people. It is the same whoever looks.

    An entrant always goes by their pseudonym. Never show the two names of one account together.
    """
    if user is None:
        return DELETED
    return user.pseudonym if as_entrant else user.public_name


def shown_name_has(word: str, path: str, *, as_entrant: Q | None = None) -> Q:
    """The condition that `shown_name` of the account at `path` has this word in it.

    A search must not match the name that is not shown, or it would tell whose a pseudonym is.
    """
    is_masked = Q((f"{path}__pseudonymous", True)) | (as_entrant or Q())
    in_pseudonym = Q((f"{path}__pseudonym_key__contains", likeness(word)))
    in_name = Q((f"{path}__folded_name__contains", fold_name(word)))
    return (is_masked & in_pseudonym) | (~is_masked & in_name)


class FormerName(models.Model):
    """A user name that an administrator has replaced. It still signs in, and is shown nowhere."""

    user = models.ForeignKey(User, models.CASCADE, related_name="former_names")
    folded_name = models.TextField(db_index=True)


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


class SignOn(models.Model):
    """An issuer and a subject name one person for good. An address can pass to someone else."""

    user = models.OneToOneField(User, models.CASCADE, related_name="sign_on")
    issuer = models.TextField()
    subject = models.CharField(max_length=255)
    # Folded, as the provider verified it at the last sign-in. Empty if it did not.
    address = models.CharField(max_length=254, blank=True, db_index=True)
    used_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_account_per_subject")
        ]
