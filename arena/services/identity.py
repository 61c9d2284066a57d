"""Making sure that whoever holds a browser or a token is the account's owner."""

from datetime import timedelta
from typing import Any

from django.contrib import auth
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from arena.models import User
from arena.services.refusals import RefusalError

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
        problem = "This account has no password yet. Ask an administrator for a link to choose one."
        raise RefusalError(problem, field="password")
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
