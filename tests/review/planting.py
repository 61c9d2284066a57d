"""Plays games with one blunder in each. What counts as a blunder is plain arithmetic on cards."""

import contextlib
import importlib
import runpy
import sys
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import bots
from bots.expoker.expert import bot as expoker_expert
from bots.expoker.steady import hand_after
from bots.review import review_game
from engine.chance import SeededChance
from engine.game import Game
from engine.games import expoker, find_game, golf

BLUNDER = 8  # points thrown away, at least


class Played(NamedTuple):
    game: Game
    players: int
    options: dict
    seed: str
    actions: list
    blunder: int | None = None  # the move, which is seat 0's

    def start(self):
        return self.game.start(self.players, self.options, SeededChance(self.seed))

    def review(self, seat=0, **more):
        moves, chance = [(action, None) for action in self.actions], SeededChance(self.seed)
        return review_game(self.game, self.players, self.options, chance, moves, seat, **more)


@cache
def _grid_expert(name):
    folder = Path(bots.__file__).parent / "grid/expert"
    sys.path.insert(0, str(folder))
    try:
        with contextlib.chdir(folder):
            return runpy.run_path("bot.py")["Expert"](name)
    finally:
        sys.path.remove(str(folder))
        del sys.modules["judge"], sys.modules["variants"]


def _act_as_grid_expert(view):
    if view.phase == "flip":
        return view.legal[0]
    expert = _grid_expert(f"golf{view.options['cards']}" if "cards" in view.options else "skyjo")
    expert.turns = 0  # one copy plays every seat of every game
    return expert.act(view)


def house_bot(game, name):
    """A house bot's `act`, in this process, for one seat of one game."""
    if name != "expert":
        return importlib.import_module(f"bots.{game}.{name}").act
    if game != "expoker":
        return _act_as_grid_expert
    memory = expoker_expert.Memory()

    def act(view):
        expoker_expert.MEMORY = memory
        return expoker_expert.act(view)

    return act


def _spoiled_grids(view, own):
    """Puts a card in place of a far lower one, in a column that has none like it."""
    if view.phase == "flip":
        return []
    points, width = (golf.points, 3) if "cards" in view.options else (int, 4)
    card = view.discards[-1] if view.drawn is None else view.drawn
    return [
        action
        for action in view.legal
        if action.kind in ("take", "keep")
        and action != own
        and view.grid[action.slot] is not None
        and points(card) - points(view.grid[action.slot]) >= BLUNDER
        and all(view.grid[s] != card for s in view.grid if s % width == action.slot % width)
    ]


def _spoiled_kit_grids(view, own):
    """The same, where rows match too: no card like it shows. Allegra's shared slots are spared."""
    card = view.discards[-1] if view.drawn is None else view.drawn
    showing = view.grids[view.seat].showing
    return [
        action
        for action in view.legal
        if action.kind in ("take", "keep")
        and action != own
        and not (hasattr(view, "area") and view.shared_with(action.slot) is not None)
        and type(card) is type(showing[action.slot]) is int
        and card - showing[action.slot] >= BLUNDER
        and card not in showing
    ]


def _spoiled_hands(view, own):
    """Leaves a hand that scores far less than it did, and than the bot's own move would."""
    if view.phase != "turn":
        return []
    target = view.targets[view.seat]
    due = min(expoker.score(hand, target) for hand in (view.hand, hand_after(view, own)))
    return [
        action
        for action in view.legal
        if action.kind != "bid" and due - expoker.score(hand_after(view, action), target) >= BLUNDER
    ]


def play(name, bot, seed, players=2, options=None, plant_from=None):
    """A game between copies of a house bot. Seat 0 blunders at its first chance from a move on."""
    game, rng = find_game(name), Random(seed)
    played = Played(game, players, game.resolve_options(options or {}), seed, [])
    state, acts = played.start(), [house_bot(name, bot) for _ in range(players)]
    spoilers = {"skyjo": _spoiled_grids, "golf": _spoiled_grids, "expoker": _spoiled_hands}
    spoil, blunder = spoilers.get(name, _spoiled_kit_grids), None
    while (seat := state.to_move) is not None:
        view, move = state.view(seat), len(played.actions) + 1
        action = acts[seat](view)
        is_due = seat == 0 and plant_from and move >= plant_from and not blunder
        if is_due and (blunders := spoil(view, action)):
            action, blunder = rng.choice(blunders), move
        state.apply(action)
        played.actions.append(action)
    return played._replace(blunder=blunder)


def planted_games(name, bot, count, players=2, options=None, seed="planted"):
    """Games with a blunder each, spread from their start to their end."""
    length = len(play(name, bot, seed, players, options).actions)
    rng = Random(seed)
    while count:
        start = rng.randint(1, length * 5 // 4)
        played = play(name, bot, str(rng.random()), players, options, start)
        if played.blunder:
            count -= 1
            yield played


def is_found(played):
    return played.blunder in [mistake.move for mistake in played.review().costliest(3)]
