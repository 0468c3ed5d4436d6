"""The shapes of a game's observations and actions."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

Observation = NDArray[np.float32]
Action = NDArray[np.integer[Any]]

_Array = TypeVar("_Array", bound=Any)


@dataclass(frozen=True)
class Part:
    """A named stretch of an observation."""

    name: str
    shape: tuple[int, ...]


@dataclass(frozen=True)
class Heads:
    """A run of `count` like heads of an action. `of` may name a part that has a row for each."""

    name: str
    count: int
    choices: int
    of: str | None = None


@dataclass(frozen=True)
class Layout:
    """Names the stretches of the flat arrays. The game's rulebook explains each."""

    observation: tuple[Part, ...]
    action: tuple[Heads, ...]

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> Layout:
        """Reads the spaces as `bout env encode` gives them."""
        parts = tuple(Part(part["name"], tuple(part["shape"])) for part in value["observation"])
        return cls(parts, tuple(Heads(**heads) for heads in value["action"]))

    def split_observation(self, observation: _Array) -> dict[str, _Array]:
        """Cuts the last axis of an array or tensor into the parts, each in its own shape."""
        return _split(observation, {part.name: part.shape for part in self.observation})

    def split_mask(self, mask: _Array) -> dict[str, _Array]:
        """Cuts the last axis of a mask, or of logits, into arrays of (..., count, choices)."""
        return _split(mask, {heads.name: (heads.count, heads.choices) for heads in self.action})

    def split_action(self, action: _Array) -> dict[str, _Array]:
        """Cuts the last axis of an action into arrays of (..., count)."""
        return _split(action, {heads.name: (heads.count,) for heads in self.action})

    def observation_space(self) -> spaces.Box:
        return spaces.Box(-1, 1, (sum(math.prod(part.shape) for part in self.observation),), np.float32)

    def action_space(self) -> ActionSpace:
        return ActionSpace([heads.choices for heads in self.action for _ in range(heads.count)])


def _split(array: _Array, shapes: dict[str, tuple[int, ...]]) -> dict[str, _Array]:
    size = sum(map(math.prod, shapes.values()))
    if array.shape[-1] != size:
        raise ValueError(f"the last axis must have {size} values, for {', '.join(shapes)}, not {array.shape[-1]}")
    pieces, start = {}, 0
    for name, shape in shapes.items():
        end = start + math.prod(shape)
        pieces[name], start = array[..., start:end].reshape(*array.shape[:-1], *shape), end
    return pieces


class ActionSpace(spaces.MultiDiscrete):
    """A MultiDiscrete that can also be sampled under info["action_mask"]."""

    def sample(self, mask: Any = None, probability: Any = None) -> Action:
        """Draws an allowed action for a flat mask, or one for each row of a batch of them."""
        if not isinstance(mask, np.ndarray):
            return super().sample(mask, probability)
        return _draw(self.np_random, self.nvec, mask)


class ActionBatchSpace(spaces.Box):
    """The Box that Gymnasium makes of a batch of MultiDiscretes, which can also be sampled under a batch of masks."""

    def __init__(self, nvec: NDArray[np.integer[Any]], rows: int) -> None:
        super().__init__(0, np.tile(nvec - 1, (rows, 1)), dtype=np.int64)

    def sample(self, mask: Any = None, probability: Any = None) -> Action:
        """Draws an action for each environment, and under a mask an allowed one."""
        if mask is None:
            return super().sample(mask, probability)
        if np.shape(mask)[:-1] != self.shape[:1]:
            raise ValueError(
                f"give a mask for each of the {self.shape[0]} environments, not the shape {np.shape(mask)}"
            )
        return _draw(self.np_random, self.high[0] + 1, np.asarray(mask))


def _draw(rng: np.random.Generator, nvec: NDArray[Any], mask: NDArray[Any]) -> Action:
    # Each head draws one of its allowed choices, which are numbered along the whole batch.
    allowed = np.flatnonzero(mask)
    starts = np.cumsum(nvec) - nvec
    if mask.shape[-1:] != (nvec.sum(),) or not mask[..., starts].all():
        raise ValueError(f"a mask has {nvec.sum()} values, and allows choice 0 of every head")
    starts = (np.arange(0, mask.size, mask.shape[-1])[:, None] + starts).ravel()
    first = np.searchsorted(allowed, starts)
    drawn = allowed[rng.integers(first, np.append(first[1:], len(allowed)))]
    action: Action = (drawn - starts).reshape(*mask.shape[:-1], len(nvec))
    return action
