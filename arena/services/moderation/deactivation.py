"""Deactivating an account, and letting it back in."""

from django.db import transaction

from arena.models import Renaming, User
from arena.services.accounts import users
from arena.services.moderation import finding
from arena.services.tournaments import scheduling


@transaction.atomic
def set_active(*, user: User, target: int, is_active: bool) -> User:
    """A deactivated account cannot sign in or use its tokens, and its recurring tournaments end."""
    account: User = finding.row_of(user=user, kind=Renaming.Kind.USER, target=target)
    if not is_active:
        users.check_not_last_administrator(account)
    account.is_active = is_active
    account.save(update_fields=["is_active"])
    scheduling.stop_series_of_deactivated()
    return account
