"""Refuses requests that are too large or malformed, before they cost anything."""

import io
import logging
import re
from typing import Any

from django.core.files.uploadedfile import InMemoryUploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.core.signals import request_started
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware
from django.utils.deprecation import MiddlewareMixin

from arena.services.common.refusals import RefusalError
from arena.web.common import request_bodies
from arena.web.common.errors import error_response
from engine.errors import GameError
from engine.games import GameUnavailableError

logger = logging.getLogger(__name__)

REFUSAL = "arena.refusal"  # in a request's environ: why its body was not taken in

_BOUNDARY = re.compile(r';\s*boundary=("[^"\\]*"|[^;"]*)', re.IGNORECASE)


@receiver(request_started)
def _read_as_utf8(environ: dict[str, Any], **_: object) -> None:
    """Drops a request's `charset`. Django obeys any, even `hex`, and fails before a middleware."""
    if stated := environ.get("CONTENT_TYPE"):
        boundary = _BOUNDARY.search(stated)
        environ["CONTENT_TYPE"] = stated.partition(";")[0] + (boundary[0] if boundary else "")


class GuardMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            request_bodies.announced_size(request.META)
            if REFUSAL in request.META:
                raise request.META[REFUSAL]
        except RefusalError as refusal:
            return error_response(request, refusal.status, str(refusal))
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_response(request, 400, "The address holds a null character.")
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Has a page say that its game is away or has failed, in place of failing itself."""
        if isinstance(error, GameError):
            logger.error("%s", error, exc_info=error)
        if isinstance(error, GameUnavailableError | GameError):
            is_a_notice = isinstance(error, GameUnavailableError) and request.method != "POST"
            return error_response(request, 200 if is_a_notice else 409, str(error), "Not available")
        return None


class _SameRequestAgain(HttpResponsePermanentRedirect):
    status_code = 308


class SlashMiddleware(CommonMiddleware):
    """Adds a missing slash and keeps the method. A 301 would turn `POST bots` into a `GET`."""

    response_redirect_class = _SameRequestAgain


class BoundedUploadHandler(FileUploadHandler):
    """Keeps a file in memory up to the limit, and past it only counts, for the refusal to quote."""

    def new_file(self, *arguments: Any, **keywords: Any) -> None:
        super().new_file(*arguments, **keywords)
        self._kept = io.BytesIO()
        self._limit = request_bodies.largest_file(self.request.path_info if self.request else "")

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        if start <= self._limit:
            self._kept.write(raw_data)

    def file_complete(self, file_size: int) -> InMemoryUploadedFile:
        self._kept.seek(0)
        return InMemoryUploadedFile(
            self._kept, self.field_name, self.file_name, self.content_type, file_size, None
        )
