"""What a seat knows, worked out from its events alone."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from engine import game
from engine.game import Event, GameEnded
from engine.kit import _events as ev
from engine.kit._places import Card, Grid, Hand, Pile, Place, exchange, filled_and_face_down
from engine.kit._plan import Plan
from engine.options import Options


class GridView(msgspec.Struct, frozen=True, gc=False):
    """A grid as one seat knows it. `grid[slot]` is None for a gap or an unknown card."""

    cards: tuple[Card, ...]  # by slot, with the face-down cards that this seat has seen
    slots: tuple[int, ...]  # those that hold a card
    face_down: tuple[int, ...]

    def __getitem__(self, slot: int) -> Card:
        return self.cards[slot]

    def __len__(self) -> int:
        return len(self.slots)

    @property
    def showing(self) -> list[Card]:
        """For each slot its face-up card, or None."""
        return [None if slot in self.face_down else card for slot, card in enumerate(self.cards)]


class _SomeTurned(tuple[Card, ...]):
    """The cards of a pile or row in which some lie the other way, as its picture must show."""

    up: tuple[bool | None, ...]


class View(game.View):
    """What one seat knows. A game's own view adds an attribute for each place and variable."""

    to_move: int | None
    decision: str  # the name of the method that will carry out the choice; "" once it is over
    arguments: tuple[Any, ...]  # those that the decision was asked with
    totals: tuple[int, ...]

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


FIRST_OWN_FIELD = View.__struct_fields__.index("totals")


class Observer(game.Observer[Any]):
    def __init__(self, rules: Any, seat: int, players: int, options: Options) -> None:
        super().__init__(rules, seat, players, options)
        self.plan: Plan = rules._plan
        self.round = 1
        self.asked: ev.Asked | None = None
        self.places: dict[str, Place] = {}
        self.values: dict[str, Any] = {}  # the view's own attributes, none of them changeable
        self.known: dict[str, Any] = {}  # by place, as views show it
        self.stale: set[str] = set()  # the places that have changed since the last view
        self.setting = self.plan.setting(players, options)
        self.fields = self.plan.view.__struct_fields__[FIRST_OWN_FIELD:-1]

    def copy_containers(self) -> None:
        self.places = {name: place._copy() for name, place in self.places.items()}
        self.values, self.known = self.values.copy(), self.known.copy()
        self.stale = self.stale.copy()

    def see_all(self, events: Sequence[Event]) -> None:
        self.seen += events
        if len(events) > 100:  # catching up, for which earlier rounds do not matter
            events = events[round_start(events) :]
        for event in events:
            if type(event) is ev.Asked:
                self.asked = event
            elif follow := _FOLLOWERS.get(type(event)):
                follow(self, event)

    def view(self, events: tuple[Event, ...], time_left: float, to_move: bool) -> Any:
        if self.stale:
            self._refresh()
        asked, legal = self.asked, ()
        if asked and asked.choices and to_move:
            legal = tuple(map(self.plan.actions.__getitem__, asked.choices))  # type: ignore[assignment]
        return self.plan.view(
            self.seat,
            self.players,
            self.options.copy(),
            self.round,
            time_left,
            legal,
            events,
            asked.seat if asked else None,
            asked.agenda[0][0] if asked else "",
            asked.agenda[0][2:] if asked else (),
            *map(self.values.__getitem__, self.fields),
            _history=self._history(events, time_left),
        )

    def _refresh(self) -> None:
        known, setting = self.known, self.setting
        for name in self.stale:
            known[name] = self._as_known(self.places[name])
        for attribute in set(map(setting.attribute.__getitem__, self.stale)):
            if attribute in known:  # it lies in the middle
                self.values[attribute] = known[attribute]
            else:
                self.values[attribute] = tuple(map(known.__getitem__, setting.members[attribute]))
        self.stale.clear()

    def _as_known(self, place: Place) -> object:
        if type(place) is Grid:
            return GridView(tuple(place._cards), *filled_and_face_down(tuple(place._up)))
        if type(place) is Hand:
            place._cards.sort(key=self.setting.order.__getitem__)
            return tuple(place._cards)
        drawn = place._up[-1:] if type(place) is Pile else place._up
        if (not place._open) not in drawn:
            return tuple(place._cards)
        turned = _SomeTurned(place._cards)
        turned.up = tuple(place._up)
        return turned

    def _round_started(self, event: ev.RoundStarted) -> None:
        self.round, self.asked, self.places = event.round, None, self.setting.new_places()
        self.values.update(event.variables)
        self.stale.update(self.places)

    def _shuffled(self, event: ev.Shuffled) -> None:
        place = self.places[event.place]
        place._cards, place._up = [None] * len(place), [False] * len(place)
        self.stale.add(event.place)

    def _moved(self, event: ev.Moved) -> None:
        source, target = self.places[event.source], self.places[event.target]
        cards: Sequence[Card] = event.cards
        if type(source) is not Hand:
            taken = source._take(event.source_slots)
            cards = taken if cards[0] is None else cards
        elif cards[0] is None:
            cards = _take_unseen(source, target, len(cards))
        else:
            source._remove(cards)
        target._put(event.target_slots, cards, event.face_up)
        self.stale.add(event.source)
        self.stale.add(event.target)

    def _swapped(self, event: ev.Swapped) -> None:
        exchange(self.places[event.place], event.slot, self.places[event.other], event.other_slot)
        self.stale.update((event.place, event.other))

    def _turned(self, event: ev.Turned) -> None:
        place = self.places[event.place]
        for slot, card in zip(event.slots, event.cards, strict=True):
            place._cards[slot], place._up[slot] = card, event.face_up
        self.stale.add(event.place)

    def _shown(self, event: ev.Shown) -> None:
        if event.cards[0] is None:
            return
        place = self.places[event.place]
        if type(place) is Hand:
            for card in (Counter(event.cards) - Counter(place._cards)).elements():
                place._cards[place._cards.index(None)] = card
        else:
            for slot, card in zip(event.slots, event.cards, strict=True):
                place._cards[slot] = card
        self.stale.add(event.place)

    def _changed(self, event: ev.Changed) -> None:
        self.values[event.name] = event.value

    def _game_ended(self, event: GameEnded) -> None:
        self.asked = None


_FOLLOWERS: dict[type[Event], Any] = {
    ev.RoundStarted: Observer._round_started,
    ev.Shuffled: Observer._shuffled,
    ev.Moved: Observer._moved,
    ev.Swapped: Observer._swapped,
    ev.Turned: Observer._turned,
    ev.Shown: Observer._shown,
    ev.Changed: Observer._changed,
    GameEnded: Observer._game_ended,
}


def _take_unseen(hand: Hand, target: Place, count: int) -> list[Card]:
    held = hand._cards
    if count < len(held) or (len(held) > 1 and type(target) is not Hand):
        held[:] = [None] * len(held)  # any card that was known may be the one that left
    return hand._take([0] * count)


def round_start(events: Sequence[Event]) -> int:
    """Where the last round begins among these events, or 0."""
    places = range(len(events) - 1, -1, -1)
    return next((place for place in places if type(events[place]) is ev.RoundStarted), 0)


def places_of(view: Any, plan: Plan) -> dict[str, Place]:
    """The view's cards as places again."""
    setting = plan.setting(view.players, view.options)
    places = setting.new_places()
    for name, place in places.items():
        known = getattr(view, setting.attribute[name])
        if place.owner is not None:
            known = known[place.owner]
        if isinstance(known, GridView):
            for slot in known.slots:
                place._put([slot], [known[slot]], slot not in known.face_down)
        else:
            place._cards = list(known)
            place._up = list(getattr(known, "up", [place._open] * len(known)))
    return places
