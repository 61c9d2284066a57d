"""Which account belongs to whom at the provider: finding, making, connecting and disconnecting."""

import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from arena.models import SignOn, User
from arena.services.accounts import passwords, signups, tokens
from arena.services.accounts.sign_on import listed_rows
from arena.services.accounts.sign_on.provider import Identity
from arena.services.common.refusals import RefusalError, locked

# After this long with no sign-in, an address may have passed to someone else.
ADDRESS_LIFETIME = timedelta(days=180)


def of(user: User) -> SignOn | None:
    """The user's sign-on, if it is with the provider that the arena has now."""
    if settings.ARENA_SIGN_ON is None:
        return None
    return SignOn.objects.filter(user=user, issuer=settings.ARENA_SIGN_ON.issuer).first()


def accounts_by_address(addresses: Iterable[str]) -> dict[str, User]:
    """The accounts of those who have lately signed in with these folded, verified addresses."""
    if settings.ARENA_SIGN_ON is None:
        return {}
    found = SignOn.objects.select_related("user").filter(
        issuer=settings.ARENA_SIGN_ON.issuer,
        address__in=set(addresses) - {""},
        used_at__gt=timezone.now() - ADDRESS_LIFETIME,
    )
    return {sign_on.address: sign_on.user for sign_on in found.order_by("used_at")}


@transaction.atomic
def recognise(identity: Identity) -> User | None:
    """The account of someone who has signed in before, with any rows that waited for them."""
    known = SignOn.objects.select_for_update(no_key=True)
    sign_on = known.filter(issuer=identity.issuer, subject=identity.subject).first()
    if sign_on is None:
        _take_address(identity)
        return None
    if not sign_on.user.is_active:
        raise RefusalError("Your account is deactivated. Ask an administrator.", status=403)
    _record(sign_on, identity)
    return sign_on.user


def may_have_account(identity: Identity, next_page: str) -> bool:
    return signups.is_allowed(next_page) or listed_rows.is_listed(identity.address)


@transaction.atomic
def first_account(identity: Identity, *, next_page: str, network: str) -> User:
    """Gives a newcomer the unused account that a roster made for them, or else a new one."""
    waiting = listed_rows.lock_unused_accounts(identity.address)
    user = next((one for one in waiting if listed_rows.is_only_for(one, identity.address)), None)
    if user is None:
        if not may_have_account(identity, next_page):
            raise RefusalError("This arena is by invitation. Ask its organiser for a link.")
        # Nobody chose this name. It serves only to sign in with, should they choose a password.
        unnamed = User(username=f"user-{secrets.token_hex(4)}", pseudonymous=True)
        user = signups.sign_up(unnamed, network=network)
    _make_only_way_in(user, identity)
    return user


@transaction.atomic
def connect(user: User, identity: Identity) -> User:
    """Connects an account whose password was just given. Returns it as it now is."""
    current = locked(user)
    if current.password != user.password:
        raise RefusalError("The password has just been changed.")
    _make_only_way_in(current, identity)
    return current


@transaction.atomic
def disconnect(user: User) -> None:
    if not locked(user).has_usable_password():
        raise RefusalError("Choose a password first, or you would have no way to sign in.")
    SignOn.objects.filter(user=user).delete()


def _make_only_way_in(user: User, identity: Identity) -> None:
    """Saves the sign-on, and ends every other way into the account.

    An organiser may have used its sign-in link first, and left any of these for themselves.
    """
    user.set_unusable_password()  # a new random value, which signs every browser out
    user.email, user.last_login = "", timezone.now()
    user.save(update_fields=["email", "last_login"])
    passwords.save_password(user)
    tokens.revoke_tokens(user)
    SignOn.objects.filter(user=user).delete()
    try:
        _record(SignOn(user=user, issuer=identity.issuer, subject=identity.subject), identity)
    except IntegrityError:
        raise RefusalError("You have an account by now. Sign in again to open it.") from None


def _record(sign_on: SignOn, identity: Identity) -> None:
    _take_address(identity)
    sign_on.address, sign_on.used_at = identity.address, timezone.now()
    sign_on.save()
    listed_rows.gather(sign_on.user, identity.address)


def _take_address(identity: Identity) -> None:
    """Takes the address from whoever had it before, so that no later roster finds them by it."""
    if identity.address:
        earlier = SignOn.objects.filter(issuer=identity.issuer, address=identity.address)
        earlier.exclude(subject=identity.subject).update(address="")
