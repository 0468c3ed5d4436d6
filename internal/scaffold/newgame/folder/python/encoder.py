"""Arrays and an action space, for training bots. The rulebook's "Learning" explains them.

This file is optional: to go without, delete it and the feature "encoder" in game.toml.
"""

from __future__ import annotations

import kit
from kit import Heads, Part
from model import BARE, Action, Direction, Rules, Tile, View

# How far the window reaches from the painter, and its width.
SIGHT = 3
SIDE = 2 * SIGHT + 1
OWN_PAINT, RIVAL_PAINT, OFF_FLOOR, RIVAL_PAINTER, CRATE, OWN_BALLOON = PLANES = range(6)
# Choice 0 of every head must pass.
MOVES = [None, *Direction]


def share(part: int, whole: int) -> float:
    return min(part / max(whole, 1), 1)


class Encoder(kit.Encoder[Rules, View, Action]):
    def parts(self) -> list[Part]:
        return [Part("self", [5]), Part("window", [len(PLANES), SIDE, SIDE])]

    def heads(self) -> list[Heads]:
        return [Heads("move", count=1, choices=len(MOVES)), Heads("drop", count=1, choices=2)]

    def observe(self, view: View) -> list[float]:
        """Shows the floor from the seat's own side: around its painter, and by "own" and "rival"."""
        me, rules = view.painters[view.seat], self.rules
        window = [0.0] * (len(PLANES) * SIDE * SIDE)

        def mark(plane: int, tile: Tile, value: float = 1) -> None:
            x, y = tile.x - me.x + SIGHT, tile.y - me.y + SIGHT
            if 0 <= x < SIDE and 0 <= y < SIDE:
                window[(plane * SIDE + y) * SIDE + x] = value

        for tile in (Tile(me.x + x - SIGHT, me.y + y - SIGHT) for y in range(SIDE) for x in range(SIDE)):
            if not rules.on_floor(tile):
                mark(OFF_FLOOR, tile)
            elif (paint := view.floor[tile.y][tile.x]) != BARE:
                mark(OWN_PAINT if paint == view.seat else RIVAL_PAINT, tile)
        for painter in view.painters:
            if painter is not me:
                mark(RIVAL_PAINTER, painter)
        for crate in view.crates:
            mark(CRATE, crate)
        for balloon in view.balloons:
            mark(OWN_BALLOON, balloon, share(balloon.fuse, rules.fuse))
        place = [share(view.turn, rules.turns), share(me.x, rules.width), share(me.y, rules.height)]
        return [*place, share(me.soaked, rules.soak), share(view.carrying, 5), *window]

    def mask(self, view: View) -> list[bool]:
        me = view.painters[view.seat]
        moves = [me.soaked == 0 and self.rules.on_floor(me.towards(move)) for move in Direction]
        return [True, *moves, True, me.soaked == 0 and view.carrying > 0]

    def act(self, view: View, choices: list[int]) -> Action:
        return Action(MOVES[choices[0]], choices[1] == 1)

    def imitate(self, view: View, action: Action) -> list[int]:
        """The reverse of act, so that a house bot can be a teacher."""
        return [MOVES.index(action.move), int(action.drop)]
