"""Passwords: checking one before a risky change, saving a new one, and counting wrong guesses."""

from datetime import timedelta
from typing import Any

from axes.utils import reset
from django.conf import settings
from django.contrib import auth
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from arena.models import SignOn, User
from arena.models.names import fold_name
from arena.services.accounts.tokens import revoke_tokens
from arena.services.accounts.users import find_account, withdraw_link
from arena.services.common.refusals import RefusalError, locked

_FRESH = timedelta(minutes=5)
_SIGNED_IN_AT = "signed in at"  # in the session, since `last_login` may be another browser's


@receiver(auth.user_logged_in)
def _note_sign_in(request: HttpRequest, **_: Any) -> None:
    request.session[_SIGNED_IN_AT] = timezone.now().timestamp()


def has_just_signed_in(request: HttpRequest) -> bool:
    return bool(request.session.get(_SIGNED_IN_AT, 0) > (timezone.now() - _FRESH).timestamp())


def check_password_or_fresh_sign_in(request: HttpRequest, user: User, password: str) -> None:
    if password or not has_just_signed_in(request):
        check_password(request, user, password)


def check_password(request: HttpRequest, user: User, password: str) -> None:
    """Refuses a wrong password, and counts it towards a lock-out as signing in would."""
    if not user.has_usable_password():
        advice = "Ask an administrator for a link to choose one."
        if settings.ARENA_SIGN_ON and SignOn.objects.filter(user=user).exists():
            advice = "Choose one on your account page."
        raise RefusalError(f"This account has no password yet. {advice}", field="password")
    if not password:
        raise RefusalError("This takes your password.", field="password")
    # Only the headers, since axes stores the fields of a failed attempt, a new password included.
    attempt = HttpRequest()
    attempt.META = request.META
    if auth.authenticate(attempt, username=user.username, password=password) == user:
        return
    if getattr(attempt, "axes_locked_out", False):
        problem = "Too many wrong passwords. Try again in ten minutes."
        raise RefusalError(problem, field="password", status=429)
    raise RefusalError("That is not your password.", field="password")


def throttled_name(name: str) -> str:
    """What failed sign-ins are counted under: the same for every spelling that opens an account."""
    name = name[:150]
    user = find_account(name)
    return user.username if user else fold_name(name)


def forget_failed_sign_ins(user: User) -> None:
    reset(username=throttled_name(user.username))


@transaction.atomic
def save_password(user: User) -> User:
    """Saves the user's new password, withdraws their sign-in link, and ends any lock-out."""
    locked(user)
    user.save(update_fields=["password"])
    withdraw_link(user)
    forget_failed_sign_ins(user)
    return user


@transaction.atomic
def reset_password(user: User) -> User:
    """Saves a password that was set without the old one, and ends the account's other ways in.

    Those are its API tokens and its sign-on, which an intruder may have left. If the account had
    no way to sign in, nothing is replaced, so the token that came with it stays.
    """
    had_password = locked(user).has_usable_password()
    had_sign_on, _ = SignOn.objects.filter(user=user).delete()
    if had_password or had_sign_on:
        revoke_tokens(user)
    return save_password(user)
