"""What the pages and the API both need in order to answer."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from arena.services.common.downloads import Download


def attachment(download: Download) -> HttpResponseBase:
    kind = HttpResponse if isinstance(download.chunks, list) else StreamingHttpResponse
    response = kind(download.chunks, content_type=download.content_type)
    response["Content-Disposition"] = content_disposition_header(True, download.filename) or ""
    response["Cache-Control"] = "private, no-store"
    return response


def site_address(request: HttpRequest) -> str:
    """With no slash at the end."""
    return str(settings.ARENA_PUBLIC_URL or request.build_absolute_uri("/").rstrip("/"))
