"""Walks to the nearest tile that is not its own, and drops each balloon at once.

To do better: fetch crates, prefer your rivals' tiles, or save a balloon for an ambush.
"""

from __future__ import annotations

from game import Action, View
from protocol import Setup, Turn, run


class Bot:
    """Plays one match. Keep what you want to remember in self."""

    def __init__(self, setup: Setup) -> None:
        self.rules = setup.rules
        # bout.toml explains these, and its values come first.
        self.detour = setup.param("detour", 0)
        self.drop_from = setup.param("dropFrom", 0)

    def act(self, view: View, turn: Turn) -> Action | None:
        me = view["painters"][view["seat"]]
        wanted = [
            (abs(x - me["x"]) + abs(y - me["y"]) + (self.detour if paint < 0 else 0), y, x)
            for y, row in enumerate(view["floor"])
            for x, paint in enumerate(row)
            if paint != view["seat"] and (x, y) != (me["x"], me["y"])
        ]
        if me["soaked"] > 0 or not wanted:
            return None
        _, y, x = min(wanted)
        turn.cell(x, y)
        action: Action = {"drop": view["carrying"] > 0 and view["turn"] >= self.drop_from}
        if x != me["x"]:
            action["move"] = "east" if x > me["x"] else "west"
        else:
            action["move"] = "south" if y > me["y"] else "north"
        return action


if __name__ == "__main__":
    run(Bot)
