"""Sign-in links for the accounts that a roster made, which an organiser has until first use."""

from django.db import transaction
from django.utils import timezone

from arena.models import Contest, Member, User
from arena.services.accounts import links
from arena.services.common import downloads
from arena.services.common.refusals import RefusalError, locked
from arena.services.contests.permissions import linkable, require_manager
from arena.services.contests.rosters.planning_changes import LINK_COLUMNS


def links_sheet(*, user: User, contest: Contest, site: str) -> downloads.Download:
    """The roster, with each link that is unused. Downloading it changes no link."""
    require_manager(user, contest)
    unused = set(linkable(user, contest.members.all()).values_list("pk", flat=True))

    def row(member: Member) -> list[str]:
        account = member.user
        path = links.unused_path(account) if account and member.pk in unused else None
        own = [member.cells.get(column, "") for column in contest.roster_columns]
        return [*own, account.username if account else "", site + path if path else ""]

    members = contest.members.select_related("user__link").iterator(100)
    rows = (row(member) for member in members if member.roster_key or member.cells)
    header = [*contest.roster_columns, *LINK_COLUMNS]
    return downloads.sheet(f"contest-{contest.pk}-links.csv", header, rows)


def reissue_link(*, user: User, member: Member) -> str:
    """Replaces the member's sign-in link, and returns the new one's path."""
    require_manager(user, member.contest)
    if linkable(user, Member.objects.filter(pk=member.pk)) and (path := _issue(member)):
        return path
    raise RefusalError(
        "You can make a sign-in link only for an account that your roster made, that has never "
        "been used and that has no wider rights. Its owner can ask for a link by mail, or from "
        "an administrator."
    )


def renew_expired_links(contest: Contest) -> None:
    unused = contest.members.awaiting_first_use().defer("cells")
    for member in unused.filter(user__link__expires_at__lte=timezone.now()):
        _issue(member)


@transaction.atomic
def _issue(member: Member) -> str | None:
    # Locked first, or its owner could be using the old link at this moment.
    account = member.user and locked(member.user)
    if account and Member.objects.awaiting_first_use().filter(pk=member.pk).exists():
        return links.issue(links.Purpose.PASSWORD, account)
    return None
