"""Refuses requests that are too large or malformed, before they cost anything."""

import io
import re
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import InMemoryUploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.core.signals import request_started
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware

from arena.sheets.files import MOST_BYTES as MOST_ROSTER_BYTES
from arena.web.errors import error_response
from engine.limits import MB, size_text

# A browser shows no answer until it has sent everything, so a large file is read to its end,
# and dropped, to get the refusal through. Beyond this it is not worth the wait.
_MOST_DRAINED = 200 * MB
_ROSTER_ROUTES = ("contest-manage", "contest-roster", "contest-roster-preview")
_BOUNDARY = re.compile(r';\s*boundary=("[^"\\]*"|[^;"]*)', re.IGNORECASE)


@receiver(request_started)
def _read_as_utf8(environ: dict[str, Any], **_: object) -> None:
    """Django obeys any `charset`, even `hex`, and fails on it before a middleware has a say."""
    if stated := environ.get("CONTENT_TYPE"):
        boundary = _BOUNDARY.search(stated)
        environ["CONTENT_TYPE"] = stated.partition(";")[0] + (boundary[0] if boundary else "")


class GuardMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        size = int(length[:20]) if length.isdecimal() else 0
        upload_limit = settings.ARENA_LIMITS.upload.upload_bytes
        if "chunked" in request.headers.get("Transfer-Encoding", "").lower():
            return error_response(request, 411, "Send the request with a Content-Length.")
        if request.content_type == "multipart/form-data":
            if size > upload_limit + _MOST_DRAINED:
                problem = f"The upload is too large. The limit is {size_text(upload_limit)}."
                return error_response(request, 413, problem)
        elif size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            limit = size_text(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
            return error_response(request, 413, f"The request is too large. The limit is {limit}.")
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_response(request, 400, "The address holds a null character.")
        return self.get_response(request)


class _SameRequestAgain(HttpResponsePermanentRedirect):
    status_code = 308


class SlashMiddleware(CommonMiddleware):
    """After a 301, clients turn `POST bots` into `GET bots/`, which looks like success."""

    response_redirect_class = _SameRequestAgain


class BoundedUploadHandler(FileUploadHandler):
    """Keeps a file in memory up to the limit, and past it only counts, for the refusal to quote."""

    def new_file(self, *arguments: Any, **keywords: Any) -> None:
        super().new_file(*arguments, **keywords)
        self._kept = io.BytesIO()
        route = self.request and self.request.resolver_match
        is_roster = route and route.url_name in _ROSTER_ROUTES
        others = max(settings.ARENA_LIMITS.upload.upload_bytes, 2 * MB)
        self._limit = MOST_ROSTER_BYTES if is_roster else others

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        if start <= self._limit:
            self._kept.write(raw_data)

    def file_complete(self, file_size: int) -> InMemoryUploadedFile:
        self._kept.seek(0)
        return InMemoryUploadedFile(
            self._kept, self.field_name, self.file_name, self.content_type, file_size, None
        )
