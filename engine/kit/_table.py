"""The ways in which the rules handle cards. Each records who saw what, so none can leak."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from engine.game import State
from engine.kit import _events as ev
from engine.kit._errors import RulesError
from engine.kit._places import Card, Grid, Hand, Pile, Place, Spot, exchange
from engine.kit._plan import Plan
from engine.picture import count_of


class Table(State[Any]):
    _plan: ClassVar[Plan]
    _places: dict[str, Place]
    _order: dict[Card, int]
    _named: Sequence[Card]  # by the choices being carried out, if everyone was told them
    _shuffles: dict[str, int]  # by pile, how many there have been in this round

    def shuffle(self, pile: Pile) -> None:
        """Shuffles a pile. Nobody knows its order afterwards."""
        if type(pile) is not Pile:
            raise RulesError(f"Only a Pile can be shuffled, and {pile!r:.60} is not one.")
        if not pile._cards:
            return
        count = self._shuffles.get(pile.name, 0)
        self._shuffles = {**self._shuffles, pile.name: count + 1}
        pile._cards = self._chance.shuffle(pile._cards, self.round, pile.name, count)[::-1]
        pile._up = [False] * len(pile)
        self._events.append(ev.Shuffled(pile.name))
        self._show_top(pile)

    def refill(self, pile: Pile, discards: Pile, keep: int = 1) -> None:
        """If the pile is empty, shuffles the discards into it, but for the top `keep`."""
        if not pile._cards:
            self.move_all(discards, pile, keep=keep)
            self.shuffle(pile)

    def deal(
        self,
        pile: Pile,
        targets: Place | Iterable[Place],
        count: int = 1,
        *,
        face_up: bool | None = None,
    ) -> None:
        """Gives the top `count` cards to the first target, the next `count` to the second..."""
        if type(pile) is not Pile:
            raise RulesError(f"Cards are dealt from a Pile, and {pile!r:.60} is not one.")
        for target in [targets] if isinstance(targets, Place) else targets:
            if len(pile) < count:
                raise RulesError(f"{pile.name} has {count_of(len(pile))}, too few to deal {count}.")
            slots = range(len(pile) - 1, len(pile) - 1 - count, -1)
            self._transfer(pile, tuple(slots), target, face_up, False, False, False)

    def move(
        self,
        source: Place | Spot,
        target: Place | Spot,
        card: Card = None,
        *,
        face_up: bool | None = None,
        under: bool = False,
        shown: bool = False,
        quiet: bool = False,
    ) -> Card:
        """Moves one card, and returns it: the one at a spot, the `card` named, or a pile's top.

        It goes on top of a pile, or `under` it; to the end of a row; or into a grid's first gap.
        It lies as that place's cards do, or in a grid as it lay before, unless `face_up` says.
        Everyone sees a `shown` card on its way. A `quiet` move gets no sentence.
        """
        place, slot = _locate(source, card)
        moved = place._cards[slot]
        self._transfer(place, (slot,), target, face_up, under, shown, quiet)
        if card is not None and card in self._named and not self._was_seen_by_all():
            raise RulesError(
                f"Everyone was told of {card!r}, but it moves unseen. To hide it, mark the "
                "decision secret=True. To show it, move it with shown=True."
            )
        return moved

    def move_all(
        self,
        source: Place,
        target: Place,
        *,
        keep: int = 0,
        face_up: bool | None = None,
        under: bool = False,
        shown: bool = False,
        quiet: bool = False,
    ) -> None:
        """Moves a place's cards from the first to the last, and leaves the last `keep`."""
        _check_place(source)
        if keep and type(source) is Hand:
            raise RulesError(f"{source.name} has no order. Move the cards that go one by one.")
        count = max(len(source) - keep, 0)
        slots = source.slots[:count] if type(source) is Grid else [0] * count
        self._transfer(source, tuple(slots), target, face_up, under, shown, quiet)

    def swap(self, one: Spot, other: Spot) -> None:
        """Makes two cards of grids change places. Each keeps its facing."""
        for spot in one, other:
            if type(spot) is not Spot or type(spot.place) is not Grid:
                raise RulesError(f"swap takes two slots of grids, as grid.at(3), not {spot!r:.60}.")
            _locate(spot, None)
        exchange(*one, *other)
        self._events.append(ev.Swapped(one.place.name, one.slot, other.place.name, other.slot))

    def turn_up(self, where: Place | Spot) -> None:
        """Turns one card face up, or all of a place's. A hand is shown to everyone."""
        if type(where) is Hand:
            self.show(where)
        else:
            self._turn(where, True)

    def turn_down(self, where: Place | Spot) -> None:
        """Turns one card face down, or all of a place's. The seats remember what they saw."""
        if type(where) is Hand:
            raise RulesError("A hand cannot be turned down. Move its cards to another place.")
        self._turn(where, False)

    def show(self, where: Place | Spot, card: Card = None, *, to: int | None = None) -> None:
        """Lets the seat `to`, or else everyone, look at a spot, a `card` or a whole place."""
        place, slots = _select(where, card)
        if to is not None:
            self._check_seat(to)
        if slots:
            cards = tuple([place._cards[slot] for slot in slots])
            audience = None if to is None else (int(to),)
            if audience and place._private and place.owner not in (None, to):
                audience += (place.owner,)  # type: ignore[assignment]
            told = () if type(place) is Hand else slots
            self._events.append(ev.Shown(cards, place.name, told, audience))

    def rule_out(self, place: Place, cards: Iterable[Card]) -> None:
        """Notes that everyone can tell that the place holds none of these. Samples honour it."""
        _check_place(place)
        absent = set(cards) - {None}
        if held := absent.intersection(place._cards):
            raise RulesError(f"{place.name} holds {held.pop()!r}, so that cannot be ruled out.")
        if len(place) and not absent.isdisjoint(self._order):
            self._events.append(
                ev.RuledOut(tuple(filter(absent.__contains__, self._order)), place.name)
            )

    def all_cards(self) -> list[Card]:
        return [card for place in self._places.values() for card in place]

    def _was_seen_by_all(self) -> bool:
        moves = (event for event in reversed(self._events) if type(event) is ev.Moved)
        return next(moves).shown_to is None

    def _check_seat(self, seat: int) -> None:
        if type(seat) is not int or not 0 <= seat < self.players:
            raise RulesError(f"The seats are 0 to {self.players - 1}, and {seat!r:.40} is not one.")

    def _transfer(
        self,
        source: Place,
        slots: tuple[int, ...],
        where: Place | Spot,
        face_up: bool | None,
        under: bool,
        shown: bool,
        quiet: bool,
    ) -> None:
        """Takes a card from each of `slots` in turn, and then lays them all."""
        if not slots:
            return
        target = where.place if type(where) is Spot else _check_place(where)
        if len(slots) == 1:
            was_up = bool(source._up[slots[0]])
        elif slots[0] != slots[1]:
            was_up = all(map(source._up.__getitem__, slots))
        else:
            was_up = all(source._up[: len(slots)])
        if type(target) is Hand:
            if face_up not in (None, target._open):
                raise RulesError(f"All of {target.name} lies one way. Use show for one card.")
            face_up = target._open
        elif face_up is None:
            face_up = was_up if type(target) is Grid else target._open and (was_up or not under)
        face_up, quiet = bool(face_up), bool(quiet)  # the sandbox takes no other value for one
        cards = tuple(source._take(slots))
        target_slots = _landing(where, target, len(cards), under)
        target._put(target_slots, cards, face_up)
        if type(target) is Hand:
            target._cards.sort(key=self._order.__getitem__)
        audience = None if was_up or face_up or shown else _owners(source, target)
        told = () if type(source) is Hand else slots
        self._events.append(
            ev.Moved(cards, source.name, told, target.name, target_slots, face_up, audience, quiet)
        )
        if source._open and type(source) is Pile:
            self._show_top(source)
        if target._open and not face_up and type(target) is Pile:
            self._show_top(target)

    def _show_top(self, pile: Pile) -> None:
        if pile._open and pile._cards and not pile._up[-1]:
            self._turn(pile.at(-1), True)

    def _turn(self, where: Place | Spot, face_up: bool) -> None:
        place, among = _select(where, None)
        if slots := tuple([slot for slot in among if place._up[slot] is not face_up]):
            for slot in slots:
                place._up[slot] = face_up
            cards = tuple([place._cards[slot] for slot in slots])
            self._events.append(ev.Turned(cards, place.name, slots, face_up))


def _check_place(place: Any) -> Place:
    if isinstance(place, Place):
        return place
    if type(place) is tuple:
        raise RulesError("That is every seat's place at once. Add a seat, as in self.hands[seat].")
    raise RulesError(f"Cards move between places, and {place!r:.60} is not one.")


def _locate(source: Place | Spot, card: Card) -> tuple[Place, int]:
    """The place and the slot of the one card that is meant."""
    if type(source) is Spot:
        place, slot = source
        if slot >= len(place._up) or place._up[slot] is None:
            raise RulesError(f"There is no card in slot {slot} of {place.name}.")
        return place, slot
    place = _check_place(source)
    if card is not None:
        if card not in place._cards:
            raise RulesError(f"{place.name} does not hold {card!r:.40}.")
        return place, place._cards.index(card)
    if not len(place):
        raise RulesError(f"{place.name} is empty, so no card can be taken from it.")
    if type(place) is Pile:
        return place, len(place) - 1
    if len(place) > 1:
        raise RulesError(f"Say which card of {place.name} is meant, with card=... or .at(slot).")
    return place, next(iter(place._filled()))


def _select(where: Place | Spot, card: Card) -> tuple[Place, tuple[int, ...]]:
    if type(where) is Spot or card is not None:
        place, slot = _locate(where, card)
        return place, (slot,)
    place = _check_place(where)
    return place, tuple(place._filled())


def _landing(where: Place | Spot, target: Place, count: int, under: bool) -> tuple[int, ...]:
    """The slot that each card goes into, in turn."""
    if type(target) is Hand:
        return ()
    if type(where) is Spot:
        if type(target) is Grid and target._up[where.slot] is not None:
            raise RulesError(f"Slot {where.slot} of {target.name} is full. Move its card first.")
        return (min(where.slot, len(target._up)),)
    if type(target) is Grid:
        gaps: Sequence[int] = [slot for slot, up in enumerate(target._up) if up is None]
        if len(gaps) < count:
            raise RulesError(f"{target.name} has {len(gaps)} empty slots, and needs {count}.")
        return tuple(gaps[:count])
    size = len(target._cards)
    if count == 1:
        return (0 if under else size,)
    return tuple(range(count) if under else range(size, size + count))


def _owners(source: Place, target: Place) -> tuple[int, ...]:
    """The seats that see a face-down card as it moves."""
    owners = (source.owner,) if source._private and source.owner is not None else ()
    if target._private and target.owner is not None and target.owner not in owners:
        return (*owners, target.owner)
    return owners
