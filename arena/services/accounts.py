"""Accounts and their API tokens."""

import hashlib
import secrets

from axes.utils import reset
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from arena.models import HOUSE, ApiToken, OneTimeLink, User
from arena.models.accounts import NAME_TAKEN, fold_name
from arena.services.refusals import RefusalError, clean_text, locked, require

MOST_TOKENS = 100


def digest(secret: str) -> str:
    """A fast hash will do, because these secrets are random and long, unlike passwords."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def has_administrator() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def check_not_last_administrator(user: User) -> None:
    """Call this in the transaction that ends the user's rights, so that two cannot both leave."""
    administrators = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if list(administrators.select_for_update(no_key=True)) == [user]:
        raise RefusalError("This is the only administrator. Make someone else one first.")


def save_new_account(user: User) -> User:
    taken = RefusalError(NAME_TAKEN, field="username")
    if fold_name(user.username) == HOUSE or find_account(user.username):
        raise taken
    try:
        with transaction.atomic():
            user.save()
    except IntegrityError:
        raise taken from None
    return user


def account_without_password(name: str) -> User:
    user = User(username=User.normalize_username(name))
    user.set_unusable_password()
    try:
        user.clean_fields()
    except ValidationError:
        rule = "A user name has 1 to 150 letters, digits and @.+-_, with no spaces."
        raise RefusalError(rule, field="username") from None
    return save_new_account(user)


def find_account(name: str) -> User | None:
    user = User.objects.named(User.normalize_username(name)).first()
    return user if user and user.username != HOUSE else None


def make_administrator(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])
    withdraw_link(user)


def withdraw_link(user: User) -> None:
    """Someone else has seen that link, so it must not outlast a new password or new rights."""
    OneTimeLink.objects.filter(user=user).delete()


def throttled_name(name: str) -> str:
    """What failed sign-ins are counted under: the same for every spelling that opens an account."""
    name = name[:150]
    user = find_account(name)
    return user.username if user else fold_name(name)


def forget_failed_sign_ins(user: User) -> None:
    reset(username=throttled_name(user.username))


@transaction.atomic
def save_password(user: User) -> User:
    """However it was chosen, a new password ends a lock-out, at every address."""
    locked(user)
    user.save(update_fields=["password"])
    withdraw_link(user)
    forget_failed_sign_ins(user)
    return user


@transaction.atomic
def reset_password(user: User) -> User:
    """Saves a password that was set without the old one, and revokes the account's API tokens.

    An account's first password replaces none, so the token that came with the account stays.
    """
    if locked(user).has_usable_password():
        revoke_tokens(user)
    return save_password(user)


def revoke_tokens(user: User) -> None:
    ApiToken.objects.filter(user=user).delete()


@transaction.atomic
def issue_own_token(*, user: User, label: str) -> tuple[ApiToken, str]:
    """As `issue_token`, unless a reset has overtaken the request, which would then outlive it."""
    require(locked(user).password == user.password, "The password has just been changed.")
    return issue_token(user=user, label=label)


@transaction.atomic
def issue_token(*, user: User, label: str) -> tuple[ApiToken, str]:
    """The key is returned this once, and cannot be had again."""
    label = clean_text(label, field="label", length=60)
    if locked(user).tokens.count() >= MOST_TOKENS:
        raise RefusalError(f"An account can have {MOST_TOKENS} API tokens. Revoke one first.")
    key = secrets.token_hex(20)
    return user.tokens.create(label=label, prefix=key[:6], digest=digest(key)), key


def user_for_token(key: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(key), is_active=True).first()
