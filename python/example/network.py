"""A small policy for any game. The same code runs on torch's tensors in training, and on numpy's arrays in the bot."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Spaces = Mapping[str, Any]
"""The parts of the observation and the heads of the action, as `bout env encode` gives them."""


def shapes(spaces: Spaces, width: int) -> dict[str, tuple[int, ...]]:
    """Lists the weights. Heads that are "of" a part share one network over its rows, such as the units."""
    towers = {heads.get("of") or "" for heads in spaces["action"]}
    found: dict[str, tuple[int, ...]] = {"in": (width,)}
    for part in spaces["observation"]:
        found["in." + part["name"]] = (math.prod(part["shape"][part["name"] in towers :]), width)
    for tower in sorted(towers):
        found["hidden." + tower], found["hidden.bias." + tower] = (width, width), (width,)
    for heads in spaces["action"]:
        size = heads["choices"] * (1 if heads.get("of") else heads["count"])
        found["out." + heads["name"]], found["out.bias." + heads["name"]] = (width, size), (size,)
    return found


def logits(weights: Mapping[str, Any], spaces: Spaces, observations: Any, masks: Any) -> list[Any]:
    """Returns an array of (batch, count, choices) for each run of heads. A masked choice gets a very low logit."""
    batch, start, shared, rows = len(observations), 0, weights["in"], {}
    for part in spaces["observation"]:
        name, size = part["name"], math.prod(part["shape"])
        values, start = observations[:, start : start + size], start + size
        if "hidden." + name in weights:
            rows[name] = values.reshape(batch, part["shape"][0], -1) @ weights["in." + name]
        else:
            shared = shared + values @ weights["in." + name]
    features, found, start = {}, [], 0
    for heads in spaces["action"]:
        name, tower, size = heads["name"], heads.get("of") or "", heads["count"] * heads["choices"]
        if tower not in features:
            first = (rows.get(tower, 0) + shared[..., None, :]).clip(min=0)
            features[tower] = (first @ weights["hidden." + tower] + weights["hidden.bias." + tower]).clip(min=0)
        scores = (features[tower] @ weights["out." + name] + weights["out.bias." + name]).reshape(batch, size)
        allowed, start = masks[:, start : start + size], start + size
        found.append((scores + (allowed - 1) * 1e4).reshape(batch, heads["count"], -1))
    return found


def choose(
    weights: Mapping[str, Any], spaces: Spaces, observations: Any, masks: Any, rng: np.random.Generator
) -> NDArray[Any]:
    """Samples an action for each observation. A little chance keeps a unit from pacing back and forth."""
    temperature = 0.3
    runs = logits(weights, spaces, np.asarray(observations, np.float32), np.asarray(masks, np.float32))
    return np.concatenate([(run + temperature * rng.gumbel(size=run.shape)).argmax(-1) for run in runs], axis=1)
