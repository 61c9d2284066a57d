"""What the pages share: calling a service and showing its refusal, and paging."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from operator import or_
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from arena.models import User
from arena.models.accounts import fold_name
from engine.errors import InputError
from engine.game import Game
from engine.games import GAMES

PAGE_SIZE = 50

_REFUSED = "arena.refused"


def person(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def game_or_404(name: str) -> Game:
    if name not in GAMES:
        raise Http404
    return GAMES[name]


def sent(request: HttpRequest) -> dict[str, Any]:
    """The arguments that bind a form, if it was submitted."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


@contextmanager
def refusals_on(form: BaseForm) -> Iterator[None]:
    """Shows a refusal beside its field, and carries on after the block."""
    try:
        yield
    except InputError as error:
        field, status = getattr(error, "field", None), getattr(error, "status", 400)
        problem = ValidationError(str(error), code=str(status))
        form.add_error(field if field in form.fields else None, problem)


@contextmanager
def attempt(request: HttpRequest, done: str) -> Iterator[None]:
    """For a button with no form to go back to: the next page shows how it went."""
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))
        request.META[_REFUSED] = True
    else:
        messages.success(request, done)


def was_refused(request: HttpRequest) -> bool:
    """Whether an `attempt` failed, which its redirect does not tell."""
    return _REFUSED in request.META


def show_secret(request: HttpRequest, advice: str, secret: str) -> None:
    """Puts a new token or link on the next page, once. Reloading that page makes no other."""
    messages.success(request, advice)
    messages.success(request, secret, extra_tags="secret")


def form_page(
    request: HttpRequest,
    form: BaseForm,
    title: str,
    button: str,
    template: str = "form.html",
    **context: object,
) -> HttpResponse:
    return render(request, template, {"form": form, "title": title, "button": button, **context})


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
    """A page of the rows that match, and what `parts/search.html` needs. A filter is a field."""
    search = Search(request, **filters)
    return search.context(
        page_of(request, rows.filter(matching(search.words, fields), **search.chosen))
    )


class Search:
    """What was typed into `parts/search.html`, and chosen from its filters."""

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
    """Each word must be in one of the fields."""
    return Q(*(reduce(or_, (_containing(field, word) for field in fields)) for word in words))


def _containing(field: str, word: str) -> Q:
    if field.endswith("username"):
        return Q((f"{field.removesuffix('username')}folded_name__contains", fold_name(word)))
    return Q((f"{field}__icontains", word))
