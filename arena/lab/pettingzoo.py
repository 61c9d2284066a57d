"""Each game as a PettingZoo environment. See docs/training.md."""

from collections.abc import Mapping
from typing import Any

try:
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "The environments need PettingZoo, which is optional. Run: pip install pettingzoo",
        name=error.name,
    ) from error

from arena.lab import _environment

__all__ = ["env"]


def env(
    game: str,
    seats: int = 2,
    options: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Any, Any]:
    """An AEC environment. An episode is one game, and the reward is the share of its win."""
    return OrderEnforcingWrapper(_environment.CardGameEnv(game, seats, options, render_mode))
