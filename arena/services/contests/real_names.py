"""Who is behind an entry: real names for the staff, and pseudonyms for team-mates."""

from collections import defaultdict
from collections.abc import Iterable

from arena.models import Contest, Entrant, Member, Viewer
from arena.models.accounts import shown_name


def of_entries(viewer: Viewer, contest: Contest | None, bots: Iterable[int]) -> dict[int, str]:
    """The names of each entry's people, by its bot's id. It is empty unless the viewer is staff."""
    if contest is None or not contest.is_staffed_by(viewer):
        return {}
    names = defaultdict[int, list[str]](list)
    members = contest.members.filter(entrant__bot__in=list(bots))
    for bot, name in members.values_list("entrant__bot", "name"):
        names[bot].append(name)
    return {bot: ", ".join(each) for bot, each in names.items()}


def for_team_mate(viewer: Viewer, member: Member) -> str:
    """A member as their team sees them. Team-mates are classmates, and so get the pseudonym."""
    is_own = member.user_id is not None and member.user_id == viewer.pk
    return member.name if is_own else shown_name(member.user, as_entrant=True)


def team_of(viewer: Viewer, entrant: Entrant) -> list[str]:
    return [for_team_mate(viewer, member) for member in entrant.members.select_related("user")]


def of_own_team(viewer: Viewer, entrant: Entrant) -> str:
    """What the viewer's entrant is called. A team that no roster named has a member's name."""
    own = (member.name for member in entrant.members.all() if member.user_id == viewer.pk)
    return entrant.name if entrant.roster_team else next(own, "")
