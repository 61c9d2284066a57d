"""Shows staff the pairs of similar entries, and a pair side by side."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, QuerySet
from django.db.models.functions import Greatest

from arena.models import Comparison, Contest, SimilarPair, Source, User, Version
from arena.services.common.refusals import require
from arena.services.contests.permissions import require_staff

MOST_LINES_SHOWN = 5000  # of one entry


@dataclass(frozen=True)
class Side:
    """One of a pair, as far as the viewer may know it."""

    name: str
    contest: Contest | None  # None for a house bot, and where `version` is
    share: float
    version: Version | None  # None in a contest whose entries the viewer may not see


@dataclass(frozen=True)
class Pair:
    id: int
    entry: Side
    other: Side


@dataclass(frozen=True)
class SourceLine:
    number: int
    text: str
    is_shared: bool


def comparison_of(*, user: User, contest: Contest) -> Comparison | None:
    require_staff(user, contest)
    return Comparison.objects.filter(contest=contest).first()


def partly_read(comparison: Comparison | None) -> list[str]:
    """The entrants whose code was too large or too odd to be compared whole."""
    if comparison is None:
        return []
    entrants = comparison.contest.entrants.filter(bot__versions__in=comparison.partly_read)
    return list(entrants.values_list("name", flat=True))


def listed(*, user: User, contest: Contest) -> QuerySet[SimilarPair]:
    """The contest's pairs, each once and the most alike first, for `as_seen_by`."""
    require_staff(user, contest)
    mirrored = contest.similar_pairs.filter(version=OuterRef("other"), other=OuterRef("version"))
    sides = [f"{side}__bot__{of}" for side in ("version", "other") for of in ("entrant", "contest")]
    return (
        contest.similar_pairs.exclude(Exists(mirrored), version__gt=F("other"))
        .select_related(*sides)
        .defer("lines", "other_lines")
        .order_by(Greatest("share", "other_share").desc(), "pk")
    )


def as_seen_by(user: User, pairs: Iterable[SimilarPair]) -> list[Pair]:
    staffed = set(Contest.objects.staffed_by(user).values_list("pk", flat=True))

    def side(version: Version, share: float) -> Side:
        contest = version.bot.contest
        if contest is None:
            return Side(f"house:{version.bot.name}", None, share, version)
        if contest.pk not in staffed:
            return Side("An entry of another contest", None, share, None)
        entrant = getattr(version.bot, "entrant", None)
        return Side(entrant.name if entrant else version.bot.name, contest, share, version)

    return [Pair(p.pk, side(p.version, p.share), side(p.other, p.other_share)) for p in pairs]


def side_by_side(user: User, pair: SimilarPair) -> tuple[Pair, list[dict[str, list[SourceLine]]]]:
    """One of `listed`, with each side's files that share code. A deleted entry has none."""
    [seen] = as_seen_by(user, [pair])
    require(
        seen.other.version is not None,
        "The other entry is from a contest that you do not run. Ask one of its teachers.",
    )
    sides = (pair.version, pair.lines), (pair.other, pair.other_lines)
    return seen, [dict(_marked_files(version, lines)) for version, lines in sides]


def _marked_files(
    version: Version, shared: dict[str, list[int]]
) -> Iterator[tuple[str, list[SourceLine]]]:
    source, room = Source.objects.filter(version=version).first(), MOST_LINES_SHOWN
    for path, content in source.bundle.files.items() if source else ():
        if marked := set(shared.get(path, ())):
            texts = content.decode(errors="replace").rstrip().split("\n")[:room]
            room -= len(texts)
            yield path, [SourceLine(n, text, n in marked) for n, text in enumerate(texts, 1)]
