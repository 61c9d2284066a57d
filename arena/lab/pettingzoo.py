"""Each game as a PettingZoo environment. See docs/training.md."""

import operator
from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any

import numpy
from numpy.typing import NDArray

from arena.lab._arguments import game_and_options, seats_or_fewest, seed_text
from engine.chance import SeededChance
from engine.errors import unknown_name
from engine.game import Action, IllegalActionError, State, View
from engine.play.match import deal_seed
from engine.play.record import win_share

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "The environments need PettingZoo, which is optional. Run: pip install pettingzoo",
        name=error.name,
    ) from error

__all__ = ["env"]

_Observation = dict[str, NDArray[Any]]

_RENDER_MODES = ("ansi", "human")


def env(
    game: str,
    seats: int | None = None,
    options: Mapping[str, object] | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Any, Any]:
    """An AEC environment. An episode is one game, and the reward is the share of its win."""
    seats = seats_or_fewest(game, seats)
    return OrderEnforcingWrapper(_CardGameEnv(game, seats, options, render_mode))


class _CardGameEnv(AECEnv[str, _Observation, Any]):
    def __init__(
        self, game: str, seats: int, options: Mapping[str, object] | None, render_mode: str | None
    ) -> None:
        self._game, self._options = game_and_options(game, seats, options)
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise unknown_name("render mode", str(render_mode), _RENDER_MODES)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"{self._game.name}_v{self._game.rules}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(seats)]
        self._features = import_module(f"engine.games.{self._game.name}").features
        self._seed, self._next_deal = seed_text(None), 0

        inputs, actions = len(self._features(self._deal().view(0))), len(self._game.actions)
        self.observation_spaces = {
            agent: _observation_space(inputs, actions) for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Starts the first deal of `seed`, or else the next deal. `options` is ignored."""
        if seed is not None:
            self._seed, self._next_deal = seed_text(seed), 0
        self._state = self._deal()
        self._next_deal += 1
        self._printed = 0
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._pass_the_turn()

    def observe(self, agent: str) -> _Observation:
        view = self._state.view(self.possible_agents.index(agent))
        mask = numpy.zeros(len(self._game.actions), numpy.int8)
        mask[[self._game.action_codes[action] for action in view.legal]] = 1
        numbers = numpy.array(self._features(view), numpy.float32)
        return {"observation": numbers, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._state.apply(self._decode(action))
        self._pass_the_turn()

    def render(self) -> str | None:
        if self.render_mode is None:
            logger.warn('There is nothing to render. Pass render_mode="ansi" or "human" to env.')
            return None
        events = self._state.events[self._printed :]
        text = "".join(f"{line}\n" for line in self._game.tell(events, self.possible_agents))
        if self.render_mode == "ansi":
            return text
        print(text, end="")
        self._printed += len(events)
        return None

    def close(self) -> None:
        """Does nothing. PettingZoo asks for this wherever there is `render`."""

    def _deal(self) -> State[View]:
        chance = SeededChance(deal_seed(self._seed, self._next_deal))
        return self._game.start(len(self.possible_agents), self._options, chance)

    def _decode(self, action: Any) -> Action:
        actions = self._game.actions
        with suppress(TypeError, IndexError):
            if (place := operator.index(action)) >= 0:  # or Python would count from the end
                return actions[place]
        raise IllegalActionError(
            f"An action is a whole number from 0 to {len(actions) - 1}, not {action!r:.40}."
        )

    def _pass_the_turn(self) -> None:
        if self._state.to_move is None:
            self._finish()
        else:
            self.agent_selection = self.possible_agents[self._state.to_move]
        if self.render_mode == "human":
            self.render()

    def _finish(self) -> None:
        scores, ranks = self._state.scores(), self._state.ranks()
        for seat, agent in enumerate(self.possible_agents):
            self.rewards[agent] = win_share(ranks, seat)
            self.terminations[agent] = True
            self.infos[agent] = {"score": scores[seat], "rank": ranks[seat]}
        self._accumulate_rewards()


def _observation_space(inputs: int, actions: int) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(-1, 1, (inputs,), numpy.float32),
        action_mask=spaces.Box(0, 1, (actions,), numpy.int8),
    )
