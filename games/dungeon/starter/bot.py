"""Finds some gold and a portal, loots what else it sees, and leaves when the fire starts.

To do better: buy more adventurers, stay for as long as the fire allows, or rob the other teams.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from game import Action, Direction, Entity, EntityType, View
from protocol import Setup, Turn, run

Tile = tuple[int, int]
SIDES: dict[Direction, Tile] = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}
LOOT = ("gold", "chest", "vase")
# Chests, vases and doors are no obstacles: walking into one breaks it.
OBSTACLES = ("wall", "spawner", "heal", "portal", "spikes")
LARGEST_MAP = 64


class Bot:
    """Plays one match. Keep what you want to remember in self."""

    def __init__(self, setup: Setup) -> None:
        self.rules = setup.rules
        # bout.toml explains these, and its values come first.
        self.leave_at = self.rules["corruptionStartAt"] + setup.param("linger", 0)
        self.scout = setup.param("scout", True)
        # Every round has the same map, so these last for the match.
        self.things: dict[Tile, EntityType] = {}
        self.explored: set[Tile] = set()

    def act(self, view: View, turn: Turn) -> Action:
        state = view["gameState"]
        me = next((e for e in state["entities"] if e["type"] == "adventurer" and e["team"] == view["you"]), None)
        if me is None:
            return {}
        here = (me["x"], me["y"])
        self.remember(here, state["entities"])

        if state["turn"] == self.rules["corruptionStartAt"]:
            turn.log("the fire starts, and I carry", me["gold"])
        turn.metric("carrying", me["gold"])
        needs_portal = state["turn"] >= self.leave_at or (self.scout and "portal" not in self.things.values())
        wanted = ("portal",) if needs_portal and me["gold"] > 0 else LOOT
        way = None
        if any(thing in wanted for thing in self.things.values()):
            way = self.first_step(here, turn, lambda tile: self.things.get(tile) in wanted)
        if way is None:
            way = self.first_step(here, turn, lambda tile: tile not in self.explored and tile not in self.things)
        return {"moves": [{"adventurerId": me["id"], "direction": way}]} if way else {}

    def remember(self, here: Tile, entities: list[Entity]) -> None:
        # What is next to us is surely in sight, so if it is not listed any more it has gone.
        for dx, dy in [(0, 0), *SIDES.values()]:
            self.things.pop((here[0] + dx, here[1] + dy), None)
            self.explored.add((here[0] + dx, here[1] + dy))
        for entity in entities:
            if entity["type"] not in ("adventurer", "corruption"):
                self.things[entity["x"], entity["y"]] = entity["type"]

    def first_step(self, start: Tile, turn: Turn, is_goal: Callable[[Tile], bool]) -> Direction | None:
        """Searches breadth first for the nearest goal, taking unseen tiles for floor."""
        queue: deque[tuple[Tile, Direction | None]] = deque([(start, None)])
        reached = {start}
        while queue:
            (x, y), first = queue.popleft()
            for way, (dx, dy) in SIDES.items():
                tile = (x + dx, y + dy)
                if tile in reached or min(tile) < 0 or max(tile) >= LARGEST_MAP:
                    continue
                reached.add(tile)
                if is_goal(tile):
                    turn.cell(*tile)
                    return first or way
                if self.things.get(tile) not in OBSTACLES:
                    queue.append((tile, first or way))
        return None


if __name__ == "__main__":
    run(Bot)
