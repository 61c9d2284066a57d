"""How an entry stands: which version counts, and whether it came in time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q, QuerySet, TextChoices
from django.utils import timezone

from arena.models import Bot, Contest, Entrant, Version
from arena.services.bots import deadlines


class EntryStatus(TextChoices):
    MISSING = "missing"
    CHECKING = "checking"
    BROKEN = "broken"
    ON_TIME = "on_time", "On time"
    EXTENDED = "extended"  # after the contest's deadline, within the entrant's own
    LATE = "late"
    DISQUALIFIED = "disqualified"
    DELETED = "deleted"  # after the deadline, and before it had played for a rank


@dataclass(frozen=True)
class EntryState:
    entrant: Entrant
    status: EntryStatus
    problem: str
    version: Version | None  # the one that counts, or else the latest attempt
    is_checking: bool

    @property
    def counts(self) -> bool:
        """Whether it has a working version to be graded."""
        is_ready = self.version and self.version.status == Version.Status.READY
        return bool(is_ready and self.status != EntryStatus.DELETED)

    @property
    def is_deleted(self) -> bool:
        return bool(self.version and self.version.bot.deleted)

    @property
    def is_past_deadline(self) -> bool:
        return timezone.now() > self.entrant.deadline

    @property
    def takes_uploads(self) -> bool:
        return not (self.entrant.disqualified_for or (self.is_past_deadline and self.counts))


def entrants_with_versions(contest: Contest) -> QuerySet[Entrant]:
    return deadlines.with_entries(contest.entrants.all())


def is_checking(entrant: Entrant) -> bool:
    versions = entrant.bot.versions.all() if entrant.bot else ()
    return any(version.status == Version.Status.PENDING for version in versions)


def counted_version(entrant: Entrant) -> Version | None:
    """The version that its grade rests on, even if the entry has since been deleted."""
    if entrant.bot is None:
        return None
    return _counted(entrant, entrant.bot.versions.all(), entrant.bot.active_version_id)


def state_of(entrant: Entrant) -> EntryState:
    counted = counted_version(entrant)
    latest = next(reversed(entrant.bot.versions.all()), None) if entrant.bot else None
    is_deleted = bool(entrant.bot and entrant.bot.deleted)
    status = _status(entrant, counted, latest, is_deleted=is_deleted)
    if is_deleted and not entrant.disqualified_for:
        problem = "The entry was deleted after the deadline."
    else:
        problem = entrant.disqualified_for or _problem(entrant.contest, counted, latest)
    return EntryState(entrant, status, problem, counted or latest, is_checking(entrant))


def statuses(contest: Contest) -> dict[int, EntryStatus]:
    """The status of a whole class, by entrant. `state_of` would take fifty times as long."""
    return {
        entrant.pk: _status(entrant, counted, latest, is_deleted=entrant.is_deleted)
        for entrant, counted, latest in _entrants_in_brief(
            contest, Bot.objects.filter(contest=contest)
        )
    }


def shown_versions(contest: Contest) -> list[int]:
    """The id of each entrant's counted version or, if none works, of their latest upload."""
    entrants = _entrants_in_brief(contest, Bot.objects.filter(contest=contest))
    return [version.pk for _, counted, latest in entrants if (version := counted or latest)]


def with_same_code(contest: Contest, fingerprints: set[str]) -> dict[str, list[Entrant]]:
    """By fingerprint, the entrants whose version has it."""
    bots = Bot.objects.filter(contest=contest, versions__fingerprint__in=fingerprints)
    found = defaultdict[str, list[Entrant]](list)
    for entrant, counted, latest in _entrants_in_brief(contest, bots, Q(bot__in=bots)):
        if (version := counted or latest) and version.fingerprint in fingerprints:
            found[version.fingerprint].append(entrant)
    return found


def _entrants_in_brief(
    contest: Contest, bots: QuerySet[Bot], *only: Q
) -> Iterator[tuple[Any, Version | None, Version | None]]:
    """Each entrant, with plain rows that stand in for its counted and its latest version."""
    uploads = defaultdict[int | None, list[Any]](list)
    fields = ("bot_id", "pk", "status", "created_at", "error", "fingerprint")
    for row in Version.objects.filter(bot__in=bots).values_list(*fields, named=True):
        uploads[row.bot_id].append(row)
    for entrant in contest.entrants.filter(*only).annotate(
        active=F("bot__active_version"), is_deleted=F("bot__deleted")
    ):
        versions = uploads[entrant.bot_id]
        yield entrant, _counted(entrant, versions, entrant.active), next(reversed(versions), None)


def _counted(entrant: Entrant, versions: Iterable[Version], active: int | None) -> Version | None:
    return deadlines.counted_among(versions, active or entrant.deleted_version_id, entrant.deadline)


def _status(
    entrant: Entrant, counted: Version | None, latest: Version | None, *, is_deleted: bool
) -> EntryStatus:
    if entrant.disqualified_for:
        return EntryStatus.DISQUALIFIED
    if latest is None:
        return EntryStatus.MISSING
    if is_deleted and not (counted and counted.pk == entrant.deleted_version_id):
        return EntryStatus.DELETED
    if counted is None:
        return EntryStatus.BROKEN if latest.error else EntryStatus.CHECKING
    if counted.created_at <= entrant.contest.deadline:
        return EntryStatus.ON_TIME
    return EntryStatus.EXTENDED if counted.created_at <= entrant.deadline else EntryStatus.LATE


def _problem(contest: Contest, counted: Version | None, latest: Version | None) -> str:
    if latest and latest.error:
        return f"Version {latest.number} was rejected. {latest.error}"
    if counted and (counted.cpu_seconds or 0) > contest.time_limit:  # it has since been lowered
        return (
            f"Version {counted.number} took {counted.cpu_seconds:.2f} s for a game when it was "
            f"checked, and the limit is now {contest.time_limit:g} s."
        )
    return ""
