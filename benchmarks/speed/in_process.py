"""The rules and views with no sandbox, as a search or a training loop uses them."""

import random
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.speed import peers
from benchmarks.speed.measure import Measure, SideBySide
from engine.chance import SeededChance
from engine.game import Game, State, View
from engine.games import GAMES

SEATS = 4  # as at OpenSpiel's table
DECISIONS = 10_000


def measure() -> Iterator[Measure | str]:
    # One game after another. Python tunes shared code to the game that it runs, and taking turns
    # would keep undoing that, as no search or training does.
    costs = {name: _beside_openspiel(game) for name, game in GAMES.items()}

    def compared(name: str, ours: str, theirs: str, target: float, goal: float) -> Measure:
        skyjo = costs["skyjo"]
        figures = (f"{GAMES[game].title} {cost.microseconds(ours)}" for game, cost in costs.items())
        detail = f"{', '.join(figures)}; OpenSpiel's crazy_eights {skyjo.microseconds(theirs)}"
        name = f"{name}, times faster than OpenSpiel"
        return Measure(name, skyjo.ratio(theirs, ours), target, goal, detail)

    yield compared("Decision with its view", "viewed", "observed", target=1.3, goal=2)
    yield compared("legal and apply on a sample", "sampled", "unobserved", target=1.5, goal=3)


def _beside_openspiel(game: Game) -> SideBySide:
    return SideBySide(
        {
            "observed": partial(peers.openspiel_decision, observed=True),
            "viewed": partial(decision_with_view, game),
            "unobserved": partial(peers.openspiel_decision, observed=False),
            "sampled": partial(decision_in_sample, game),
        }
    )


def decision_with_view(game: Game) -> float:
    """Whole games of random play, with their shuffles."""
    rng, decisions = random.Random(0), 0
    start = time.process_time()
    while decisions < DECISIONS:
        state = _new_game(game, decisions)
        while (seat := state.to_move) is not None:
            state.apply(rng.choice(state.view(seat).legal))
            decisions += 1
    return (time.process_time() - start) / decisions


def decision_in_sample(game: Game) -> float:
    """Random play from a sample to the end of the game, with the later rounds' shuffles."""
    rng, decisions, seconds = random.Random(0), 0, 0.0
    state = _new_game(game, 0)
    for _ in range(3 * SEATS):
        state.apply(rng.choice(state.legal()))
    view = state.view(0)
    while decisions < DECISIONS:
        state = view.sample(rng)
        start = time.process_time()
        while state.to_move is not None:
            state.apply(rng.choice(state.legal()))
            decisions += 1
        seconds += time.process_time() - start
    return seconds / decisions


def _new_game(game: Game, number: int) -> State[View]:
    return game.start(SEATS, game.resolve_options({}), SeededChance(str(number)))
