"""Every seat of one match, by PettingZoo's parallel interface."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import ArrayLike

from ._batch import Batch, Options, check_action
from ._program import StrPath
from ._spaces import ActionSpace, Observation

if TYPE_CHECKING:
    from typing_extensions import Unpack

Infos = dict[str, dict[str, Any]]


class ParallelEnv:
    """Has the agents seat_0, seat_1 and so on, which all stay until the match ends.

    An agent whose turn it is not has a mask that allows only a pass, and a false info["to_act"].
    """

    render_mode = None

    def __init__(self, game: str, **options: Unpack[Options]) -> None:
        self._batch = Batch(game, None, "all", None, 1, options)
        self.metadata = {"name": f"bout_{game}", "render_modes": [], "is_parallelizable": True}
        self.players, self.layout = self._batch.players, self._batch.layout
        self.possible_agents = [f"seat_{seat}" for seat in range(self.players)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: self.layout.observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: self.layout.action_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> gymnasium.spaces.Box:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> ActionSpace:
        return self.action_spaces[agent]

    @property
    def num_agents(self) -> int:
        return len(self.agents)

    @property
    def max_num_agents(self) -> int:
        return self.players

    @property
    def unwrapped(self) -> ParallelEnv:
        return self

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Starts the match that `bout play --seed` would, or with no seed the next of a series."""
        self._batch.reset([seed] * self.players)
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays one step. An agent that is left out passes."""
        if not self.agents or self._batch.is_over():
            raise gymnasium.error.ResetNeeded("no match is under way; call reset")
        rows = np.zeros_like(self._batch.arrays["action"])
        for agent, action in actions.items():
            if agent not in self.agents:
                raise ValueError(f"there is no agent {agent!r}; the agents are {self.agents}")
            rows[self.agents.index(agent)] = check_action(action, rows.shape[1:], f"the action of {agent}")
        self._batch.step(rows)
        rewards = dict(zip(self.agents, self._batch.arrays["reward"].tolist(), strict=True))
        over = self._batch.is_over()
        terminations, truncations = dict.fromkeys(self.agents, over), dict.fromkeys(self.agents, False)
        if over:
            self.agents = []
        return self._observations(), rewards, terminations, truncations, self._infos()

    def _observations(self) -> dict[str, Observation]:
        return dict(zip(self.possible_agents, self._batch.arrays["observation"].copy(), strict=True))

    def _infos(self) -> Infos:
        return {agent: self._batch.info(seat) for seat, agent in enumerate(self.possible_agents)}

    def save_replay(self, path: StrPath) -> None:
        """Saves the last finished episode. It needs record=True."""
        self._batch.save_replay(path, 0)

    def render(self) -> None:
        """Does nothing. To watch an episode, save its replay and open it with `bout view`."""

    def close(self) -> None:
        self._batch.close()

    def __enter__(self) -> ParallelEnv:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
