"""Saying no to a user, in words that pages and the API both show."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db.models import Model

from arena.models.names import BLANKS
from engine.errors import InputError
from engine.text import one_line

M = TypeVar("M", bound=Model)


class RefusalError(InputError):
    def __init__(self, message: str, *, field: str | None = None, status: int = 400) -> None:
        super().__init__(message)
        self.field, self.status = field, status


@contextmanager
def about(field: str) -> Iterator[None]:
    """Turns an `InputError` in the block into a refusal of this field."""
    try:
        yield
    except InputError as error:
        raise RefusalError(str(error), field=field) from None


def require(allowed: bool, otherwise: str) -> None:
    if not allowed:
        raise PermissionDenied(otherwise)


def clean_text(text: str, *, field: str, length: int) -> str:
    """A name or a reason, as one line. Any script is welcome; control characters are not."""
    cleaned = " ".join(text.split())
    if not cleaned or len(cleaned) > length:
        raise RefusalError(f"The {field} must have 1 to {length} characters.", field=field)
    if one_line(cleaned) != cleaned:
        raise RefusalError(f"The {field} has a control character. Type it anew.", field=field)
    return cleaned


def check_bot_name(name: str) -> None:
    """Refuses a name with nothing visible in it, since the name is the link to the bot's page."""
    kinds = (unicodedata.category(character) for character in name if character not in BLANKS)
    if not any(kind.startswith(("L", "N", "So")) for kind in kinds):
        raise RefusalError("A bot's name needs a letter, a digit or an emoji.", field="name")


def locked(row: M) -> M:
    """Locks the row and returns a fresh copy. SQLite has no such lock, but only one writer."""
    try:
        # Not `type(row)`, since a page's user is a lazy wrapper.
        return row.__class__._base_manager.select_for_update(no_key=True).get(pk=row.pk)
    except ObjectDoesNotExist:
        problem = f"This {row._meta.verbose_name} has just been deleted."
        raise RefusalError(problem, status=404) from None
