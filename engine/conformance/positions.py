"""What must hold of a state's actions, clones and views at any point of a game."""

import copy
import math
from contextlib import suppress
from random import Random
from typing import Any

from engine.conformance.findings import BrokenRuleError, require, short
from engine.conformance.lines import line_of_definition
from engine.conformance.playing import Playout
from engine.game import IllegalActionError, State, View, seen_by
from engine.sandbox import wire

_MOST_ACTIONS = 8  # of the legal ones, and of the others, that are tried at one position
_MOVES_ON = 12


def portrait(state: State[Any]) -> tuple[object, ...]:
    cards = list(state.all_cards())
    return state.to_move, state.round, state.legal(), state.scores(), cards, len(state.events)


def fields_of(view: View) -> dict[str, Any]:
    return {name: getattr(view, name) for name in view.__struct_fields__ if name != "_history"}


def differing_field(view: View, other: View) -> str:
    """The first attribute in which two views differ, or ""."""
    ours, theirs = fields_of(view), fields_of(other)
    return next((name for name in ours if ours[name] != theirs[name]), "")


def play_on(state: State[Any], rng: Random) -> None:
    for _ in range(_MOVES_ON):
        if state.to_move is not None:
            state.apply(rng.choice(state.legal()))


def check_actions(played: Playout, state: State[Any], rng: Random) -> None:
    game, legal = played.game, state.legal()
    require(len(set(legal)) == len(legal), "actions", f"One is listed twice: {short(legal)}.")
    for action in legal:
        require(action in game.action_codes, "actions", f"{action!r} is legal but not in ACTIONS.")
    before = portrait(state)
    strangers: Any = (*rng.choices(game.actions, k=_MOST_ACTIONS), None, 0, "pass")
    for action in strangers:
        if action not in legal:
            with suppress(IllegalActionError):
                state.apply(action)
                raise BrokenRuleError("actions", f"{action!r} is not legal, but was accepted.")
    require(portrait(state) == before, "actions", "An action that was refused changed the game.")


def try_other_actions(played: Playout, state: State[Any], rng: Random) -> None:
    for action in rng.sample(state.legal(), min(len(state.legal()), _MOST_ACTIONS)):
        state.clone().apply(action)


def check_clones(played: Playout, state: State[Any], rng: Random) -> None:
    before, twin, move = portrait(state), state.clone(), played.move
    shared = [
        name
        for name, value in vars(state).items()
        if isinstance(value, list | dict | set) and vars(twin).get(name) is value
    ]
    hint = (
        f" See which of these play changes, since clones share them: {', '.join(shared)}."
        if shared
        else ""
    )
    line = type(state).copy_containers
    with suppress(Exception):  # the rules' own errors are for another check to tell
        play_on(state.clone(), rng)
    is_same = portrait(state) == before == portrait(twin)
    try:
        for action in played.actions[move : move + _MOVES_ON]:
            twin.apply(action)
    except Exception:  # the original took these very moves
        is_same = False
    end = played.marks[min(move + _MOVES_ON, len(played.actions))]
    if not is_same or twin.events != played.events[:end] or portrait(state) != before:
        problem = f"Playing on a clone changes the original, or goes another way.{hint}"
        raise BrokenRuleError("clones", problem, line_of_definition(played.game, line))


def check_views(played: Playout, state: State[Any], rng: Random) -> None:
    for seat in range(state.players):
        view = state.view(seat)
        due = {"seat": seat, "players": state.players, "round": state.round}
        legal = state.legal() if seat == state.to_move else ()
        for name, value in {**due, "options": played.options, "legal": legal}.items():
            if (found := getattr(view, name)) != value:
                problem = f"Seat {seat}'s view.{name} is {short(found)}, not {short(value)}."
                raise BrokenRuleError("views", problem)
    seat = rng.randrange(state.players)
    before, kept, wrecked = portrait(state), state.view(seat), fields_of(state.view(seat))
    expected = {n: v if n == "events" else copy.deepcopy(v) for n, v in fields_of(kept).items()}
    for name in [name for name, value in wrecked.items() if _is_changeable(value)]:
        wreck(wrecked[name])
        is_same = fields_of(kept) == expected == fields_of(state.view(seat))
        require(
            is_same and portrait(state) == before,
            "views",
            f"A bot that changes view.{name} changes other views, or the game. Give it a copy.",
        )


def _is_changeable(value: object) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_changeable, value))
    return isinstance(value, dict | list | set)


def wreck(value: object) -> None:
    """Empties every list, dict and set in the value."""
    if isinstance(value, dict | list | tuple | set):
        for part in list(value.values() if isinstance(value, dict) else value):
            wreck(part)
        if not isinstance(value, tuple):
            value.clear()


class BotSide:
    """Follows a game as the bots' processes do: from each seat's events, sent as bytes."""

    def __init__(self, played: Playout) -> None:
        game, players = played.game, played.case.players
        self._decode = wire.decision_decoder(game).decode
        self._observers = [game.observer(seat, players, played.options) for seat in range(players)]

    def check(self, played: Playout, state: State[Any], rng: Random) -> None:
        seat = rng.randrange(state.players) if state.to_move is None else state.to_move
        observer, view = self._observers[seat], state.view(seat)
        news = seen_by(seat, state.events[len(observer.seen) :])
        arrived = self._decode(wire.encode((0.0, news)))[1]
        for sent, got in zip(news, arrived, strict=True):
            if sent != got:
                problem = f"{short(sent)} reaches a bot as {short(got)}. Mend its annotations."
                raise BrokenRuleError("views", problem, line_of_definition(played.game, type(sent)))
        observer.see_all(arrived)
        if name := differing_field(view, observer.view(view.events, math.inf, bool(view.legal))):
            raise BrokenRuleError(
                "secrets",
                f"Seat {seat}'s view.{name} is {short(getattr(view, name))}, which its events do "
                "not tell it. Build a view from the seat's events alone.",
                line_of_definition(played.game, type(state).view),
            )
