"""What can happen in a game of the kit.

A place is named as in the rules: `deck`, or `hands[2]`. `shown_to` lists the seats that see an
event's `cards`, and is None if all do. Every other seat reads None for each card.
"""

from typing import Self, TypeAlias

from engine.game import Action, Event

Scalar: TypeAlias = int | float | str | bool | None
Argument: TypeAlias = Scalar | tuple[Scalar, ...]
Value: TypeAlias = Scalar | tuple[Argument, ...]
Step: TypeAlias = tuple[Argument, ...]  # a method's name, and then its arguments
Faces: TypeAlias = tuple[int | str | None, ...]
Audience: TypeAlias = tuple[int, ...] | None


class RoundStarted(Event, frozen=True):
    """Every card is back where it began. `variables` has each one's name and value."""

    round: int
    variables: tuple[tuple[str, Value], ...]


class Shuffled(Event, frozen=True):
    place: str


class Moved(Event, frozen=True):
    """Cards moved one by one, each from its slot to its new one. A hand has no slots."""

    cards: Faces
    source: str
    source_slots: tuple[int, ...]
    target: str
    target_slots: tuple[int, ...]
    face_up: bool
    shown_to: Audience
    quiet: bool  # it gets no sentence

    def seen_by(self, seat: int) -> Self:
        if self.shown_to is None or seat in self.shown_to:
            return self
        return type(self)(
            (None,) * len(self.cards),
            self.source,
            self.source_slots,
            self.target,
            self.target_slots,
            self.face_up,
            self.shown_to,
            self.quiet,
        )


class Swapped(Event, frozen=True):
    """Two cards of grids changed places, and each kept its facing."""

    place: str
    slot: int
    other: str
    other_slot: int


class Turned(Event, frozen=True):
    """The cards in `slots` were turned face up, or face down."""

    cards: Faces
    place: str
    slots: tuple[int, ...]
    face_up: bool


class Shown(Event, frozen=True):
    """Cards were looked at, and stay as they lie."""

    cards: Faces
    place: str
    slots: tuple[int, ...]
    shown_to: Audience

    def seen_by(self, seat: int) -> Self:
        if self.shown_to is None or seat in self.shown_to:
            return self
        return type(self)((None,) * len(self.cards), self.place, self.slots, self.shown_to)


class RuledOut(Event, frozen=True):
    """Everyone can tell that `place` holds none of `cards`."""

    cards: Faces
    place: str


class Said(Event, frozen=True):
    """A sentence of the game's own. `<seat 2>` in it stands for that seat's name."""

    text: str


class Changed(Event, frozen=True):
    """A public variable has a new value."""

    name: str
    value: Value


class Asked(Event, frozen=True):
    """`seat` is to decide, and alone sees its `choices`, which are positions in `ACTIONS`.

    The steps to come are `agenda`, which begins with this decision, and then the last `older` of
    those that were to come before.
    """

    seat: int
    choices: tuple[int, ...] | None
    agenda: tuple[Step, ...]
    older: int

    def seen_by(self, seat: int) -> Self:
        return self if seat == self.seat else type(self)(self.seat, None, self.agenda, self.older)


class Chose(Event, frozen=True):
    """`seat` decided. The `action` of a secret decision is None, and only its cards tell of it.

    A `sealed` one is hidden from the other seats, and told again once all have chosen.
    """

    seat: int
    action: Action | None
    sealed: bool

    def seen_by(self, seat: int) -> Self:
        return type(self)(self.seat, None, True) if self.sealed and seat != self.seat else self
