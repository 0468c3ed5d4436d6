"""A bot that passes. The types of the view and the action are in game.py."""

from __future__ import annotations

from game import Action, View
from protocol import Setup, Turn, run


class Bot:
    """Plays one match. Keep what you want to remember in self."""

    def __init__(self, setup: Setup) -> None:
        self.rules = setup.rules

    def act(self, view: View, turn: Turn) -> Action | None:
        return None


if __name__ == "__main__":
    run(Bot)
