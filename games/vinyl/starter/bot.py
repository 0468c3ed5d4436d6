"""Each ship chases the nearest vinyl, or uranium if it is low on fuel, and brings its cargo home.

To do better: give each ship its own target, fill the hold before going home, or use the laser.
"""

from __future__ import annotations

import math

from game import Action, Order, Ship, View
from protocol import Setup, Turn, run

WORLD_SIZE = 1024
SPEED_TOLERANCE = 0.1  # as a share of the speed limit


def wrap(difference: float, period: float = WORLD_SIZE) -> float:
    """Gives the shorter way round."""
    return difference - period * math.floor(difference / period + 0.5)


def distance(ship: Ship, x: float, y: float) -> float:
    return math.hypot(wrap(x - ship["x"]), wrap(y - ship["y"]))


class Bot:
    """Plays one match. Keep what you want to remember in self."""

    def __init__(self, setup: Setup) -> None:
        self.rules = setup.rules
        # bout.toml explains these, and its values come first.
        self.hold = setup.param("hold", 0.67)
        self.refuel = setup.param("refuel", 0.25)
        self.aim = setup.param("aim", 0.2)

    def act(self, view: View, turn: Turn) -> Action:
        team = view["teams"][view["seat"]]
        if view["phase"] == "setup":
            hold = self.rules["shipCapacity"] * self.hold
            turn.log("each hold takes", hold, "tons")
            return {"ships": [{"cargoCapacity": hold} for _ in team["ships"]]}
        orders: list[Order] = []
        for ship in team["ships"]:
            # Ships that launch together collide.
            if view["turn"] >= 3 * ship["number"]:
                x, y = self.goal(view, ship)
                turn.circle(x, y, self.rules["shipRadius"])
                orders.append(self.steer(ship, x, y))
        return {"orders": orders}

    def goal(self, view: View, ship: Ship) -> tuple[float, float]:
        material = "uranium" if ship["fuel"] < ship["fuelCapacity"] * self.refuel else "vinyl"
        asteroids = [a for a in view["asteroids"] if a["material"] == material]
        if ship["cargo"] > 0 or not asteroids:
            station = view["teams"][view["seat"]]["station"]
            return station["x"], station["y"]
        target = min(asteroids, key=lambda a: distance(ship, a["x"], a["y"]))
        seconds = distance(ship, target["x"], target["y"]) / self.rules["maxSpeed"]
        return target["x"] + target["vx"] * seconds, target["y"] + target["vy"] * seconds

    def steer(self, ship: Ship, x: float, y: float) -> Order:
        """A ship cannot turn and thrust in one step, so it first points along the change that it needs."""
        gap, speed = distance(ship, x, y), self.rules["maxSpeed"]
        if gap == 0:
            return {"ship": ship["number"]}
        dvx = wrap(x - ship["x"]) / gap * speed - ship["vx"]
        dvy = wrap(y - ship["y"]) / gap * speed - ship["vy"]
        change, angle = math.hypot(dvx, dvy), wrap(math.atan2(dvy, dvx) - ship["heading"], 2 * math.pi)
        if change < speed * SPEED_TOLERANCE:
            return {"ship": ship["number"]}
        if abs(angle) > self.aim:
            return {"ship": ship["number"], "turn": angle}
        return {"ship": ship["number"], "thrust": change}


if __name__ == "__main__":
    run(Bot)
