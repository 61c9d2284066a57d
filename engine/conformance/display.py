"""What people and learners are given: sentences, the picture, the clicks and the features."""

import math
from collections.abc import Sequence
from importlib import import_module
from numbers import Real
from random import Random
from typing import Any

import msgspec

from engine.conformance.findings import BrokenRuleError, require, short
from engine.conformance.lines import line_of_definition
from engine.conformance.playing import Playout
from engine.game import Game, State, View, seen_by
from engine.log.frames import moments
from engine.picture import Area, Choice, Part


def names_for(players: int) -> list[str]:
    return [f"Bot{seat}" for seat in range(players)]


def features_of(game: Game, view: View) -> list[float]:
    return list(import_module(f"engine.games.{game.name}").features(view))


def check_display(played: Playout, state: State[Any], rng: Random) -> None:
    game, names = played.game, names_for(state.players)
    events, onlooker = played.events_of(played.move), rng.randrange(state.players)
    for event in (*events, *seen_by(onlooker, events)):
        sentence = game.describe(event, names)
        problem = f"{short(event)} is told as {short(sentence)}, which is not text."
        require(isinstance(sentence, str), "display", problem)
    _as_sent(game.draw(state.view(onlooker), state, names), Area)
    _as_sent(game.draw(state.view(onlooker), None, names), Area)
    if state.to_move is not None:
        _check_choices(game, state.view(state.to_move), names)


def check_explanations(played: Playout, state: object, rng: Random) -> None:
    """Goes through the whole game as one seat, and checks how each round is explained."""
    game, names = played.game, names_for(played.case.players)
    _as_sent([game.ending(played.options)], str)
    moves = [(action, None) for action in played.actions]
    for moment in moments(game, played.start(), names, moves, rng.randrange(len(names))):
        played.move, result = moment.entry.move, moment.entry.result
        if result is None:
            continue
        _as_sent([result.note], str)
        for row in result.rows:
            _as_sent(parts := game.explain(moment.view, row.seat, names), Part)
            if parts and sum(points for _, points in parts) != row.points:
                problem = f"Seat {row.seat} scores {row.points}, but is told of {short(parts)}."
                raise BrokenRuleError("display", f"{problem} The parts must add up.")


def _as_sent(values: Sequence[Any], kind: Any) -> None:
    """Raises if a browser would be sent what it does not know, such as a colour."""
    msgspec.json.decode(msgspec.json.encode(values), type=list[kind])


def _check_choices(game: Game, view: View, names: Sequence[str]) -> None:
    require(game.prompt(view), "display", f"Seat {view.seat} is to move, and has no prompt.")
    keys = {card.key for area in game.draw(view, None, names) for card in area.cards}
    choices, ways = game.choices(view, names), dict[object, object]()
    _as_sent(choices, Choice)
    for action, choice in zip(view.legal, choices, strict=True):
        require(choice.label, "display", f"{action!r} has no label.")
        for key in choice.clicks:
            problem = f"{action!r} needs a click on {key!r}, which is not in the picture."
            require(key in keys, "display", problem)
        has_button = choice.confirm or not choice.clicks
        other = ways.setdefault((choice.clicks, has_button and choice.label), action)
        problem = f"A person cannot tell {action!r} from {other!r}: both are {short(choice)}."
        require(other == action, "display", problem)


class FeatureLengths:
    """Remembers how many features each table has."""

    def __init__(self) -> None:
        self._lengths: dict[str, int] = {}

    def check(self, played: Playout, state: State[Any], rng: Random) -> None:
        game = played.game
        numbers = features_of(game, state.view(rng.randrange(state.players)))
        due = self._lengths.setdefault(f"{state.players} {played.options}", len(numbers))
        is_numbers = all(issubclass(kind, Real) for kind in set(map(type, numbers)))
        if not (is_numbers and all(map(math.isfinite, numbers))):
            problem = f"These are not all finite numbers: {short(numbers)}."
        elif len(numbers) != due:
            problem = f"There were {due} features at this table, and now {len(numbers)}."
        else:
            return
        function = import_module(f"engine.games.{game.name}").features
        raise BrokenRuleError("features", problem, line_of_definition(game, function))
