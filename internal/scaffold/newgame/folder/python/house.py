"""The built-in bots, which game.toml lists. Like the game they are pure: all their chance comes from self.rng."""

from __future__ import annotations

from kit import Bot
from model import BARE, Action, Direction, Rules, Tile, View

CRATE_WORTH = 14


class Idle(Bot[Rules, View, Action]):
    def act(self, view: View) -> Action:
        return Action()


class Wanderer(Bot[Rules, View, Action]):
    def moves(self, tile: Tile) -> list[Direction]:
        """Lists the legal moves in a random order."""
        moves = [move for move in Direction if self.rules.on_floor(tile.towards(move))]
        self.rng.shuffle(moves)
        return moves

    def act(self, view: View) -> Action:
        me = view.painters[view.seat]
        if me.soaked > 0:
            return Action()
        return Action(self.moves(me)[0], view.carrying > 0 and self.rng.randrange(8) == 0)


class Greedy(Wanderer):
    def act(self, view: View) -> Action:
        me = view.painters[view.seat]
        if me.soaked > 0:
            return Action()
        # Its own balloons will paint these tiles, so they need no visit. The view is the bot's own to change.
        for balloon in view.balloons:
            for tile in self.rules.splashed(balloon):
                view.floor[tile.y][tile.x] = view.seat
        reach = self.rules.splashed(me)
        good_spot = sum(worth(view, tile) for tile in reach) >= len(reach)
        last_chance = self.rules.turns - view.turn < self.rules.fuse + view.carrying

        goal = self.goal(view)
        nearer = [move for move in self.moves(me) if me.towards(move).distance(goal) < me.distance(goal)]
        best = max(nearer, key=lambda move: worth(view, me.towards(move)))
        return Action(best, view.carrying > 0 and (good_spot or last_chance))

    def goal(self, view: View) -> Tile:
        """Finds the tile that yields the most for each move towards it, of those that no rival can reach as soon."""
        me = view.painters[view.seat]
        # A random neighbour will do if nothing is better, or to get away from a shared tile.
        goal = me.towards(self.moves(me)[0])
        gain, moves = worth(view, goal), 1
        if any(painter.distance(me) == 0 for painter in view.painters[: view.seat]):
            return goal
        rivals = [painter for painter in view.painters if painter.distance(me) > 0]
        floor = [Tile(x, y) for y in range(self.rules.height) for x in range(self.rules.width)]
        for tile, value in [(crate, CRATE_WORTH) for crate in view.crates] + [(t, worth(view, t)) for t in floor]:
            far = me.distance(tile)
            if far > 0 and value * moves > gain * far and all(rival.distance(tile) > far for rival in rivals):
                goal, gain, moves = tile, value, far
        return goal


def worth(view: View, tile: Tile) -> int:
    """Gives what painting a tile adds to the lead over its owner."""
    paint = view.floor[tile.y][tile.x]
    return 0 if paint == view.seat else 1 if paint == BARE else 2


BOTS = {"idle": Idle, "random": Wanderer, "greedy": Greedy}
