"""Changing a pseudonym, and keeping a real name out of what is shown beside one."""

import re
import unicodedata

from django.db import IntegrityError, transaction

from arena.models import HOUSE, User
from arena.models.accounts import NAME_TAKEN, PSEUDONYM_LENGTH
from arena.models.names import BLANKS, likeness
from arena.services.accounts import removed_names
from arena.services.common.refusals import RefusalError, locked

RULE = f"2 to {PSEUDONYM_LENGTH} letters, digits and .-_, with no spaces."

_OFFICIAL = f"{HOUSE} admin administrator organiser organizer teacher assistant staff deleted"
_SHORTEST_WORD = 3
_SHORTEST_ANYWHERE = 6  # a shorter word is too often part of another


@transaction.atomic
def change(*, user: User, pseudonym: str) -> User:
    """Gives the user the pseudonym that they chose, on all that they have done so far too."""
    user = locked(user)
    removed_names.check_not_removed(user, pseudonym=pseudonym)
    return save(user, pseudonym, field="pseudonym")


def save(user: User, pseudonym: str, *, field: str) -> User:
    """Checks and stores a pseudonym. Lock the user first."""
    pseudonym = unicodedata.normalize("NFKC", pseudonym.strip())
    if pseudonym == user.pseudonym:
        return user
    if not _is_well_formed(pseudonym):
        raise RefusalError(f"A pseudonym has {RULE}", field=field)
    if likeness(pseudonym) in map(likeness, _OFFICIAL.split()):
        raise RefusalError(
            "That could pass for the arena or its staff. Choose another.", field=field
        )
    if User.objects.holding(pseudonym).exclude(pk=user.pk).exists():
        raise RefusalError(NAME_TAKEN, field=field)
    if likeness(pseudonym) != user.pseudonym_key:
        user.former_pseudonym_key = user.pseudonym_key
    user.pseudonym = pseudonym
    try:
        with transaction.atomic():
            user.save(update_fields=["pseudonym", "pseudonym_key", "former_pseudonym_key"])
    except IntegrityError:
        raise RefusalError(NAME_TAKEN, field=field) from None
    return user


def _is_well_formed(pseudonym: str) -> bool:
    is_allowed = (
        each in ".-_" or (unicodedata.category(each)[0] in "LMN" and each not in BLANKS)
        for each in pseudonym
    )
    is_visible = any(each.isalnum() for each in pseudonym)
    return 2 <= len(pseudonym) <= PSEUDONYM_LENGTH and all(is_allowed) and is_visible


def gives_away(user: User, text: str) -> bool:
    """Whether the text has a part of the user's name or address that their pseudonym has not."""
    rows = [*user.memberships.all(), *user.enrolments.all()]
    addresses = [user.username, user.email, *(row.address for row in rows)]
    names = [row.name for row in rows] + [address.partition("@")[0] for address in addresses]
    private = _words(" ".join([*names, user.get_full_name()])) - _words(user.pseudonym)
    whole = likeness(text)
    is_inside = any(len(word) >= _SHORTEST_ANYWHERE and word in whole for word in private)
    return is_inside or not private.isdisjoint(_words(text))


def _words(text: str) -> set[str]:
    """The runs of letters and of digits, as in `AnnExample_2`, that are long enough to tell."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", text))
    words = re.findall(r"[^\W\d_]+|\d+", spaced)
    return {likeness(word) for word in words if len(word) >= _SHORTEST_WORD or not word.isascii()}
