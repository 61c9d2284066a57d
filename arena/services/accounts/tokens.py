"""API tokens: issuing, revoking and recognising them."""

import secrets

from django.db import transaction

from arena.models import ApiToken, User
from arena.services.accounts.users import digest
from arena.services.common.refusals import RefusalError, clean_text, locked, require

MOST_TOKENS = 100


def revoke_tokens(user: User) -> None:
    ApiToken.objects.filter(user=user).delete()


@transaction.atomic
def issue_own_token(*, user: User, label: str) -> tuple[ApiToken, str]:
    """Issues a token that its owner asked for, unless the password was reset meanwhile.

    A reset revokes every token, and this one would outlive it.
    """
    require(locked(user).password == user.password, "The password has just been changed.")
    return issue_token(user=user, label=label)


@transaction.atomic
def issue_token(*, user: User, label: str) -> tuple[ApiToken, str]:
    """Makes a token, and returns it with its key, which cannot be had again."""
    label = clean_text(label, field="label", length=60)
    if locked(user).tokens.count() >= MOST_TOKENS:
        raise RefusalError(f"An account can have {MOST_TOKENS} API tokens. Revoke one first.")
    key = secrets.token_hex(20)
    return user.tokens.create(label=label, prefix=key[:6], digest=digest(key)), key


def user_for_token(key: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(key), is_active=True).first()
