"""The arrays that all three environments are views of."""

from __future__ import annotations

import operator
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._program import Server, StrPath, encode
from ._spaces import Layout

_PROTOCOL = 1
_MAX_SEED = 2**53 - 1
_NEXT_EPISODE, _KEEP_EPISODE = -1, -2
_SEATS = {"random": -1, "all": -2}

Seat = int | Literal["random", "all"]
Opponent = StrPath | Sequence[StrPath] | None

# These are in every info, and ENDING is in that of an episode's last step.
ALWAYS = ("action_mask", "to_act", "seed", "seat")
ENDING = ("outcome", "score", "forfeit")


class Options(TypedDict, total=False):
    """The keyword arguments that every environment takes."""

    preset: str | None
    """The set of rules to start from."""
    rules: Mapping[str, Any] | None
    """Rules to change, as in a --rules file."""
    map: StrPath | None
    """A shipped map's name, or a map file."""
    players: int | None
    """The number of seats. The default is 2, or the nearest that the game takes."""
    reward: Literal["outcome", "margin"]
    """The outcome at the end, which is the default, or each step's change in the lead over the best rival."""
    expert: str | None
    """A house bot, whose choices are then in info["expert"]."""
    record: bool
    """Whether to keep the last finished episode, for save_replay."""
    program: StrPath | None
    """The bout program, or an organiser's. The default is $BOUT, or bout on PATH."""


class Batch:
    """Matches in a child process, with a row in each array for each of the caller's seats."""

    def __init__(
        self, game: str, rows: int | None, seat: Seat, opponent: Opponent, threads: int, options: Options
    ) -> None:
        if unknown := options.keys() - Options.__optional_keys__:
            known = ", ".join(Options.__annotations__)
            raise TypeError(f"unexpected argument {min(unknown)!r}; beside those in the signature there are {known}")
        if not (seat in _SEATS if isinstance(seat, str) else isinstance(seat, int | np.integer) and seat >= 0):
            raise ValueError(f'seat must be a number from 0, "random" or "all", not {seat!r}')
        if opponent is None:
            opponent = [] if seat == "all" else "house:random"
        opening = {
            "protocol": _PROTOCOL,
            "game": game,
            "rows": rows,
            "seat": _SEATS[seat] if isinstance(seat, str) else seat,
            "opponents": [opponent] if isinstance(opponent, str | os.PathLike) else list(opponent),
            "threads": threads,
            "reward": "outcome",
            **options,
        }
        self._server = Server(options.get("program"), opening)
        welcome = self._server.welcome
        self.players: int = welcome["players"]
        self.layout = Layout.from_json(welcome["spaces"])
        self.keys = ALWAYS + (("expert",) if options.get("expert") else ())
        self.arrays: dict[str, NDArray[Any]] = {}
        for place in welcome["arrays"]:
            array = np.ndarray[Any, Any](place["shape"], place["dtype"], self._server.memory, place["offset"])
            array.flags.writeable = place["name"] in ("action", "next_seed")
            self.arrays[place["name"]] = array

    def reset(self, seeds: Sequence[int | None], only: ArrayLike = True) -> None:
        """Starts matches again. It takes a seed for each row, and looks at that of each match's first."""
        checked = [_NEXT_EPISODE if seed is None else _check_seed(seed) for seed in seeds]
        self._server.settle()
        self.arrays["next_seed"][:] = np.where(only, checked, _KEEP_EPISODE)
        self._server.ask(b"reset\n")

    def step(self, actions: ArrayLike) -> None:
        """Takes an array of the shape of arrays["action"]."""
        self._server.settle()
        self.arrays["action"][:] = actions
        self._server.ask(b"step\n")

    def is_over(self) -> bool:
        """Says whether the first match has ended, be it in a step that was interrupted."""
        self._server.settle()
        return bool(self.arrays["terminated"][0])

    def info(self, row: int) -> dict[str, Any]:
        """Copies one row's info."""
        keys = self.keys + ENDING if self.arrays["terminated"][row] else self.keys
        values = {key: self.arrays[key][row] for key in keys}
        return {key: value.copy() if value.ndim else value.item() for key, value in values.items()}

    def save_replay(self, path: StrPath, row: int) -> None:
        self._server.ask(encode({"row": row, "path": os.path.abspath(path)}))

    def close(self) -> None:
        self._server.close()


def _check_seed(seed: int) -> int:
    if not 0 <= operator.index(seed) <= _MAX_SEED:
        raise ValueError(f"a seed must be from 0 to {_MAX_SEED}, not {seed}")
    return seed


def check_action(action: ArrayLike, shape: tuple[int, ...], name: str) -> NDArray[Any]:
    """Refuses what numpy would round or broadcast. The child checks the ranges."""
    problem = f"{name} must be an array of integers with the shape {shape}"
    try:
        array = np.asarray(action)
    except ValueError as error:
        raise ValueError(f"{problem}, not {action!r:.200}") from error
    if array.shape != shape or array.dtype.kind not in "iu":
        raise ValueError(f"{problem}, not of {array.dtype} with the shape {array.shape}: {action!r:.200}")
    return array
