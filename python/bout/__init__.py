"""Learning environments on the engines of bout's contests. docs/learning.md is the manual."""

from ._batch import Options
from ._parallel import ParallelEnv
from ._program import Error
from ._replay import Replay, load_replay
from ._single import Env
from ._spaces import ActionSpace, Heads, Layout, Part
from ._vector import VectorEnv

__all__ = [
    "ActionSpace",
    "Env",
    "Error",
    "Heads",
    "Layout",
    "Options",
    "ParallelEnv",
    "Part",
    "Replay",
    "VectorEnv",
    "load_replay",
]
