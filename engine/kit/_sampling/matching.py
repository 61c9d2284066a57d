"""Deals cards at random to positions, some of which cannot have some cards."""

from collections.abc import Sequence
from random import Random

from engine.kit._places import Card

_SWAPS_PER_CARD = 8


def match(cards: Sequence[Card], bans: Sequence[frozenset[Card]], rng: Random) -> list[int] | None:
    """For each position the index of its card, or None if there is no such deal.

    `bans` has what each position cannot hold, and may be empty if nothing is banned.
    """
    count, random = len(cards), rng.random
    picks = sorted(range(count), key=lambda _: random())
    if not any(bans):
        return picks
    holder = {pick: at for at, pick in enumerate(picks) if cards[pick] not in bans[at]}
    if len(holder) == count:
        return picks

    def find_card(at: int, tried: set[int]) -> bool:
        """Gives the position a free card, or one whose holder can find another."""
        allowed = [p for p in picks if p not in tried and cards[p] not in bans[at]]
        tried.update(allowed)
        for pick in sorted(allowed, key=holder.__contains__):
            if pick not in holder or find_card(holder[pick], tried):
                holder[pick] = at
                return True
        return False

    for at in sorted(set(range(count)) - set(holder.values())):
        if not find_card(at, set()):
            return None
    for pick, at in holder.items():
        picks[at] = pick
    # The repairs favour some deals. Random swaps that keep to the bans even that out.
    for _ in range(_SWAPS_PER_CARD * count):
        one, other = int(random() * count), int(random() * count)
        if cards[picks[other]] not in bans[one] and cards[picks[one]] not in bans[other]:
            picks[one], picks[other] = picks[other], picks[one]
    return picks
