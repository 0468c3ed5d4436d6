"""The real engine, for trying moves. You should not need to change this file."""

from __future__ import annotations

import json
import os
import subprocess
import weakref
from collections.abc import Sequence
from typing import Any, TypedDict

from game import GAME_NAME, Action, View
from protocol import Result, Setup, encode


class Answer(TypedDict):
    """The match after a step. The lists but toAct are by seat, and result is None until it is over."""

    toAct: list[int]
    views: list[View]
    errors: list[list[str]]
    scores: list[float]
    result: Result | None


class _Ignored(TypedDict, total=False):
    errors: list[list[str]]
    """By seat, why orders of the candidate were ignored, if any were."""


class Playout(_Ignored):
    """Where one playout ended. first is its candidate's place in the list, or 0."""

    scores: list[float]
    ranks: list[int]
    steps: int
    over: bool
    first: int


class Sim:
    """A match of your own, under the rules of the real one. Make it in Bot.__init__; it ends with the Bot."""

    def __init__(self, setup: Setup) -> None:
        command = [os.environ.get("BOUT", "@PROGRAM@"), "sim", "-"]
        self._process: Any = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        weakref.finalize(self, _stop, self._process)
        self._send({"game": GAME_NAME, "rules": setup.rules, "players": len(setup.players), "seed": setup.seed})
        self.ask({"want": []})

    def reset(self, seed: int, bots: Sequence[str | None] | None = None) -> None:
        """Starts a new match. bots may give seats to bots, such as "house:greedy"."""
        self.ask({"reset": {"seed": seed, "bots": bots}, "want": []})

    def set_view(self, view: View) -> None:
        """Goes to the position that a view shows."""
        self.ask({"view": view, "want": []})

    def set_state(self, state: object) -> None:
        """Goes to a position, in the form that the rulebook gives."""
        self.ask({"state": state, "want": []})

    def save(self, slot: int) -> None:
        self.ask({"save": slot, "want": []})

    def load(self, slot: int) -> None:
        self.ask({"load": slot, "want": []})

    def step(self, actions: Sequence[Action | None]) -> Answer:
        """Plays an action for each seat. None passes."""
        answer: Answer = self.ask({"actions": actions, "want": ["toAct", "views", "errors", "scores", "result"]})
        return answer

    def playouts(
        self,
        count: int,
        steps: int,
        bots: Sequence[str | None] | None = None,
        seed: int = 0,
        first: Sequence[Sequence[Action | None]] = (),
    ) -> list[Playout]:
        """Has house bots play on, count times for each candidate in first, and changes nothing.

        A candidate has an action for each seat, or None to leave it to the bot. The default bot is house:random.
        """
        asked = {"count": count, "steps": steps, "bots": bots, "seed": seed, "first": first}
        playouts: list[Playout] = self.ask({"playouts": asked, "want": []})["playouts"]
        return playouts

    def ask(self, line: object) -> Any:  # noqa: ANN401
        """Sends any line that `@PROGRAM@ sim` takes, and returns its answer."""
        self._send(line)
        answer = self._process.stdout.readline()
        if not answer:
            raise RuntimeError("the simulator has stopped; the log above says why")
        return json.loads(answer)

    def _send(self, line: object) -> None:
        self._process.stdin.write(encode(line).encode() + b"\n")
        self._process.stdin.flush()


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.communicate()
