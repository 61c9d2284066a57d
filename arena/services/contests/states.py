"""How an entry stands: which version counts, and whether it came in time."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import F, TextChoices
from django.utils import timezone

from arena.models import Contest, Entrant, Version
from arena.services import deadlines
from arena.services.contests.assessments import is_checking


class EntryStatus(TextChoices):
    MISSING = "missing"
    CHECKING = "checking"
    BROKEN = "broken"
    ON_TIME = "on_time", "On time"
    EXTENDED = "extended"  # after the contest's deadline, within the entrant's own
    LATE = "late"
    DISQUALIFIED = "disqualified"
    DELETED = "deleted"  # after the deadline, so its results stay


@dataclass(frozen=True)
class EntryState:
    entrant: Entrant
    status: EntryStatus
    problem: str
    version: Version | None  # the one that counts, or else the latest attempt
    is_checking: bool

    @property
    def counts(self) -> bool:
        is_ready = self.version and self.version.status == Version.Status.READY
        return bool(is_ready and self.status != EntryStatus.DELETED)

    @property
    def is_past_deadline(self) -> bool:
        return timezone.now() > self.entrant.deadline

    @property
    def takes_uploads(self) -> bool:
        return not (self.entrant.disqualified_for or (self.is_past_deadline and self.counts))


def state_of(entrant: Entrant) -> EntryState:
    counted = deadlines.counted_version(entrant)
    latest = next(reversed(entrant.bot.versions.all()), None) if entrant.bot else None
    status = _status(entrant, counted, latest, is_deleted=bool(entrant.bot and entrant.bot.deleted))
    if status == EntryStatus.DELETED:
        problem = "The entry was deleted after the deadline."
    else:
        problem = entrant.disqualified_for or _problem(entrant.contest, counted, latest)
    return EntryState(entrant, status, problem, counted or latest, is_checking(entrant))


def statuses(contest: Contest) -> dict[int, EntryStatus]:
    """Of a whole class, by entrant. `state_of` would take fifty times as long."""
    uploads = defaultdict[int | None, list[Any]](list)  # plain rows, which stand in for versions
    rows = Version.objects.filter(bot__contest=contest)
    for row in rows.values_list("bot_id", "pk", "status", "created_at", "error", named=True):
        uploads[row.bot_id].append(row)
    found = {}
    for entrant in contest.entrants.annotate(
        active=F("bot__active_version"), is_deleted=F("bot__deleted")
    ):
        versions = uploads[entrant.bot_id]
        counted = deadlines.counted_among(versions, entrant.active, entrant.deadline)
        latest = versions[-1] if versions else None
        found[entrant.pk] = _status(entrant, counted, latest, is_deleted=entrant.is_deleted)
    return found


def _status(
    entrant: Entrant, counted: Version | None, latest: Version | None, *, is_deleted: bool
) -> EntryStatus:
    if entrant.disqualified_for:
        return EntryStatus.DISQUALIFIED
    if latest is None:
        return EntryStatus.MISSING
    if is_deleted:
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
