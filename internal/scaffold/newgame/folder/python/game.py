"""The rules, in the order of rulebook.md. Rules, seed and actions fix a match: all chance comes from self.rng."""

from __future__ import annotations

from typing import Annotated

from kit import Range, Refusal, Result, State
from model import BARE, Action, Balloon, Painter, Rules, Tile, View


class Game(State[Rules, View, Action]):
    # The position: all that changes in a match, secrets included. Replays store it, and the renderer draws it.
    turn: Annotated[int, Range(0, 2000)] = 0
    floor: list[list[int]]
    painters: list[Painter]
    carrying: Annotated[list[int], Range(0, 1_000_000)]
    crates: list[Tile] = []
    balloons: list[Balloon] = []

    def start(self) -> None:
        east, south = self.rules.width - 1, self.rules.height - 1
        corners = [(0, 0), (east, south), (east, 0), (0, south)]
        self.floor = [[BARE] * self.rules.width for _ in range(self.rules.height)]
        self.painters = [Painter(x, y) for x, y in corners[: self.seats]]
        self.carrying = [1] * self.seats
        self.paint()
        self.supply()

    def to_act(self) -> list[int]:
        """Every seat decides at once. For alternating turns, give one."""
        return list(range(self.seats)) if self.turn < self.rules.turns else []

    def view(self, seat: int) -> View:
        """The one place that decides what a seat may know."""
        own = [balloon for balloon in self.balloons if balloon.seat == seat]
        return View(self.turn, seat, self.floor, self.painters, self.crates, self.carrying[seat], own)

    def step(self, actions: list[Action]) -> None:
        for seat, action in enumerate(actions):
            self.obey(seat, action)
        self.paint()
        self.burst()
        self.turn += 1
        self.supply()

    def obey(self, seat: int, action: Action) -> None:
        """An illegal order is no error: it is ignored, and the bot is told why."""
        painter = self.painters[seat]
        if painter.soaked > 0:
            painter.soaked -= 1
            if action != Action():
                self.reject(seat, "you are soaked, and miss this turn")
            return
        if action.drop and self.carrying[seat] == 0:
            self.reject(seat, "you have no balloon", field="drop")
        elif action.drop:
            self.carrying[seat] -= 1
            self.balloons.append(Balloon(painter.x, painter.y, seat, self.rules.fuse))
        to = painter.towards(action.move) if action.move else painter
        if self.rules.on_floor(to):
            painter.x, painter.y = to.x, to.y
        else:
            self.reject(seat, "that is off the floor", field="move")

    def paint(self) -> None:
        """A shared tile is skipped, so that no seat is favoured."""
        tiles = [Tile(painter.x, painter.y) for painter in self.painters]
        for seat, tile in enumerate(tiles):
            if self.painters[seat].soaked == 0 and tiles.count(tile) == 1:
                self.floor[tile.y][tile.x] = seat
                if tile in self.crates:
                    self.crates.remove(tile)
                    self.carrying[seat] += 1

    def burst(self) -> None:
        for balloon in self.balloons:
            balloon.fuse -= 1
        bursting = [balloon for balloon in self.balloons if balloon.fuse == 0]
        self.balloons = [balloon for balloon in self.balloons if balloon.fuse > 0]
        for balloon in bursting:
            # Events tell the renderer what positions cannot. Bots never see them.
            self.emit("burst", balloon.seat, data=Tile(balloon.x, balloon.y))
            for tile in self.rules.splashed(balloon):
                if all(other.seat == balloon.seat or other.distance(tile) > self.rules.splash for other in bursting):
                    self.floor[tile.y][tile.x] = balloon.seat
            for seat, painter in enumerate(self.painters):
                if seat != balloon.seat and painter.distance(balloon) <= self.rules.splash:
                    painter.soaked = self.rules.soak
                    self.emit("soak", seat, headline="is soaked")

    def supply(self) -> None:
        if self.turn % self.rules.supply == 0:
            tile = Tile(self.rng.randrange(self.rules.width), self.rng.randrange(self.rules.height))
            if tile not in self.crates:
                self.crates.append(tile)

    def result(self) -> Result:
        """The highest score ranks first. For a tie-break or an order of elimination, pass rank_by too."""
        return Result([sum(row.count(seat) for row in self.floor) for seat in range(self.seats)])

    def explain(self) -> str:
        second, best = sorted(self.result().scores)[-2:]
        if best == second:
            return f"The best painters are level, on {best} tiles."
        return f"The most paint on the floor wins, by {best} tiles to {second}."

    def check(self) -> None:
        """Refuses a loaded position on which step would fail. The kit has checked its types and ranges."""
        paints = range(BARE, self.seats)
        if [len(row) for row in self.floor] != [self.rules.width] * self.rules.height:
            raise Refusal(f"floor needs {self.rules.height} rows of {self.rules.width} tiles")
        if any(paint not in paints for row in self.floor for paint in row):
            raise Refusal("each tile of floor must be a seat or -1")
        if len(self.painters) != self.seats or len(self.carrying) != self.seats:
            raise Refusal("painters and carrying need one item for each seat")
        if not all(map(self.rules.on_floor, [*self.painters, *self.crates, *self.balloons])):
            raise Refusal("painters, crates and balloons must be on the floor")
        if any(balloon.seat not in range(self.seats) for balloon in self.balloons):
            raise Refusal("balloons must belong to a seat")
