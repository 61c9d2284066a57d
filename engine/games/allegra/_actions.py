"""What a seat can choose. A slot is one of the deciding seat's area, unless there is an `owner`."""

from engine import kit
from engine.games.allegra._cards import GRID_SIZE, SEATS, SLOTS


class Draw(kit.Action):
    """Show the top card of the draw pile to everyone."""


class Flip(kit.Action):
    """Turn up one of your slots 0 to 11, before the round's turns begin."""

    slot: int


class Take(kit.Action):
    """Put the top discard into a slot, and discard what was there."""

    slot: int


class Keep(kit.Action):
    """Put the drawn or chosen card into a slot."""

    slot: int


class Reject(kit.Action):
    """Discard the drawn card, and turn up a face-down slot."""

    slot: int


class Pass(kit.Action):
    """Do not knock; or accept no knock; or, with nothing face down, discard the drawn card."""


class Knock(kit.Action):
    """Ask for the card that another seat drew. It would take one of yours in return."""


class Accept(kit.Action):
    """Give the drawn card to a seat that knocked."""

    partner: int


class Choose(kit.Action):
    """Name the card that you take from your partner, by its slot in the partner's area."""

    owner: int
    slot: int


# Most decisions list over a dozen of these, which is quicker than making them.
TAKES, KEEPS, REJECTS = (kit.every(kind, SLOTS) for kind in (Take, Keep, Reject))

ACTIONS: tuple[kit.Action, ...] = (
    Draw(),
    *kit.every(Flip, range(GRID_SIZE)),
    *TAKES,
    *KEEPS,
    *REJECTS,
    Pass(),
    Knock(),
    *kit.every(Accept, range(SEATS[-1])),
    *kit.every(Choose, range(SEATS[-1]), SLOTS),
)
