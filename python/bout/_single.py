"""One seat of one match."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._batch import Batch, Opponent, Options, check_action
from ._program import StrPath
from ._spaces import Action, ActionSpace, Observation

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Env(gymnasium.Env[Observation, Action]):
    """Plays one seat against bots, whose turns pass within step."""

    action_space: ActionSpace

    def __init__(
        self, game: str, *, opponent: Opponent = None, seat: int | Literal["random"] = 0, **options: Unpack[Options]
    ) -> None:
        if str(seat) == "all":
            raise ValueError('an Env has one seat; for seat="all", use ParallelEnv or VectorEnv')
        self._batch = Batch(game, None, seat, opponent, 1, options)
        self.players, self.layout = self._batch.players, self._batch.layout
        self.observation_space = self.layout.observation_space()
        self.action_space = self.layout.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts the match that `bout play --seed` would, or with no seed the next of a series."""
        self._batch.reset([seed])
        super().reset(seed=None if seed is None else int(seed))
        return self._batch.arrays["observation"][0].copy(), self._batch.info(0)

    def step(self, action: Action) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        arrays = self._batch.arrays
        if self._batch.is_over():
            raise gymnasium.error.ResetNeeded("the match is over; call reset")
        self._batch.step(check_action(action, self.action_space.shape, "the action"))
        reward, terminated = float(arrays["reward"][0]), bool(arrays["terminated"][0])
        return arrays["observation"][0].copy(), reward, terminated, False, self._batch.info(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Returns info["action_mask"], under the name that sb3-contrib's MaskablePPO calls."""
        mask: NDArray[np.bool_] = self._batch.arrays["action_mask"][0].astype(bool)
        return mask

    def save_replay(self, path: StrPath) -> None:
        """Saves the last finished episode. It needs record=True."""
        self._batch.save_replay(path, 0)

    def close(self) -> None:
        self._batch.close()
