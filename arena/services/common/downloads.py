"""Files for users to download: zips, sheets and their names."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from stat import S_IFREG
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from stream_zip import ZIP_AUTO, stream_zip

from arena.services.common.csv_export import to_csv

M = TypeVar("M", bound=Model)

_PAGE = 50
_LARGEST_FILE = 4_000_000_000  # which keeps to the older zip format, that every tool reads


@dataclass(frozen=True)
class Download:
    filename: str
    content_type: str
    chunks: Iterable[bytes]


def attachment(download: Download) -> HttpResponseBase:
    """The response that sends a download. It is streamed unless its chunks are a ready list."""
    kind = HttpResponse if isinstance(download.chunks, list) else StreamingHttpResponse
    response = kind(download.chunks, content_type=download.content_type)
    response["Content-Disposition"] = content_disposition_header(True, download.filename) or ""
    response["Cache-Control"] = "private, no-store"
    return response


def safe_name(name: str) -> str:
    """A user's text as part of a file name."""
    return slugify(name, allow_unicode=True)[:50] or "bot"


def zipped(filename: str, files: Iterable[tuple[str, bytes | Iterable[bytes]]]) -> Download:
    """A zip that is made as it is sent. Each file is given whole or in pieces."""
    now, method = timezone.now(), ZIP_AUTO(_LARGEST_FILE, level=6)
    members = (
        (name, now, S_IFREG | 0o600, method, [content] if isinstance(content, bytes) else content)
        for name, content in files
    )
    return Download(filename, "application/zip", stream_zip(members))


def sheet(filename: str, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Download:
    return Download(filename, "text/csv; charset=utf-8", [to_csv(header, rows)])


def in_pages(rows: QuerySet[M], key: str) -> Iterator[M]:
    """Yields the rows a page at a time, in the order of `key`, which is positive and unique.

    So a slow download holds neither memory nor a snapshot. Be done with each row before asking for
    the next.
    """
    last = 0
    while page := list(rows.filter(**{f"{key}__gt": last}).order_by(key)[:_PAGE]):
        yield from page
        last = getattr(page[-1], key)
        for row in page:  # its related rows point back at it, and would wait for a rare collection
            vars(row).clear()
