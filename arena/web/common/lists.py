"""Paging, searching and filtering the lists that pages show."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from arena.models.accounts import shown_name_has
from arena.models.names import fold_name

PAGE_SIZE = 50


def page_of(
    request: HttpRequest, rows: Any, parameter: str = "page", size: int = PAGE_SIZE
) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get(parameter))


def searched(
    request: HttpRequest,
    rows: QuerySet[Any],
    fields: Sequence[str],
    **filters: Sequence[tuple[str, str]],
) -> dict[str, object]:
    """A page of the rows that match, and what `common/_search.html` needs. A filter is a field."""
    search = Search(request, **filters)
    return search.context(
        page_of(request, rows.filter(matching(search.words, fields), **search.chosen))
    )


class Search:
    """What was typed into `common/_search.html`, and chosen from its filters."""

    def __init__(self, request: HttpRequest, **filters: Sequence[tuple[str, Any]]) -> None:
        self._filters = filters
        self.words = words_of(request.GET.get("q", ""))
        self.chosen = {name: request.GET[name] for name in filters if request.GET.get(name)}

    def context(self, page: Page[Any]) -> dict[str, object]:
        return {
            "page": page,
            "is_narrowed": bool(self.words or self.chosen),
            "filters": {
                name: [(value, label, value == self.chosen.get(name)) for value, label in choices]
                for name, choices in self._filters.items()
            },
        }


def words_of(text: str) -> list[str]:
    return text[:100].split()


def matching(words: Sequence[str], fields: Sequence[str]) -> Q:
    """A condition that each word is in one of the fields."""
    return Q(*(reduce(or_, (_containing(field, word) for field in fields)) for word in words))


def _containing(field: str, word: str) -> Q:
    """Besides columns, a field can be `owner_name`, `creator_name` or a user's `public_name`.

    Those match only the name that is shown. `username` is for pages that only staff can open.
    """
    if field.endswith("owner_name"):
        bot = field.removesuffix("owner_name")
        is_entry = Q((f"{bot}contest__isnull", False)) | Q((f"{bot}was_entry", True))
        return shown_name_has(word, field.removesuffix("_name"), as_entrant=is_entry)
    if field == "creator_name":
        return shown_name_has(word, "creator", as_entrant=Q(by_entrant=True))
    if field.endswith("__public_name"):
        return shown_name_has(word, field.removesuffix("__public_name"))
    if field.endswith("username"):
        return Q((f"{field.removesuffix('username')}folded_name__contains", fold_name(word)))
    return Q((f"{field}__icontains", word))


def current_or_archived(request: HttpRequest, rows: Any) -> tuple[Any, dict[str, object]]:
    """The courses or contests that were asked for, and what `_archived_link.html` needs."""
    archived = bool(request.GET.get("archived"))
    return rows.archived(archived), {"archived": archived, "has_archived": rows.archived().exists()}
