"""Talks to bout. You should not need to change this file."""

from __future__ import annotations

import json
import math
import os
import random
import sys
from collections.abc import Callable
from typing import Any, Protocol, TypedDict, TypeVar

from game import GAME_NAME, Action, Rules, View

# Replies get a descriptor of their own, so that whatever else is printed, even by a library written
# in C or by a child process, goes to the log.
_replies = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
sys.stdout = sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)

_Value = TypeVar("_Value", bool, int, float, str)


class Clock(TypedDict):
    """A step may take stepMs and what is in the bank, which starts at bankMs and gains incrementMs."""

    stepMs: int
    bankMs: int
    incrementMs: int


class Result(TypedDict):
    """The standings, by seat. Rank 1 is the best."""

    scores: list[float]
    ranks: list[int]


class Setup:
    """What a bot is told before its match."""

    def __init__(self, message: dict[str, Any]) -> None:
        self.seat: int = message["seat"]
        self.players: list[str] = message["players"]
        self.rules: Rules = message["rules"]
        self.clock: Clock = message["clock"]
        self.seed: int = message["seed"]
        """The modules random and numpy.random have been seeded with this."""
        self.params: dict[str, Any] = message.get("params", {})

    def param(self, name: str, fallback: _Value) -> _Value:
        """Gives a parameter's value from bout.toml, --param or the tuner, or else the fallback."""
        value: _Value = self.params.get(name, fallback)
        return value


class Turn:
    """What comes with a view, and the means to log and to draw on the viewer's board."""

    def __init__(self, message: dict[str, Any]) -> None:
        self.step: int = message["step"]
        self.errors: list[str] = message["errors"]
        """Why orders in your previous action were ignored."""
        self.time_ms: int = message["timeMs"]
        """The most that this step may take."""
        self._shapes: list[dict[str, object]] = []
        self._metrics: dict[str, float | None] = {}

    def log(self, *values: object) -> None:
        """Adds a line to this step's log, as print does."""
        print(*values)

    def metric(self, name: str, value: float) -> None:
        """Records a number for this step, which the viewer charts and stats averages."""
        self._metrics[name] = float(value) if math.isfinite(value) else None

    def line(self, x: float, y: float, x2: float, y2: float, color: str = "") -> None:
        """Draws a line. Any CSS colour will do, and the default is your seat's."""
        self._draw("line", color, {"x": x, "y": y, "x2": x2, "y2": y2})

    def circle(self, x: float, y: float, radius: float, color: str = "") -> None:
        self._draw("circle", color, {"x": x, "y": y, "radius": radius})

    def cell(self, x: float, y: float, color: str = "") -> None:
        self._draw("cell", color, {"x": x, "y": y})

    def text(self, x: float, y: float, text: object, color: str = "") -> None:
        self._draw("text", color, {"x": x, "y": y}, str(text))

    def _draw(self, kind: str, color: str, numbers: dict[str, float], text: str = "") -> None:
        # A NaN in a drawing must not cost the action.
        if all(map(math.isfinite, numbers.values())):
            shape: dict[str, object] = {"type": kind, **numbers}
            if color:
                shape["color"] = color
            if text:
                shape["text"] = text
            self._shapes.append(shape)


class Player(Protocol):
    """Plays one match. It may also have a method end(result: Result)."""

    def act(self, view: View, turn: Turn) -> Action | None:
        """Decides one step. None passes."""


def _plain(value: object) -> object:
    """Turns the numbers and arrays of numpy and its kin into Python's own."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"an action cannot hold a {type(value).__name__}; use dicts, lists, strings and numbers")


encode = json.JSONEncoder(separators=(",", ":"), default=_plain).encode


def _seed(seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def _check_game(given: str) -> None:
    if given != GAME_NAME:
        sys.exit(
            f"This bot was written for {GAME_NAME}, but was given a match of {given}. "
            f"Start one for {given} with: @PROGRAM@ new {given} FOLDER --lang python"
        )


def run(new_player: Callable[[Setup], Player]) -> None:
    """Plays matches until the input ends, each with a new player."""
    if sys.stdin.isatty():
        print("This bot is waiting for a match. Start it with: @PROGRAM@ play GAME FOLDER house:idle")
    for line in sys.stdin.buffer:
        if line.isspace():
            continue
        message = json.loads(line)
        reply: dict[str, object]
        if message["type"] == "start":
            _check_game(message["game"])
            _seed(message["seed"])
            player = new_player(Setup(message))
            reply = {"ready": True, "reusable": True}
        elif message["type"] == "step":
            turn = Turn(message)
            reply = {"step": message["step"], "action": player.act(message["view"], turn)}
            if turn._shapes:
                reply["draw"] = turn._shapes
            if turn._metrics:
                reply["metrics"] = turn._metrics
        else:
            if message["type"] == "end" and hasattr(player, "end"):
                player.end(message["result"])
            continue
        sys.stdout.flush()
        _replies.write(encode(reply).encode() + b"\n")
        _replies.flush()
