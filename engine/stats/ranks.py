"""Places in a table of ratings."""

from collections.abc import Iterable


def shared_ranks(elos: Iterable[float]) -> list[int]:
    """The rank of each row, for rows in order of Elo. Exact ties share one: 1, 1, 3."""
    first_place: dict[float, int] = {}
    return [first_place.setdefault(round(elo, 6), place) for place, elo in enumerate(elos, start=1)]
