"""Finds what a game without the kit tells a seat, though its sampler takes no notice.

The game's opening is played again with two cards of a shuffle exchanged. Once a seat can tell the
two games apart, its samples of them must differ too. If they do not, and its picture does not
either, then only the event gives the card away.
"""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.chance import Chance, Label, RecordedChance, T
from engine.conformance.display import names_for
from engine.conformance.findings import BrokenRuleError, short
from engine.conformance.lines import line_of_definition
from engine.conformance.playing import Playout
from engine.conformance.positions import portrait
from engine.game import Game, State, seen_by

_MOVES = 40
_EXCHANGES = 4
_SAMPLES = 20  # a weak clue may leave a few samples as they were


class _Exchanging:
    """Exchanges two cards of the first shuffle."""

    def __init__(self, chance: Chance, seed: float) -> None:
        self._chance, self._rng, self._is_done = chance, Random(seed), False

    def shuffle(self, cards: Sequence[T], *label: Label) -> list[T]:
        order = self._chance.shuffle(cards, *label)
        if not self._is_done and len(order) > 1:
            one, other = self._rng.sample(range(len(order)), 2)
            order[one], order[other] = order[other], order[one]
        self._is_done = True
        return order


def check_other_deals(played: Playout, _: object, rng: Random) -> None:
    for _ in range(_EXCHANGES):
        chance = RecordedChance(played.chance())
        state, twin = played.start(chance), played.start(_Exchanging(played.chance(), rng.random()))
        unaware, known, shuffles = set(range(state.players)), 0, len(chance.shuffles)
        for move, action in enumerate(played.actions[:_MOVES]):
            # A card that was shown and then shuffled away leaves a sampler nothing to honour.
            if len(chance.shuffles) > shuffles or state.all_cards() == twin.all_cards():
                break
            played.move = move
            for seat in sorted(unaware):
                told, retold = (seen_by(seat, one.events[known:]) for one in (state, twin))
                if told != retold:
                    unaware.remove(seat)
                    if sorted(repr(told)) != sorted(repr(retold)):  # not just in another order
                        _compare(played.game, seat, state, twin)
            known = len(state.events)
            if not unaware or action not in twin.legal() or len(twin.events) != known:
                break
            state.apply(action)
            twin.apply(action)


def _compare(game: Game, seat: int, state: State[Any], twin: State[Any]) -> None:
    view, other = state.view(seat), twin.view(seat)
    for seed in range(_SAMPLES):
        if portrait(view.sample(Random(seed))) != portrait(other.sample(Random(seed))):
            return
    pairs = zip(view._history.events(), other._history.events(), strict=False)
    told, retold = next((one, another) for one, another in pairs if one != another)
    problem = f"Seat {seat} is told {short(told)}, or on another deal {short(retold)}"
    names = names_for(state.players)
    if game.draw(view, None, names) != game.draw(other, None, names):
        problem += ", but its samples are the same for both."
        raise BrokenRuleError("samples", problem, line_of_definition(game, game.sampler.deal))
    raise BrokenRuleError(
        "secrets",
        f"{problem}, but its picture and its samples treat that as unknown. Hide it in the "
        "event's seen_by. If the seat may know it, mend the sampler.",
        line_of_definition(game, type(told)),
    )
