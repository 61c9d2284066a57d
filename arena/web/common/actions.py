"""What the pages share: calling a service, and showing its refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from arena.models import Contest, Course, User
from arena.services.common.archives import require_not_archived
from arena.services.games import availability
from engine.errors import InputError
from engine.game import Game
from engine.games import find_game

ATTEMPT_FAILED = "arena.refused"  # in `request.META`, since the redirect does not tell


def person(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied("Sign in first.")
    return request.user


def game_or_404(name: str) -> Game:
    """The game. For one that the arena has had, the page will say that it is away."""
    if not availability.is_known(name):
        raise Http404
    return find_game(name)


def refuse_change_if_archived(request: HttpRequest, of: Contest | Course) -> None:
    if request.method not in ("GET", "HEAD"):
        require_not_archived(of)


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
    """Runs a button's action, and has the next page show `done` or the refusal."""
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))
        request.META[ATTEMPT_FAILED] = True
    else:
        messages.success(request, done)


def show_secret(request: HttpRequest, advice: str, secret: str) -> None:
    """Puts a new token or link on the next page, once. Reloading that page makes no other."""
    messages.success(request, advice)
    messages.success(request, secret, extra_tags="secret")


def form_page(
    request: HttpRequest,
    form: BaseForm,
    title: str,
    button: str,
    template: str = "common/form.html",
    **context: object,
) -> HttpResponse:
    return render(request, template, {"form": form, "title": title, "button": button, **context})
