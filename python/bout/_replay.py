"""Reads replays."""

from __future__ import annotations

import json
import os
import subprocess
from collections.abc import Iterable
from typing import Any

from ._program import Error, StrPath, find


class Replay(list[dict[str, Any]]):
    """A match's frames, as docs/replays.md describes them: one start, the steps, and one end."""

    def __init__(self, result: dict[str, Any], frames: Iterable[dict[str, Any]]) -> None:
        super().__init__(frames)
        self.result = result
        """The replay's first line: the game, the seed, and each player's score and rank."""


def load_replay(path: StrPath, *, program: StrPath | None = None) -> Replay:
    """Reads a replay file of any game."""
    command = [find(program), "replay", "export", os.path.abspath(path), "--format", "jsonl", "-o", "-"]
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        raise Error(done.stderr.decode(errors="replace").strip())
    result, *frames = map(json.loads, done.stdout.splitlines())
    return Replay(result, frames)
