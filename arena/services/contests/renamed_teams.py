"""Keeps an administrator's names for teams in force, whatever a roster calls them."""

from collections.abc import Iterable
from functools import cache

from django.db.models import Q, QuerySet

from arena.models import Contest, Course, Enrolment, Entrant, Member, Renaming, Ruling
from arena.services.accounts.removed_names import key_of


def contests_of(of: Contest | Course) -> QuerySet[Contest]:
    """The contests in which a team's name holds: all of a course's, or the one on its own."""
    if isinstance(of, Course):
        return of.contests.all()
    return Contest.objects.filter(Q(course=of.course_id) if of.course_id else Q(pk=of.pk))


def apply(of: Contest | Course) -> None:
    """Replaces each removed name wherever it is stored. Call it after anything that names teams."""
    contests = contests_of(of)
    entrants = Entrant.objects.filter(contest__in=contests)
    renamings = Renaming.objects.filter(kind=Renaming.Kind.TEAM, target__in=entrants.values("pk"))
    steps = list(renamings.order_by("pk").values_list("old_key", "new"))
    if not steps:
        return

    @cache
    def allowed(name: str) -> str:
        for old_key, new in steps:
            name = new if key_of(name) == old_key else name
        return name

    for team in entrants.exclude(roster_team=""):
        if (name := allowed(team.name)) != team.name:
            entrants.filter(pk=team.pk).update(name=name)
    rulings = Ruling.objects.filter(contest__in=contests)
    for about in set(rulings.values_list("about", flat=True)):
        if allowed(about) != about:
            rulings.filter(about=about).update(about=allowed(about))
    rows: Iterable[Member | Enrolment] = [
        *Member.objects.filter(contest__in=contests),
        *Enrolment.objects.filter(course__in=contests.values("course")),
    ]
    for row in rows:
        # A team can be named after one of its people, whose own name stays.
        cells = {at: cell if cell == row.name else allowed(cell) for at, cell in row.cells.items()}
        if cells != row.cells:
            row.cells = cells
            row.save(update_fields=["cells"])
