"""Compares a contest's entries with each other, with house bots and with earlier contests."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from threading import Event

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone
from markdown_it import MarkdownIt

from arena.models import (
    HOUSE,
    Comparison,
    Contest,
    Course,
    Member,
    SimilarPair,
    Source,
    Staff,
    User,
    Version,
)
from arena.models.jobs import TRIES
from arena.services.contests import entry_status
from arena.services.contests.permissions import require_staff
from arena.services.jobs import leases
from arena.services.jobs.fair_shares import Line
from arena.services.jobs.job_queue import JobKind
from bots import starter
from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.games import GAMES
from engine.sandbox import InterruptedPlayError
from engine.sandbox.template_pool import Sandbox

_SHORTEST_SOURCE = 100  # bytes. Less cannot hold enough passages to be a copy


def compare_now(*, user: User, contest: Contest) -> None:
    require_staff(user, contest)
    _ask(contest, _entered(contest))


def compare_if_changed(contest: Contest) -> None:
    """Asks for a comparison of a closed contest, unless these very versions have had one."""
    versions = _entered(contest) if contest.is_closed else []
    if versions and not Comparison.objects.filter(contest=contest, versions=versions).exists():
        _ask(contest, versions)


def compare(comparison: Comparison, sandbox: Sandbox) -> None:
    """Does a claimed comparison, and replaces the contest's pairs with what it finds."""
    from engine import similarity  # here, as SciPy is slow to import

    contest, own, stop = comparison.contest, comparison.versions, sandbox.interruption
    related = list(_related_contests(contest))
    others = [version for each in related for version in _entered(each)]
    if not any(_bundles(own, [], stop)):
        _store(comparison, [], others=len(others), partly_read=[])
        return
    house = Version.objects.filter(active_for__owner__username=HOUSE, bot__game=contest.game)
    handed_out, ids = list(_handed_out([contest, *related])), list[int]()
    entries = _bundles([*own, *others, *house.values_list("pk", flat=True)], ids, stop)
    read = list(similarity.read_passages(chain(handed_out, entries)))
    bots, subjects = read[len(handed_out) :], len(set(own) & set(ids))
    authors = _authors([contest, *related])
    found = similarity.find_alike(
        bots,
        subjects=subjects,
        handed_out=read[: len(handed_out)],
        authors=[authors[pk] for pk in ids],
    )
    pairs = [
        SimilarPair(
            contest=contest,
            version_id=ids[pair.one],
            other_id=ids[pair.other],
            share=pair.shares[0],
            other_share=pair.shares[1],
            lines=pair.lines[0],
            other_lines=pair.lines[1],
        )
        for pair in found
    ]
    partly_read = [ids[index] for index in range(subjects) if not bots[index].is_whole]
    _store(comparison, pairs, others=len(others), partly_read=partly_read)


def _ask(contest: Contest, versions: list[int]) -> None:
    afresh = {"is_wanted": True, "versions": versions, "tries_left": TRIES, "claimed_at": None}
    Comparison.objects.update_or_create(
        contest=contest,
        # The new attempt number takes the job from a worker that has the old versions.
        defaults=afresh | {"attempt": F("attempt") + 1, "available_at": Now()},
        create_defaults=afresh,
    )


def _entered(contest: Contest) -> list[int]:
    return sorted(entry_status.shown_versions(contest))


def _related_contests(contest: Contest) -> QuerySet[Contest]:
    """Those of its course and its earlier terms, and its teachers' of the same game."""
    terms, course = [], contest.course
    while course:
        terms.append(course.pk)
        course = course.copied_from
    teaching = Staff.objects.filter(role=Staff.Role.TEACHER)
    teachers = User.objects.filter(
        Q(pk__in=teaching.filter(course=contest.course_id).values("user"))
        if contest.course_id
        else Q(pk=contest.organiser_id)
    )
    taught = Course.objects.filter(pk__in=teaching.filter(user__in=teachers).values("course"))
    theirs = Q(course__in=taught) | Q(course=None, organiser__in=teachers)
    related = Q(course__in=terms) | Q(pk=contest.copied_from_id) | theirs & Q(game=contest.game)
    return Contest.objects.filter(related).exclude(pk=contest.pk)


def _bundles(versions: list[int], read: list[int], interruption: Event) -> Iterator[Bundle]:
    """The files of those versions that are worth reading, in order. Adds their ids to `read`."""
    for version in versions:
        if interruption.is_set():
            raise InterruptedPlayError
        source = Source.objects.filter(version=version).first()
        if source and sum(map(len, (bundle := source.bundle).sources)) >= _SHORTEST_SOURCE:
            read.append(version)
            yield bundle


def _handed_out(contests: list[Contest]) -> Iterator[Bundle]:
    """The games' starters, and the blocks of code in the contests' and courses' descriptions."""
    code = [starter(game) for game in {contest.game for contest in contests} if game in GAMES]
    texts = {contest.description for contest in contests}
    for text in texts | {contest.course.description for contest in contests if contest.course}:
        blocks = MarkdownIt().parse(text)
        code += [block.content for block in blocks if block.type in ("fence", "code_block")]
    return (Bundle(DEFAULT_ENTRY, {DEFAULT_ENTRY: text.encode()}) for text in code)


def _authors(contests: list[Contest]) -> dict[int, set[int]]:
    """By version, the accounts of its entrant."""
    authors = defaultdict[int, set[int]](set)
    members = Member.objects.filter(contest__in=contests).exclude(user=None)
    for version, user in members.values_list("entrant__bot__versions", "user"):
        authors[version].add(user)
    return authors


@transaction.atomic
def _store(comparison: Comparison, pairs: list[SimilarPair], **findings: object) -> None:
    row = leases.held(Comparison.objects.open(), comparison)
    if row.update(is_wanted=False, claimed_at=None, finished_at=timezone.now(), **findings):
        # A pair with a deleted entry stays, or deleting one would hide that it was copied.
        old = comparison.contest.similar_pairs
        old.filter(version__bot__deleted=False, other__bot__deleted=False).delete()
        SimilarPair.objects.bulk_create(pairs, ignore_conflicts=True, batch_size=200)


def _line(organiser: int | None) -> Line:
    return Line.of_user(f"comparisons of {organiser}", organiser, is_organiser=True)


JOBS = JobKind(
    open=Comparison.objects.open,
    fields=["contest__organiser"],
    line=_line,
    order=["pk"],
    do=compare,
)
