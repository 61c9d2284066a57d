"""How a game looks to a person: its table, its prompt, and the cards to click."""

from collections.abc import Sequence
from typing import Any

from engine.game import Action
from engine.kit._cards import STANDARD_DECK, suit
from engine.kit._places import Card, Grid, Hand, Pile, Place
from engine.kit._scores import Scores
from engine.kit._sentences import capital, singular, words
from engine.kit._view import places_of
from engine.picture import Area, Choice, Look, count_of
from engine.picture import Card as CardPicture

# How a hand is drawn. Other cards, and unseen ones, come last and stay as they lie.
_ORDER = {card: place for place, card in enumerate(STANDARD_DECK)}


def key(place: str, seat: int | None = None, *, slot: int | None = None, card: Card = None) -> str:
    """Names what a person clicks: a pile, a grid's `slot`, or a `card` of a hand or row."""
    name = place if seat is None else f"{place}[{seat}]"
    if slot is not None:
        return f"{name} slot {slot}"
    return name if card is None else f"{name} card {card}"


class Display(Scores):
    """The game in words and pictures. A subclass may replace any public method."""

    def face(self, card: Card) -> tuple[Look, str]:
        """A card's colour, and its text. More than three letters make it wider, outside a grid."""
        is_red = card in STANDARD_DECK and suit(card) in "HD"
        return "scarlet" if is_red else "black", self.card_name(card)[:4]

    def prompt(self, view: Any) -> str:
        """What the seat to move is to do."""
        return self._plan.decisions[view.decision].prompt

    def note(self, view: Any, seat: int | None) -> str:
        """The line under a seat's cards, or with None, the one in the middle of the table."""
        parts = []
        for name, declared in self._plan.variables.items():
            if declared.per_seat == (seat is not None):
                value = getattr(view, name) if seat is None else getattr(view, name)[seat]
                title = "total" if name == "totals" else words(name)
                if value is True:
                    parts.append(title)
                elif type(value) in (int, float):
                    parts.append(f"{title} {value}")
                elif type(value) is str and value:
                    parts.append(f"{title} {self.card_name(value)}")
        return capital(", ".join(parts))

    def clicks(self, view: Any, action: Action) -> Sequence[str]:
        """The keys to click for an action, in order. With none, it gets a button.

        By default a field called `slot` means that slot of a grid, and `card` that card in a hand
        or row. They are the deciding seat's, unless the action has an `owner`.
        """
        owner = getattr(action, "owner", view.seat)
        slot, card = getattr(action, "slot", None), getattr(action, "card", None)
        for name, declared in sorted(self._plan.places.items(), key=lambda p: not p[1].per_seat):
            seat = owner if declared.per_seat else None
            if seat is not None and seat not in range(view.players):
                continue
            cards = getattr(view, name) if seat is None else getattr(view, name)[seat]
            if isinstance(declared.start, Grid):
                if slot in range(len(cards.cards)):
                    return [key(name, seat, slot=slot)]
            elif card is not None and card in cards and not isinstance(declared.start, Pile):
                return [key(name, seat, card=card)]
        return []

    def confirms(self, action: Action) -> bool:
        """Whether its button must follow its clicks, even where they leave no doubt."""
        return False

    def about(self, view: Any, action: Action) -> str:
        """What a person is told after its clicks and before its button, such as a card's effect."""
        return ""

    def choices(self, view: Any, names: Sequence[str]) -> list[Choice]:
        """How a person picks each legal action. Where clicks leave doubt, buttons follow them."""
        paths = [tuple(self.clicks(view, action)) for action in view.legal]
        if type(self).clicks is Display.clicks:
            paths = _without_named_cards(view.legal, paths)
        choices = []
        for action, path in zip(view.legal, paths, strict=True):
            doubt = sum(other[: len(path)] == path for other in paths) > 1
            confirm = bool(path) and (doubt or self.confirms(action))
            choices.append(
                Choice(self.label(action, names), path, confirm, self.about(view, action))
            )
        return choices

    def draw(self, view: Any, secrets: Any, names: Sequence[str]) -> list[Area]:
        """The whole table. `secrets` is the state, if the hidden cards are to be shown too."""
        known, true = places_of(view, self._plan), _true_places(view, secrets)
        middle, seats = [], []
        for place in known.values():
            if place.owner is None:
                middle.append(self._area(place, true, capital(words(place.name)), None))
        if note := self.note(view, None):
            middle.append(Area("Table", note, ()))
        for seat, name in enumerate(names):
            own, note = [p for p in known.values() if p.owner == seat], self.note(view, seat)
            seats.append(
                self._area(own[0], true, name, note) if own else Area(name, note, (), seat)
            )
            for place in filter(len, own[1:]):
                title = words(singular(place.name.partition("[")[0]))
                seats.append(self._area(place, true, f"{name}: {title}", None))
        return middle + seats

    def pictures(self, view: Any, secrets: Any) -> dict[str, tuple[CardPicture, ...]]:
        """Each place's cards as they are drawn, by its `key`, for a `draw` of the game's own."""
        true = _true_places(view, secrets)
        return {
            name: self._area(place, true, capital(words(name.partition("[")[0])), None).cards
            for name, place in places_of(view, self._plan).items()
        }

    def picture(self, card: Card, key: str = "") -> CardPicture:
        """One face-up card as it is drawn. A click on it names `key`."""
        return self._card(card, True, "", key)

    def _area(self, place: Place, true: dict[str, Place], title: str, note: str | None) -> Area:
        hidden = true.get(place.name)
        faces = place._cards if hidden is None else hidden._cards
        cards = []
        if isinstance(place, Pile):
            size = count_of(len(place))
            note = size if note is None else f"{note}, {size}"
            top = place._cards[-1] if place._cards else None
            cards.append(self._card(top, place._up[-1] if place._up else None, title, place.name))
        elif isinstance(place, Grid):
            for slot, (card, up) in enumerate(zip(faces, place._up, strict=True)):
                cards.append(self._card(card, up, f"Slot {slot}", key(place.name, slot=slot)))
        else:
            if isinstance(place, Hand):
                faces = sorted(faces, key=lambda card: _ORDER.get(card, len(_ORDER)))
            for slot, (card, up) in enumerate(zip(faces, place._up, strict=True)):
                own = place._private and None not in place._cards
                name = key(place.name, slot=slot) if card is None else key(place.name, card=card)
                cards.append(self._card(card, up or own, "", name))
        cards = cards or [self._card(None, None, title, place.name)]
        columns = place.columns if isinstance(place, Grid) else 0
        return Area(title, note or "", tuple(cards), place.owner, columns)

    def _card(self, card: Card, face_up: bool | None, where: str, name: str) -> CardPicture:
        where = f"{where}: " if where else ""
        if face_up is None:
            return CardPicture("gone", "", f"{where}empty", name)
        if card is None:
            return CardPicture("down", "", capital(f"{where}face down"), name)
        label = f"{where}{self.card_name(card)}{'' if face_up else ', face down'}"
        return CardPicture(*self.face(card), label, name, not face_up)


def _without_named_cards(
    legal: Sequence[Action], paths: Sequence[tuple[str, ...]]
) -> list[tuple[str, ...]]:
    """Takes the clicks from each kind of action that can name a card which is not there to click.

    That is a guess or a request, and it is only by chance that some of its cards are in sight.
    """
    pairs = list(zip(legal, paths, strict=True))
    naming = {a.kind for a, path in pairs if not path and getattr(a, "card", None) is not None}
    return [() if action.kind in naming else path for action, path in pairs]


def _true_places(view: Any, secrets: Any) -> dict[str, Place]:
    # When a round's end is drawn, the state has been dealt again already.
    return secrets._places if secrets and secrets.round == view.round else {}
