"""Start times and deadlines, which people think of in their own time zone."""

from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone

from arena.models import Tournament
from arena.services.common.refusals import RefusalError

_PERIODS = {
    Tournament.Repeat.DAILY: timedelta(days=1),
    Tournament.Repeat.WEEKLY: timedelta(weeks=1),
}
_SLACK = timedelta(hours=1)  # for a slow clock, or a form that was left open
_HORIZON = timedelta(days=3653)


@cache
def zone_names() -> list[str]:
    return sorted((available_timezones() | {"UTC"}) - {"localtime", "Factory"})


def check_zone(name: str) -> None:
    if name not in zone_names():
        problem = f"There is no time zone {name!r:.70}. Write it like Europe/Paris or UTC."
        raise RefusalError(problem, field="time_zone")


def check_deadline(deadline: datetime, *, is_new: bool) -> None:
    """Refuses a deadline in the past. An existing contest gets a minute, to be closed "now"."""
    check_upcoming(deadline, field="deadline", slack=timedelta(minutes=0 if is_new else 1))


def check_upcoming(moment: datetime, *, field: str, slack: timedelta = _SLACK) -> None:
    if moment < timezone.now() - slack:
        raise RefusalError("That time has passed. Check the date and the time zone.", field=field)
    check_not_far_off(moment, field=field)


def check_not_far_off(moment: datetime, *, field: str) -> None:
    if moment > timezone.now() + _HORIZON:
        raise RefusalError("That is more than ten years away. Check the year.", field=field)


def next_occurrence(first: datetime, repeat: str, zone: str, after: datetime) -> datetime:
    """The first recurrence after `after`, at the same local time. Missed ones are not made up.

    When the clocks change, a time that happens twice fires the first time, and one that is skipped
    fires as much later as they moved.
    """
    local, period = first.astimezone(ZoneInfo(zone)), _PERIODS[Tournament.Repeat(repeat)]
    occurrences = ((local + number * period).astimezone(UTC) for number in count(1))
    return next(moment for moment in occurrences if moment > after)
