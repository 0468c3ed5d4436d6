"""What bots are told, and what they answer. The schemas, and so the starters' types, come from these classes.

After a change, run: python3 -m kit schemas
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from typing import Annotated

from kit import Range


class Direction(Enum):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


OFFSETS = {Direction.NORTH: (0, -1), Direction.EAST: (1, 0), Direction.SOUTH: (0, 1), Direction.WEST: (-1, 0)}
BARE = -1


@dataclass
class Tile:
    x: Annotated[int, "from 0 in the west"]
    y: Annotated[int, "from 0 in the north"]

    def towards(self, direction: Direction) -> Tile:
        dx, dy = OFFSETS[direction]
        return Tile(self.x + dx, self.y + dy)

    def distance(self, to: Tile) -> int:
        return abs(self.x - to.x) + abs(self.y - to.y)


@dataclass
class Painter(Tile):
    soaked: Annotated[int, "turns that it must still miss", Range(0, 100)] = 0


@dataclass
class Balloon(Tile):
    seat: Annotated[int, "who dropped it"]
    fuse: Annotated[int, "turns until it bursts; 1 is at the end of this one", Range(1, 100)]


@dataclass(frozen=True)
class Rules:
    """The defaults are the preset "standard". game.toml has the others."""

    width: Annotated[int, "columns of tiles", Range(2, 64)] = 17
    height: Annotated[int, "rows of tiles", Range(2, 64)] = 11
    turns: Annotated[int, "turns in a match", Range(1, 2000)] = 150
    supply: Annotated[int, "turns from one crate to the next", Range(1, 2000)] = 6
    fuse: Annotated[int, "turns until a balloon bursts, counting that of its drop", Range(1, 100)] = 4
    splash: Annotated[int, "how many moves away a burst reaches", Range(0, 10)] = 2
    soak: Annotated[int, "turns that a rival in a burst misses", Range(0, 100)] = 3

    def on_floor(self, tile: Tile) -> bool:
        return 0 <= tile.x < self.width and 0 <= tile.y < self.height

    def splashed(self, centre: Tile) -> list[Tile]:
        reach = range(-self.splash, self.splash + 1)
        square = (Tile(centre.x + dx, centre.y + dy) for dy in reach for dx in reach)
        return [tile for tile in square if self.on_floor(tile) and tile.distance(centre) <= self.splash]


@dataclass
class View:
    turn: Annotated[int, "turns played so far"]
    seat: Annotated[int, "your place in painters, and your paint's number in floor"]
    floor: Annotated[list[list[int]], "floor[y][x] is the seat whose paint covers that tile, or -1"]
    painters: Annotated[list[Painter], "by seat"]
    crates: Annotated[list[Tile], "each holds a balloon"]
    carrying: Annotated[int, "balloons in your hands"]
    balloons: Annotated[list[Balloon], "those that you have dropped; your rivals' are hidden"]


@dataclass
class Action:
    """Action() passes, so every field has a default."""

    move: Annotated[Direction | None, "leave it out to stay"] = None
    drop: Annotated[bool, "leave a balloon on your tile, before the move"] = False
