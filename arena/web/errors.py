"""Error pages, or JSON for the API. They never touch the database, which may be the trouble."""

import sys
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from engine.limits import size_text


def error_response(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": message}, status=status)
    context = {"title": HTTPStatus(status).phrase, "message": message}
    return HttpResponse(render_to_string("error.html", context), status=status)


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
