"""Sign-in links for the accounts that a roster made, which an organiser has until first use."""

from django.db import transaction
from django.utils import timezone

from arena.models import Course, User
from arena.services.accounts import links
from arena.services.common import downloads
from arena.services.common.refusals import RefusalError, locked
from arena.services.contests.permissions import linkable, require_manager
from arena.services.contests.rosters.places import Listed, Place, people_of
from arena.services.contests.rosters.reading.people import LINK_COLUMNS
from arena.services.contests.rosters.twin_columns import SheetColumns


def links_sheet(*, user: User, place: Place, site: str) -> downloads.Download:
    """The roster, with each link that is unused. Downloading it changes no link."""
    require_manager(user, place)
    people, columns = people_of(place).current(), SheetColumns(place)
    unused = set(linkable(user, people).values_list("pk", flat=True))

    def row(person: Listed) -> list[str]:
        account = person.user
        path = links.unused_path(account) if account and person.pk in unused else None
        name = account.username if account else ""
        return [*columns.row(person), name, site + path if path else ""]

    listed = people.select_related("user__link").iterator(100)
    rows = (row(person) for person in listed if person.roster_key or person.cells)
    kind = "course" if isinstance(place, Course) else "contest"
    return downloads.sheet(f"{kind}-{place.pk}-links.csv", [*columns.header, *LINK_COLUMNS], rows)


def reissue_link(*, user: User, place: Place, person: Listed) -> str:
    """Replaces the sign-in link of one of the place's people, and returns the new one's path."""
    require_manager(user, place)
    if path := _issue(user, place, person):
        return path
    raise RefusalError(
        "You can make a sign-in link only for an account that your roster made, that has never "
        "been used, that has no wider rights, and that is in no course or contest of someone "
        "else's. Its owner can ask for a link by mail, or from an administrator."
    )


def renew_expired_links(user: User, place: Place) -> None:
    unused = linkable(user, people_of(place).current()).defer("cells")
    for person in unused.filter(user__link__expires_at__lte=timezone.now()):
        _issue(user, place, person)


@transaction.atomic
def replace_unused_links(course: Course) -> None:
    """Makes the links that a former teacher may have kept worthless."""
    holders = course.enrolments.awaiting_first_use().filter(user__link__isnull=False)
    for account in User.objects.filter(pk__in=holders.values("user")).order_by("pk"):
        if holders.filter(user=locked(account)).exists():
            links.issue(links.Purpose.PASSWORD, account)


@transaction.atomic
def _issue(user: User, place: Place, person: Listed) -> str | None:
    # Locked first, or its owner could be using the old link at this moment.
    account = person.user and locked(person.user)
    if account and linkable(user, people_of(place).filter(pk=person.pk, user=account)).exists():
        return links.issue(links.Purpose.PASSWORD, account)
    return None
