"""Each entrant's results: for the organiser's page, the grade sheet and the export."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet

from arena.models import (
    HOUSE,
    Contest,
    Entrant,
    Entry,
    Member,
    Rating,
    Source,
    TableTotal,
    Tournament,
    User,
    Version,
    Viewer,
)
from arena.services.common import downloads
from arena.services.contests import same_code
from arena.services.contests.entry_status import (
    EntryState,
    counted_version,
    entrants_with_versions,
    state_of,
)
from arena.services.contests.permissions import linkable, require_staff
from arena.services.contests.rosters.twin_columns import SheetColumns
from arena.services.matches import table_totals

Kind = Tournament.Kind


@dataclass(frozen=True)
class Grade(EntryState):
    rating: Rating | None
    win_shares: dict[str, float]  # by house bot
    same_code_as: list[str]  # the first few
    same_code_count: int
    awaits: str  # why a working entry's figures are not all there, once the contest has closed

    @property
    def same_code_summary(self) -> str:
        more = self.same_code_count - len(self.same_code_as)
        return "; ".join([*self.same_code_as, *([f"and {more:,} more"] if more else [])])


@dataclass(frozen=True)
class MoreColumns:
    """Columns for the end of the grade sheet."""

    header: Sequence[str]
    cells: Mapping[int, Sequence[object]]  # by entrant id


def results(user: Viewer, contest: Contest) -> QuerySet[Rating]:
    """The final's standings, then each late entry. Empty for entrants until published."""
    rounds = Tournament.objects.visible_to(user).filter(
        contest=contest,
        kind__in=[Kind.FINAL, Kind.LATE],
        pk__gte=contest.rounds.final().pk,
        status=Tournament.Status.FINISHED,
    )
    # An extension can replace a late version, which then no longer counts.
    late = entrants_with_versions(contest).filter(
        bot__in=Entry.objects.filter(
            tournament__in=rounds.filter(kind=Kind.LATE), opponent=False
        ).values("version__bot")
    )
    counted = [version for entrant in late if (version := counted_version(entrant))]
    rows = Rating.objects.filter(
        Q(board__tournament__kind=Kind.FINAL) | Q(version__in=counted), board__tournament__in=rounds
    ).listed()
    return rows.select_related("board__tournament").order_by("board__tournament_id", "rank")


def gradable(*, user: User, contest: Contest) -> QuerySet[Entrant]:
    """The contest's entrants, with all that `grades` reads fetched in advance."""
    require_staff(user, contest)
    unused = Exists(linkable(user, Member.objects.current().filter(pk=OuterRef("pk"))))
    members = Member.objects.select_related("user", "enrolment").defer("cells", "enrolment__cells")
    members = members.annotate(is_unused=unused)
    return entrants_with_versions(contest).prefetch_related(Prefetch("members", members))


def grades(entrants: Iterable[Entrant], *, user: User, contest: Contest) -> list[Grade]:
    """The grade of each of these entrants, who are all or a page of `gradable`."""
    states = [state_of(entrant) for entrant in entrants]
    versions = [state.version for state in states if state.version]
    ratings = {row.version_id: row for row in results(user, contest).filter(version__in=versions)}
    house = list(_house_versions(contest))
    shares, copies = (
        _win_shares(contest, versions, house),
        same_code.by_entrant(contest, states, house),
    )
    found = []
    for state in states:
        version = state.version.pk if state.version else 0
        rating, own_shares = ratings.get(version), shares[version]
        is_complete = rating and len(own_shares) == len(contest.benchmarks)
        found.append(
            Grade(
                **vars(state),
                rating=rating,
                win_shares=own_shares,
                same_code_as=copies[state.entrant.pk][0],
                same_code_count=copies[state.entrant.pk][1],
                awaits="" if is_complete else _why_incomplete(state),
            )
        )
    return found


def _why_incomplete(state: EntryState) -> str:
    """Why a working entry lacks figures, so that an empty cell is not taken for a zero."""
    if not (state.counts and state.entrant.contest.is_closed) or state.entrant.disqualified_for:
        return ""
    if state.is_deleted:
        return "Not complete: it can no longer be measured."
    if not state.is_past_deadline:
        return "Not complete: it is measured when its extension ends."
    return "Not complete: a round that measures it has not finished."


def grade_sheet(
    *, user: User, contest: Contest, more: MoreColumns | None = None
) -> downloads.Download:
    """The CSV file of grades: a row for each person, with the roster's own columns first."""
    graded = grades(gradable(user=user, contest=contest), user=user, contest=contest)
    by_entrant = {grade.entrant.pk: grade for grade in graded}
    more = more or MoreColumns([], {})
    columns = SheetColumns(contest)
    members = contest.members.select_related("user", "enrolment").defer("enrolment__cells")
    rows = (
        [
            *columns.row(member),
            *_row(contest, member, by_entrant[member.entrant_id]),
            *more.cells.get(member.entrant_id, []),
        ]
        for member in members.iterator(100)
        if member.entrant_id in by_entrant  # not one who joined this instant
    )
    ours = [
        *"arena_user entrant bot version status submitted_at".split(),
        *"rank ranked_in elo low high provisional games faults".split(),
        *(f"win_share_vs_{name}" for name in contest.benchmarks),
        "same_code_as",
        "note",
        *more.header,
    ]
    taken = {column.casefold() for column in columns.header}
    header = [*columns.header, *(f"arena_{n}" if n in taken else n for n in ours)]
    return downloads.sheet(f"contest-{contest.pk}-grades.csv", header, rows)


def sources(*, user: User, contest: Contest) -> downloads.Download:
    """A zip with a folder for each entry's files."""
    states = map(state_of, downloads.in_pages(gradable(user=user, contest=contest), "pk"))
    return downloads.zipped(f"contest-{contest.pk}-entries.zip", _source_files(states))


def _row(contest: Contest, member: Member, grade: Grade) -> list[object]:
    version, rating, shares = grade.version, grade.rating, grade.win_shares
    submitted = version and version.created_at.astimezone(ZoneInfo(contest.time_zone))
    figures: list[object] = [None] * 8
    if rating:
        interval = (round(figure, 1) for figure in (rating.elo, rating.low, rating.high))
        place = [rating.rank, "late round" if rating.is_late else "final"]
        figures = [*place, *interval, rating.provisional, rating.games, rating.faults]
    # Someone who is on no roster is known only by the name that their account had.
    former_name = "" if member.cells else member.name
    notes = [grade.awaits, grade.problem, "" if member.user else "The account was deleted."]
    notes.append("Has left the course." if member.has_left else "")
    return [
        member.user.username if member.user else former_name,
        grade.entrant.name,
        version and version.bot.name,
        version and version.number,
        grade.status.value,
        submitted and submitted.replace(microsecond=0),
        *figures,
        *(round(shares[name], 4) if name in shares else None for name in contest.benchmarks),
        grade.same_code_summary,
        " ".join(filter(None, notes)),
    ]


def _house_versions(contest: Contest) -> QuerySet[Version]:
    return Version.objects.filter(
        bot__owner__username=HOUSE, bot__game=contest.game
    ).select_related("bot")


def _win_shares(
    contest: Contest, versions: list[Version], house_versions: list[Version]
) -> dict[int, dict[str, float]]:
    """By version, its win share against each house bot.

    Only finished benchmarks count, or the shares would not be over the same deals.
    """
    house = {version.pk: version.bot.name for version in house_versions}
    played = contest.rounds.filter(kind=Kind.BENCHMARK, status=Tournament.Status.FINISHED)
    keys = [TableTotal.key_of(sorted((v.pk, opponent))) for v in versions for opponent in house]
    shares = defaultdict[int, dict[str, float]](dict)
    for table in table_totals.read(
        TableTotal.objects.filter(board__tournament__in=played, key__in=keys)
    ):
        pair = zip(table.versions, table.tallies, strict=True)
        (entry, tally), (opponent, _) = sorted(pair, key=lambda side: side[0] in house)
        shares[entry][house[opponent]] = tally.wins / tally.games
    return shares


def _source_files(states: Iterable[EntryState]) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content, read an entry at a time, since each can take megabytes."""
    for state in states:
        if state.version and (source := Source.objects.filter(version=state.version).first()):
            users = [member.user.username for member in state.entrant.members.all() if member.user]
            names = "_".join(map(downloads.safe_name, [state.entrant.name, *users[:1]]))
            folder = f"{state.entrant.pk}_{names}_v{state.version.number}_{state.status}"
            for name, content in source.bundle.files.items():
                yield f"{folder}/{name}", content
