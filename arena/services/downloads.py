"""Logs and source, as files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from stat import S_IFREG
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.text import slugify
from stream_zip import ZIP_AUTO, stream_zip

from arena.models import Match, Source, Tournament
from arena.services.refusals import RefusalError
from arena.sheets.export import to_csv
from engine.log.write import write_log

M = TypeVar("M", bound=Model)

_PAGE = 50
_LARGEST_FILE = 4_000_000_000  # which keeps to the older zip format, that every tool reads


@dataclass(frozen=True)
class Download:
    filename: str
    content_type: str
    chunks: Iterable[bytes]


def match_log(match: Match) -> Download:
    if match.status != Match.Status.FINISHED:
        raise RefusalError(
            f"This match is {match.status}, and only a finished one has a log.", status=409
        )
    return Download(_log_name(match), "application/jsonl", _log(match))


def tournament_logs(tournament: Tournament) -> Download:
    """Every match that has finished so far."""
    finished = Match.objects.filter(tournament=tournament, status=Match.Status.FINISHED)
    matches = in_pages(finished.with_bots().select_related("result"), "number")
    files = ((_log_name(match), _log(match)) for match in matches)
    return zipped(f"tournament-{tournament.pk}-logs.zip", files)


def source_files(source: Source) -> Download:
    bundle, version = source.bundle, source.version
    stem = f"{safe_name(version.bot.name)}-v{version.number}"
    if len(bundle.files) == 1:
        return Download(f"{stem}.py", "text/plain; charset=utf-8", [bundle.files[bundle.entry]])
    return zipped(f"{stem}.zip", bundle.files.items())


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
    """By a positive, unique key, so that a slow download holds neither memory nor a snapshot.

    Be done with each row before asking for the next.
    """
    last = 0
    while page := list(rows.filter(**{f"{key}__gt": last}).order_by(key)[:_PAGE]):
        yield from page
        last = getattr(page[-1], key)
        for row in page:  # its related rows point back at it, and would wait for a rare collection
            vars(row).clear()


def _log_name(match: Match) -> str:
    return f"match-{match.pk}.jsonl"


def _log(match: Match) -> Iterator[bytes]:
    versions = [seat.version for seat in match.table.all()]
    bots = [{"name": v.bot.name, "owner": v.bot.owner_name, "version": v.number} for v in versions]
    return write_log(match.rule_set, match.rule_options, match.seed, bots, match.result.records)
