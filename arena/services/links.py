"""One-time links: the first administrator, invitations, and choosing a password without mail."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from arena.models import OneTimeLink, User
from arena.services import accounts
from arena.services.refusals import RefusalError, require

Purpose = OneTimeLink.Purpose

LIFETIME = timedelta(days=30)
SPENT = "This link has been used, replaced or has expired. Ask whoever sent it for a new one."


@transaction.atomic
def issue(purpose: OneTimeLink.Purpose, user: User | None = None) -> str:
    """A new link's path. It replaces any earlier one to the same effect."""
    if purpose != Purpose.INVITATION:
        OneTimeLink.objects.filter(purpose=purpose, user=user).delete()
    link = OneTimeLink(purpose=purpose, user=user, nonce=secrets.token_hex(16))
    link.digest, link.expires_at = accounts.digest(_token(link)), timezone.now() + LIFETIME
    link.save()
    return reverse("link", args=[_token(link)])


def invite(user: User) -> str:
    require(user.can_organise, "Only an organiser can invite people.")
    return issue(Purpose.INVITATION)


def unused_path(user: User) -> str | None:
    """The path of the link that this user has been given, while it still works."""
    link = OneTimeLink.objects.filter(user=user).first()
    return reverse("link", args=[_token(link)]) if link and find(_token(link)) else None


def find(token: str) -> OneTimeLink | None:
    link = OneTimeLink.objects.filter(
        digest=accounts.digest(token), expires_at__gt=timezone.now()
    ).first()
    if link and link.purpose == Purpose.FIRST_ADMINISTRATOR and accounts.has_administrator():
        return None
    return link


@transaction.atomic
def redeem(link: OneTimeLink, user: User) -> User:
    """Saves `user`, who is new or has a new password, unless someone used the link first."""
    if not OneTimeLink.objects.filter(pk=link.pk).delete()[0]:
        raise RefusalError(SPENT)
    if link.purpose == Purpose.PASSWORD:
        user.save(update_fields=["password"])
        return user
    accounts.save_new_account(user)
    if link.purpose == Purpose.FIRST_ADMINISTRATOR:
        accounts.make_administrator(user)
    return user


def _token(link: OneTimeLink) -> str:
    return salted_hmac("one-time link", link.nonce, algorithm="sha256").hexdigest()[:40]
