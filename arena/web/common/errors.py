"""Error pages, or JSON for the API. They work without the database, which may be the trouble."""

import sys
from contextlib import suppress
from functools import partial
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.shortcuts import render

from engine.limits import size_text


def error_response(
    request: HttpRequest, status: int, message: str, title: str = ""
) -> HttpResponse:
    """An error as JSON or a page. A page keeps the menu, and gives back any typed code."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    context: dict[str, object] = {
        "title": title or HTTPStatus(status).phrase,
        "message": message,
        "messages": (),  # left for the next real page, since this may be a missing icon's
        "unsent_code": _typed_code(request),
    }
    page = partial(render, template_name="common/error.html", context=context, status=status)
    if status != HTTPStatus.SERVICE_UNAVAILABLE:
        with suppress(DatabaseError):
            if hasattr(request, "user"):
                return page(request)
            # Refused before these had their turn.
            return SessionMiddleware(CsrfViewMiddleware(AuthenticationMiddleware(page)))(request)  # type: ignore[return-value]
    context |= {"user": None, "has_session": settings.SESSION_COOKIE_NAME in request.COOKIES}
    return page(request)


def _typed_code(request: HttpRequest) -> str | None:
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return None  # another site's text must not pass for the person's own
    # Not `request.POST`, which would read a body that was refused unread.
    return getattr(request, "_post", {}).get("source")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return error_response(request, 400, "Open this site at the address in ARENA_PUBLIC_URL.")
    if isinstance(exception, RequestDataTooBig):
        limit = size_text(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        problem = f"The form's text is over the limit of {limit}. Send a bot as a file."
        return error_response(request, 413, problem)
    return error_response(
        request, 400, "The request is malformed, or has too many fields or files."
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 403, str(exception) or "You may not do that.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Go back, reload the page and send it again, with cookies allowed."
    return error_response(request, 403, f"This form has expired or came from elsewhere. {advice}")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, "There is nothing here, or you must sign in to see it.")


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if not isinstance(error, OperationalError | InterfaceError):
        return error_response(request, 500, "The arena failed. Its log has the details.")
    is_full = any(sign in str(error) for sign in ("is full", "No space left"))
    cause = "The server's disk is full" if is_full else "The database is not answering"
    response = error_response(request, 503, f"{cause}. Nothing stored is harmed. Try again later.")
    response["Retry-After"] = "10"
    return response
