"""Carries out the part of a roster's plan that is about a contest's entrants."""

from arena.models import Contest, Entrant, Member, Ruling, User
from arena.services.contests.entrants import hand_over_entry, new_entrant
from arena.services.contests.rosters.plans import Plan
from arena.services.contests.rosters.reading.names_and_ids import team_key
from arena.services.contests.rosters.teams import Group


def place_people(user: User, contest: Contest, plan: Plan) -> dict[int, Entrant]:
    """Makes and renames entrants, and moves members between them. It returns each line's."""
    names = {change.person.line: change.name for change in plan.changes}
    entrants = [_entrant_for(contest, group, names[group.people[0].line]) for group in plan.groups]
    Entrant.objects.bulk_create(entrant for entrant in entrants if entrant.pk is None)
    by_line: dict[int, Entrant] = {}
    for group, entrant in zip(plan.groups, entrants, strict=True):
        by_line |= dict.fromkeys((person.line for person in group.people), entrant)
        for member in group.unlisted:
            _move(member, entrant)
    for change in plan.changes:
        if isinstance(change.member, Member):
            _move(change.member, by_line[change.person.line])
    if contest.is_closed:  # the move changes their grade
        Ruling.objects.bulk_create(
            _record_of_move(user, change.name, by_line[change.person.line]) for change in plan.moved
        )
    return by_line


def _record_of_move(user: User, name: str, to: Entrant) -> Ruling:
    return Ruling(
        contest_id=to.contest_id,
        entrant=to,
        about=name,
        kind=Ruling.Kind.REGRADING,
        detail="Moved to another team, or to none, after the deadline.",
        by=user,
    )


def tidy_up(contest: Contest, plan: Plan) -> None:
    """Once everyone is in place, sees to the entrants that people have moved from."""
    for change in plan.moved:
        if change.member and change.member.user and change.old_entrant:
            hand_over_entry(change.old_entrant, leaver=change.member.user)
    contest.entrants.filter(members=None, bot=None).delete()


def _entrant_for(contest: Contest, group: Group, first_name: str) -> Entrant:
    """The group's entrant, renamed if need be, or a new one that is not yet saved."""
    entrant, name, team = group.entrant, group.team or first_name, team_key(group.team)
    if entrant is None:
        return new_entrant(contest, name, team)
    is_still_a_team = not group.team and (group.size > 1 or group.keeps_its_team)
    if not is_still_a_team and (name, team) != (entrant.name, entrant.roster_team):
        Entrant.objects.filter(pk=entrant.pk).update(name=name, roster_team=team)
    return entrant


def _move(member: Member, entrant: Entrant) -> None:
    """Puts a member with an entrant. An extension that they had comes with them."""
    if member.entrant_id == entrant.pk:
        return
    Member.objects.filter(pk=member.pk).update(entrant=entrant)
    if until := member.entrant.extended_to:
        entrant.extended_to = max(until, entrant.extended_to or until)
        entrant.save(update_fields=["extended_to"])
