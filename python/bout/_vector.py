"""Many matches, stepped at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._batch import ENDING, Batch, Opponent, Options, Seat, check_action
from ._program import StrPath
from ._spaces import ActionBatchSpace, ActionSpace, Observation

if TYPE_CHECKING:
    from typing_extensions import Unpack


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Plays one seat in each of `num_envs` matches, against bots.

    With seat="all", environment i is seat i % players of match i // players. A match that has ended starts again at
    the next step, which ignores its action. With copy=False, the arrays that a call returns are read-only, and the
    next call overwrites them.
    """

    metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}
    single_action_space: ActionSpace

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        opponent: Opponent = None,
        seat: Seat = 0,
        threads: int = 1,
        copy: bool = True,
        **options: Unpack[Options],
    ) -> None:
        self.closed = True  # Should the next line fail, there is nothing to close.
        if not isinstance(num_envs, int | np.integer):
            raise ValueError(f"num_envs must be a whole number, not {num_envs!r}")
        self._batch = Batch(game, num_envs, seat, opponent, threads, options)
        self.closed, self.num_envs, self.copy = False, num_envs, copy
        self.players, self.layout = self._batch.players, self._batch.layout
        self.single_observation_space = self.layout.observation_space()
        self.single_action_space = self.layout.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = ActionBatchSpace(self.single_action_space.nvec, num_envs)
        self._rows_per_match = self.players if seat == "all" else 1

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Starts match i with the seed `seed + i` or `seed[i]`. options["reset_mask"] can pick environments."""
        matches = self.num_envs // self._rows_per_match
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * matches
        elif isinstance(seed, int | np.integer):
            seeds = range(seed, seed + matches)
        elif len(seeds := seed) != matches:
            raise ValueError(f"give one seed, or one for each of the {matches} matches, not {len(seeds)}")
        picked = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs)), bool)
        if picked.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have the shape ({self.num_envs},), not {picked.shape}")
        picked = picked.reshape(matches, -1).any(axis=1).repeat(self._rows_per_match)
        self._batch.reset([one for one in seeds for _ in range(self._rows_per_match)], picked)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        return self._get("observation"), self._info()

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]:
        """Plays an action in each match, and then the opponents' turns. No episode is ever truncated."""
        self._batch.step(check_action(actions, self._batch.arrays["action"].shape, "actions"))
        truncated = np.zeros(self.num_envs, bool)
        return self._get("observation"), self._get("reward"), self._get("terminated"), truncated, self._info()

    def _get(self, name: str) -> NDArray[Any]:
        array = self._batch.arrays[name]
        return array.copy() if self.copy else array

    def _info(self) -> dict[str, Any]:
        # By Gymnasium's convention, info["_key"] says which environments have info["key"].
        info, every, ended = {}, np.ones(self.num_envs, bool), self._get("terminated")
        for key in self._batch.keys:
            info[key], info["_" + key] = self._get(key), every
        for key in ENDING:
            info[key], info["_" + key] = self._get(key), ended
        return info

    def save_replay(self, path: StrPath, index: int = 0) -> None:
        """Saves the last finished episode of one environment. It needs record=True."""
        self._batch.save_replay(path, index)

    def close_extras(self, **kwargs: Any) -> None:
        self._batch.close()

    def __enter__(self) -> VectorEnv:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
