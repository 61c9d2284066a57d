"""What a seat can choose."""

from engine import kit
from engine.games.skyjo_action._cards import (
    ACTION_CARDS,
    DECK,
    LINES,
    SLOTS,
    ActionCard,
    Card,
)

SEATS = range(2, 9)


class Draw(kit.Action):
    """Look at the top card of the draw pile, then keep or reject it."""


class Flip(kit.Action):
    """Turn up one of your face-down cards, before the round's turns begin."""

    slot: int


class Take(kit.Action):
    """Put the top discard into a slot, and discard what was there."""

    slot: int


class Keep(kit.Action):
    """Put the drawn or selected card into a slot, and discard what was there."""

    slot: int


class Reject(kit.Action):
    """Discard what you drew, and turn up a face-down slot."""

    slot: int


class Pick(kit.Action):
    """Take an action card from the market."""

    card: ActionCard


class PickBlind(kit.Action):
    """Take the top card of the action pile."""


class Play(kit.Action):
    """Use an action card that you hold, or after `replay`, one in the action discards."""

    card: ActionCard


class Drop(kit.Action):
    """Discard an action card unused."""

    card: ActionCard


class Choose(kit.Action):
    """Name a card of a grid, for `rearrange`, `exchange` or `meteor`."""

    owner: int
    slot: int


class Select(kit.Action):
    """Name the one of three drawn cards that you will keep."""

    card: Card


class Look(kit.Action):
    """Peek at the face-down cards of a line."""

    owner: int
    line: str


class Steal(kit.Action):
    """Take an action card that another seat holds."""

    owner: int
    card: ActionCard


class Strike(kit.Action):
    """Aim a meteor at an action card that another seat holds."""

    owner: int
    card: ActionCard


class Clear(kit.Action):
    """Discard a matching line of your grid."""

    line: str


class Pass(kit.Action):
    """Pick no action card for a star, or leave the matching lines where they are."""


_OWNERS = range(SEATS[-1])

# Most turns list two dozen of these, which is quicker than making them.
TAKES, KEEPS, REJECTS = (kit.every(kind, SLOTS) for kind in (Take, Keep, Reject))

ACTIONS: tuple[kit.Action, ...] = (
    Draw(),
    *kit.every(Flip, SLOTS),
    *TAKES,
    *KEEPS,
    *REJECTS,
    *kit.every(Pick, ACTION_CARDS),
    PickBlind(),
    *kit.every(Play, ACTION_CARDS),
    *kit.every(Drop, ACTION_CARDS),
    *kit.every(Choose, _OWNERS, SLOTS),
    *kit.every(Select, dict.fromkeys(DECK)),
    *kit.every(Look, _OWNERS, LINES),
    *kit.every(Steal, _OWNERS, ACTION_CARDS),
    *kit.every(Strike, _OWNERS, ACTION_CARDS),
    *kit.every(Clear, LINES),
    Pass(),
)
