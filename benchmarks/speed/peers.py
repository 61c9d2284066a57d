"""Other engines, at their own games: neither has Skyjo. Each figure is CPU seconds a decision."""

import contextlib
import importlib
import io
import random
import sys
import time
from functools import cache
from typing import Any

_INSTALL = (
    "pip install open_spiel==2.0.2 flask jsonschema requests && "
    "pip install --no-deps kaggle-environments==1.33.2"
)


@cache
def _peer(name: str) -> Any:
    try:
        # kaggle-environments lists each game whose libraries are missing.
        with contextlib.redirect_stdout(io.StringIO()):
            return importlib.import_module(name)
    except ImportError as error:
        sys.exit(f"This part needs the peers ({error}). Install them with: {_INSTALL}")


def kaggle_step() -> float:
    """connectx, with two trivial agents in its own process and no isolation."""

    def first_open_column(observation: Any, configuration: Any) -> int:
        return next(c for c in range(configuration.columns) if not observation.board[c])

    environment = _peer("kaggle_environments").make("connectx")
    start = time.process_time()
    steps = sum(len(environment.run([first_open_column] * 2)) - 1 for _ in range(5))
    return (time.process_time() - start) / steps


def openspiel_decision(observed: bool) -> float:
    """crazy_eights at four seats, in random play. Its deals and draws count as ours do."""
    game = _peer("pyspiel").load_game("crazy_eights", {"players": 4})
    rng, decisions = random.Random(0), 0
    start = time.process_time()
    for _ in range(150):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.legal_actions()))
                continue
            if observed:
                state.observation_tensor()
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
    return (time.process_time() - start) / decisions
