"""Finds rules on the kit that give away a hidden card.

A move is made twice, the second time with the cards that one seat has not seen exchanged among
themselves. If both show that seat the same cards, all else that it is told must be the same too.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import partial
from random import Random
from typing import Any

import msgspec

from engine import kit
from engine.chance import Chance, Label, T
from engine.conformance.display import features_of, names_for
from engine.conformance.findings import BrokenRuleError, short
from engine.conformance.lines import changes, line_of_definition
from engine.conformance.playing import Playout
from engine.game import Action, Event, GameEnded, seen_by
from engine.kit._view import round_start

_ADVICE = "If it may know, tell it with self.show or self.rule_out, so that samples know too."

Step = Callable[[], Any]  # makes the move, and gives the state after it


def check_move(played: Playout, before: Any, rng: Random) -> None:
    """Checks the move that follows the state `before`, which is None for the deal."""
    events = played.events_of(played.move)
    if type(events[-1]) is GameEnded:
        return  # nothing is secret any more
    asked: Any = events[-1]
    onlooker = (asked.seat + rng.randrange(1, played.case.players)) % played.case.players
    action = played.actions[played.move - 1] if played.move else None
    real = partial(_step, played, before, action, None)
    for seat in (asked.seat, onlooker):
        for attempt in range(2):  # one exchange may happen to leave a leak as it was
            drawn = not attempt and seat == asked.seat  # once, as it is slow
            disguise = _Disguise(played, before, seat, f"{rng.random()} {attempt}")
            twin = partial(_step, played, before, action, disguise)
            _compare(played, seat, real, twin, "cards that it has not seen", drawn)
        if before and before.to_move != seat and _is_secret(before):
            twin = partial(_step, played, before, rng.choice(before.legal()), None)
            if not _is_showdown(events):
                _compare(played, seat, real, twin, "another seat's secret choice", False)


def _is_secret(state: Any) -> bool:
    return bool(state._plan.decisions[state._agenda[0][0]].secret)


def _is_showdown(events: Sequence[Event]) -> bool:
    """Whether the cards are gathered in. They may then be scored, without having been shown."""
    kinds = set(map(type, events))
    is_scored = any(type(event) is kit.Changed and event.name == "totals" for event in events)
    return kit.RoundStarted in kinds or (is_scored and kit.Shuffled in kinds)


def _step(played: Playout, before: Any, action: Action | None, disguise: "_Disguise | None") -> Any:
    if before is None:
        return played.start(disguise.of_shuffles(played.chance()) if disguise else None)
    state = before.clone()
    if disguise:
        disguise.apply_to(state)
    state.apply(action)
    return state


class _Disguise:
    """Exchanges the cards that a seat knows neither before a move nor after it."""

    def __init__(self, played: Playout, before: Any, seat: int, seed: str) -> None:
        self._seed, events = seed, played.events_of(played.move)
        self._is_showdown = _is_showdown(events)
        self._known = before._observer(seat).places if before else {}
        self._fixed = {
            card
            for event in _showings(seen_by(seat, events))
            if type(event) is not kit.RuledOut
            for card in event.cards
        }
        if before:  # or the move would not be legal
            for value in msgspec.structs.astuple(played.actions[played.move - 1]):
                self._fixed.update(value if isinstance(value, tuple) else [value])
        # Cards are exchanged only with those of their own deck that were ruled out as they were.
        so_far = played.events[: played.marks[played.move]]
        start = round_start(so_far[: len(so_far) - len(events)])
        rules: Any = played.game.state
        decks = rules._plan.setting(played.case.players, played.options).places.values()
        banned = [event.cards for event in so_far[start:] if type(event) is kit.RuledOut]
        self._sorts: dict[Any, list[int]] = defaultdict(list)
        for number, cards in enumerate([*decks, *banned]):
            for card in set(cards):
                self._sorts[card].append(number)

    def apply_to(self, state: Any) -> None:
        state._chance = self.of_shuffles(state._chance)
        if self._is_showdown:
            return
        spots = []
        for name, place in state._places.items():
            known = self._known[name]._cards
            if type(place) is kit.Hand:
                unknown = Counter(place._cards) - Counter(known)
                place._cards = [card for card in known if card is not None]
                slots: Iterable[int] = range(len(place._cards), len(known))
                place._cards += unknown.elements()
            else:
                slots = [slot for slot in place._filled() if known[slot] is None]
            spots += [(place._cards, slot) for slot in slots]
        self._exchange(spots)
        for place in state._places.values():
            if type(place) is kit.Hand:
                place._cards.sort(key=state._order.__getitem__)

    def of_shuffles(self, chance: Chance) -> Chance:
        self._chance = chance
        return self

    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        order = self._chance.shuffle(cards, *label)
        self._exchange([(order, slot) for slot in range(len(order))])
        return order

    def _exchange(self, spots: list[tuple[list[Any], int]]) -> None:
        groups: dict[Hashable, list[tuple[list[Any], int]]] = defaultdict(list)
        for cards, slot in spots:
            if cards[slot] not in self._fixed:
                groups[tuple(self._sorts[cards[slot]])].append((cards, slot))
        rng = Random(self._seed)
        for group in groups.values():
            faces = [cards[slot] for cards, slot in group]
            rng.shuffle(faces)
            for (cards, slot), face in zip(group, faces, strict=True):
                cards[slot] = face


def _showings(events: Sequence[Event]) -> list[Any]:
    """The events that tell of cards in the kit's own way."""
    kinds = kit.Moved, kit.Turned, kit.Shown, kit.RuledOut
    return [event for event in events if isinstance(event, kinds) and None not in event.cards]


def _compare(played: Playout, seat: int, real: Step, twin: Step, cause: str, drawn: bool) -> None:
    game, since = played.game, played.marks[played.move - 1] if played.move else 0
    # Each is drawn straight after its move, in case the drawing reads what the rules left behind.
    ours = _looks(played, real(), seat) if drawn else {}
    try:
        other = twin()
    except Exception:  # the rules know that the cards cannot lie like that
        return
    told, retold = seen_by(seat, played.events_of(played.move)), seen_by(seat, other.events[since:])
    if _showings(told) != _showings(retold):
        return
    if told != retold:
        one, another = next((a, b) for a, b in zip(told, retold, strict=False) if a != b)
        what, line = _explain(played, one, another, real, twin)
        raise BrokenRuleError("secrets", f"Seat {seat} learns of {cause}: {what}. {_ADVICE}", line)
    for what, looks in (_looks(played, other, seat) if drawn else {}).items():
        if looks != ours[what]:
            problem = f"Seat {seat} learns of {cause} from the {what}. Use only the view for that."
            raise BrokenRuleError("secrets", problem, line_of_definition(game, game.state))


def _looks(played: Playout, state: Any, seat: int) -> dict[str, object]:
    game, view, names = played.game, state.view(seat), names_for(state.players)
    return {
        "picture": game.draw(view, None, names),
        "features": features_of(game, view),
        "sentences": game.tell(view.events, names),
        "prompt and choices": view.legal and (game.prompt(view), game.choices(view, names)),
    }


def _explain(played: Playout, one: Any, other: Any, real: Step, twin: Step) -> tuple[str, str]:
    """Says how two events differ, and finds the line at which the two moves first part."""
    game, kinds = played.game, {type(one), type(other)}
    rules: Any = game.state
    if kinds == {kit.Asked} and (one.seat, one.agenda) == (other.seat, other.agenda):
        choices = rules._plan.decisions[one.agenda[0][0]].choices
        first, second = (short([game.actions[code] for code in e.choices]) for e in (one, other))
        return f"its choices are {first} or {second}", line_of_definition(game, choices)
    if kinds == {kit.Asked}:
        what = f"the steps and their arguments are {short(one.agenda)} or {short(other.agenda)}"
    elif kinds == {kit.Changed} and one.name == other.name:
        what = f"the variable {one.name} becomes {short(one.value)} or {short(other.value)}"
    elif kinds == {kit.Said}:
        what = f"the sentence is {short(one.text)} or {short(other.text)}"
    else:
        what = f"it is told {short(one)} or {short(other)}"

    def public(state: Any) -> object:
        last = state.events[-1]
        variables = repr([getattr(state, name) for name in state._plan.variables])
        return len(state.events), getattr(last, "text", ""), variables, tuple(state._queued)

    ours, theirs = (changes(game, step, public) for step in (real, twin))
    pairs = zip([*ours, (None, "")], [*theirs, (None, "")], strict=False)
    return what, next((a[1] or b[1] for a, b in pairs if a[0] != b[0]), "")
