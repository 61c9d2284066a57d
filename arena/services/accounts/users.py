"""Making and finding accounts, and who is an administrator."""

import hashlib

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from arena.models import HOUSE, OneTimeLink, User
from arena.models.accounts import NAME_TAKEN
from arena.models.names import fold_name
from arena.services.common.refusals import RefusalError

NAME_RULE = "A user name has 1 to 150 letters, digits and @.+-_, with no spaces."


def digest(secret: str) -> str:
    """A token's or link's SHA-256. A fast hash will do, since these are long and random."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def check_not_last_administrator(user: User) -> None:
    """Refuses if the user is the only administrator.

    Call this in the transaction that ends the user's rights, so that two cannot both leave.
    """
    administrators = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if list(administrators.select_for_update(no_key=True)) == [user]:
        raise RefusalError("This is the only administrator. Make someone else one first.")


def save_new_account(user: User) -> User:
    taken = RefusalError(NAME_TAKEN, field="username")
    if fold_name(user.username) == HOUSE or user.name_is_taken():
        raise taken
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise taken from None
    return user


def account_without_password(name: str, *, pseudonymous: bool = True) -> User:
    """An account that someone else names, so by default others see only its pseudonym."""
    user = User(username=User.normalize_username(name), pseudonymous=pseudonymous)
    user.set_unusable_password()
    try:
        user.clean_fields()
    except ValidationError:
        raise RefusalError(NAME_RULE, field="username") from None
    return save_new_account(user)


def find_account(name: str) -> User | None:
    user = User.objects.signing_in_as(User.normalize_username(name)).first()
    return user if user and user.username != HOUSE else None


def make_administrator(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    withdraw_link(user)


def withdraw_link(user: User) -> None:
    """Deletes the user's sign-in link, which someone else has seen and could still use."""
    OneTimeLink.objects.filter(user=user).delete()
