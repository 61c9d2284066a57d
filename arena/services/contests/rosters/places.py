"""What a course and a contest have in common, as the two places that can have a roster."""

from typing import Any

from arena.models import Contest, Course, Enrolment, Member
from arena.models.courses import RosterRowQuerySet
from arena.services.common.refusals import locked
from arena.services.contests.rosters.reading.header_words import Role, role_of

Place = Course | Contest
Listed = Enrolment | Member  # one of a place's people


def people_of(place: Place) -> RosterRowQuerySet[Any]:
    return place.enrolments.all() if isinstance(place, Course) else place.members.all()


def course_of(place: Place) -> Course | None:
    return place if isinstance(place, Course) else place.course


def takes_only_teams(place: Place) -> bool:
    """Whether it is a course's contest, whose people come from the course."""
    return isinstance(place, Contest) and place.course_id is not None


def roles_in(place: Place) -> dict[str, Role]:
    """The role of each column that has been imported."""
    chosen = {name: Role(role) for name, role in place.roster_roles.items()}
    return {name: role_of(name) for name in place.roster_columns} | chosen


def lock(place: Place) -> Place:
    """Locks the place, and its entrants, so that none gains an entry unknown to a plan."""
    if isinstance(place, Course):
        return locked(place)
    if place.course:
        locked(place.course)
    contest = locked(place)
    list(contest.entrants.select_for_update(no_key=True).values_list("pk"))
    return contest
