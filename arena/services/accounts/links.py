"""One-time links: the first administrator, invitations, and choosing a new password."""

import logging
import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core import mail
from django.core.cache import caches
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from arena.models import OneTimeLink, User
from arena.services.accounts import passwords, users
from arena.services.common.refusals import RefusalError, locked, require

Purpose = OneTimeLink.Purpose

LIFETIME = timedelta(days=30)
SPENT = "This link has been used, replaced or has expired. Ask whoever sent it for a new one."
MAIL_PAUSE = timedelta(minutes=15)
_MOST_ACCOUNTS_IN_A_MAIL = 10

logger = logging.getLogger(__name__)


@transaction.atomic
def issue(purpose: OneTimeLink.Purpose, user: User | None = None) -> str:
    """Makes a link and returns its path. It replaces any earlier one to the same effect."""
    if user:
        locked(user)  # or two at once would both try to be the only one
    if purpose != Purpose.INVITATION:
        OneTimeLink.objects.filter(purpose=purpose, user=user).delete()
    link = _new_link(purpose, user)
    link.save()
    return reverse("link", args=[_token(link)])


def issue_first(users: list[User]) -> None:
    """Gives each of many accounts, just made, its sign-in link."""
    OneTimeLink.objects.bulk_create(_new_link(Purpose.PASSWORD, user) for user in users)


def invite(user: User) -> str:
    require(user.can_organise, "Only an organiser can invite people.")
    return issue(Purpose.INVITATION)


def unused_path(user: User) -> str | None:
    """The path of the link that this user has been given, while it still works."""
    link = getattr(user, "link", None)
    if link and link.digest == users.digest(_token(link)) and _works(link):  # or the key is new
        return reverse("link", args=[_token(link)])
    return None


def find(token: str) -> OneTimeLink | None:
    link = OneTimeLink.objects.filter(digest=users.digest(token)).first()
    return link if link and _works(link) else None


@transaction.atomic
def redeem(link: OneTimeLink, user: User) -> User:
    """Saves `user`, who is new or has a new password, unless someone used the link first."""
    if link.user:
        locked(link.user)
    if not OneTimeLink.objects.filter(pk=link.pk).delete()[0]:
        raise RefusalError(SPENT)
    if link.purpose == Purpose.PASSWORD:
        return passwords.reset_password(user)
    users.save_new_account(user)
    if link.purpose == Purpose.FIRST_ADMINISTRATOR:
        users.make_administrator(user)
    return user


def mail_reset_links(address: str) -> None:
    """Mails reset links to an address. The caller cannot tell whether an account has it."""
    holders = User.objects.filter(email__iexact=address, is_active=True).order_by("pk")
    found = list(holders[:_MOST_ACCOUNTS_IN_A_MAIL])
    # By the address, not the account: anyone can put any address on many accounts.
    recently, key = caches["mailed"], users.digest(found[0].email.lower() if found else "")
    try:
        with mail.get_connection() as server:  # even for nobody, so that a failure tells nothing
            if found and recently.add(key, True, MAIL_PAUSE.total_seconds()):
                try:
                    server.send_messages([_reset_mail(found)])
                except OSError:
                    recently.delete(key)
                    raise
    except OSError as error:
        logger.error("Could not send mail: %s", error)
        raise RefusalError(
            "The mail could not be sent. Try again later, or ask an administrator for a link."
        ) from None


def _reset_mail(users: list[User]) -> mail.EmailMessage:
    """The mail, with a link for each account.

    These are Django's own links, which need no row, so asking for one cancels no other.
    """
    resets = []
    for user in users:
        parts = [urlsafe_base64_encode(b"%d" % user.pk), default_token_generator.make_token(user)]
        resets.append((user, settings.ARENA_PUBLIC_URL + reverse("reset-password", args=parts)))
    body = render_to_string("accounts/reset_mail.txt", {"resets": resets})
    # To the address as stored, since another can equal it when case is ignored.
    return mail.EmailMessage("Your password at Card Bot Arena", body, to=[users[0].email])


def _new_link(purpose: OneTimeLink.Purpose, user: User | None) -> OneTimeLink:
    link = OneTimeLink(purpose=purpose, user=user, nonce=secrets.token_hex(16))
    link.digest, link.expires_at = users.digest(_token(link)), timezone.now() + LIFETIME
    return link


def _works(link: OneTimeLink) -> bool:
    if link.purpose == Purpose.FIRST_ADMINISTRATOR and users.has_administrator():
        return False
    return link.expires_at > timezone.now() and (link.user is None or link.user.is_active)


def _token(link: OneTimeLink) -> str:
    return salted_hmac("one-time link", link.nonce, algorithm="sha256").hexdigest()[:40]
