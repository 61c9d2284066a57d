"""Names, for each entry, the others that have the same code or much of it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from arena.models import Contest, Version
from arena.services.contests.entry_status import EntryState, with_same_code
from bots import starter
from engine.bundle import DEFAULT_ENTRY, Bundle
from engine.fingerprint import fingerprint

MOST_NAMED = 10  # a whole class may hand in one bot


def by_entrant(
    contest: Contest, states: list[EntryState], house_versions: list[Version]
) -> dict[int, tuple[list[str], int]]:
    """By entrant, the first few others, and how many there are in all.

    Exact copies are known at once, by their fingerprints. Near ones come from the last comparison.
    """
    marks = {s.entrant.pk: s.version.fingerprint if s.version else "" for s in states}
    unchanged = _fingerprint_of(starter(contest.game))
    holders = with_same_code(contest, set(marks.values()) - {"", unchanged})
    house = defaultdict[str, dict[str, None]](dict)
    for version in house_versions:
        house[version.fingerprint][f"house:{version.bot.name}"] = None
    house[""], house[unchanged] = {}, house[unchanged] or {"the starter": None}
    near = defaultdict[int, list[str]](list)
    for entrant, name in _near_copies(contest, states):
        near[entrant].append(name)
    copies = {}
    for entrant, mark in marks.items():
        alike = holders.get(mark, [])
        first = [other.name for other in alike[: MOST_NAMED + 1] if other.pk != entrant]
        count = len(house[mark]) + max(len(alike) - 1, 0) + len(near[entrant])
        copies[entrant] = [*house[mark], *first, *near[entrant]][:MOST_NAMED], count
    return copies


def _near_copies(contest: Contest, states: list[EntryState]) -> Iterator[tuple[int, str]]:
    """Each entrant with the name of a bot that is like theirs, unless fingerprints give it too."""
    shown = {state.version.pk: state for state in states if state.version}
    pairs = contest.similar_pairs.filter(version__in=shown).order_by("-share", "pk")
    bot = [f"other__bot__{field}" for field in ("contest", "name", "entrant__name")]
    fields = ["version", "version__fingerprint", "other__fingerprint", *bot]
    for version, mark, other_mark, other_contest, bot_name, entrant in pairs.values_list(*fields):
        if other_contest not in (None, contest.pk):  # whose names these staff may not know
            yield shown[version].entrant.pk, "an entry of another contest"
        elif not mark or mark != other_mark:
            name = (entrant or bot_name) if other_contest else f"house:{bot_name}"
            yield shown[version].entrant.pk, name


@lru_cache
def _fingerprint_of(source: str) -> str:
    return fingerprint(Bundle(DEFAULT_ENTRY, {DEFAULT_ENTRY: source.encode()}), is_trusted=True)
