"""Buys ducham fruit, or golden corn once it is rich, grows it in the band's best row, and sells it.

To do better: plant more at a time, time the planting better, or harvest the other farmer's crops.
"""

from game import Action, FarmerView, Kind, Planting, Tile, View
from protocol import Setup, Turn, run


def distance(farmer: FarmerView, x: int, y: int) -> int:
    return abs(farmer["x"] - x) + abs(farmer["y"] - y)


def step_towards(me: FarmerView, goal: Tile) -> Tile:
    speed = me["speed"]
    dy = max(-speed, min(speed, goal["y"] - me["y"]))
    speed -= abs(dy)
    dx = max(-speed, min(speed, goal["x"] - me["x"]))
    return {"x": me["x"] + dx, "y": me["y"] + dy}


class Bot:
    """Plays one match. Keep what you want to remember in self."""

    def __init__(self, setup: Setup) -> None:
        self.rules = setup.rules
        self.grocer: Tile = {"x": self.rules["width"] // 2, "y": 0}
        # bout.toml explains these, and its values come first.
        self.corn_from = max(setup.param("cornFrom", 1500), self.rules["crops"]["goldenCorn"]["price"])
        self.last_rows = setup.param("lastRows", 5)
        aside = min(setup.param("aside", 5), self.grocer["x"] - 1)
        self.column = self.grocer["x"] + aside * (2 * setup.seat - 1)

    def act(self, view: View, turn: Turn) -> Action:
        if view["phase"] == "loadout":
            return {"upgrade": "longerLegs"}
        rules = self.rules
        me, other = view["farmers"][view["seat"]], view["farmers"][1 - view["seat"]]
        mine = [crop for crop in view["crops"] if crop["owner"] == view["seat"]]
        seeds = me["seeds"]["duchamFruit"] + me["seeds"]["goldenCorn"]
        golden = me["seeds"]["goldenCorn"] > 0 if seeds else me["money"] >= self.corn_from
        kind: Kind = "goldenCorn" if golden else "duchamFruit"
        best_row = view["bandRow"] - rules["band"].index(max(rules["band"]))
        turn.metric("growing", len(mine))

        if view["phase"] == "move":
            goal = self.grocer  # A move that ends there sells the harvest.
            if mine:
                middle = mine[len(mine) // 2]
                goal = {"x": middle["x"], "y": middle["y"]}
            elif seeds:
                goal = {"x": self.column, "y": min(best_row, rules["height"] - 1)}
            turn.line(me["x"], me["y"], goal["x"], goal["y"])
            return {"move": step_towards(me, goal)}

        def can_reach(x: int, y: int, radius: int) -> bool:
            return distance(me, x, y) <= radius and distance(other, x, y) > other["protectionRadius"]

        ripe = [c for c in mine if c["turnsLeft"] == 0 and can_reach(c["x"], c["y"], me["harvestRadius"])]
        if ripe:
            return {"harvest": [{"x": crop["x"], "y": crop["y"]} for crop in ripe]}

        if seeds and me["y"] == best_row:
            taken = {crop["x"] for crop in view["crops"] if crop["y"] == best_row}
            plant: list[Planting] = [
                {"crop": kind, "x": x, "y": best_row}
                for x in range(rules["width"])
                if x not in taken and can_reach(x, best_row, me["plantRadius"])
            ]
            return {"plant": plant[:seeds]}

        in_season = rules["grassRows"] <= best_row < rules["height"] - self.last_rows
        if in_season and not seeds and distance(me, self.grocer["x"], self.grocer["y"]) == 0:
            affordable = int(me["money"] / rules["crops"][kind]["price"])
            count = min(affordable, 2 * me["plantRadius"] + 1, me["capacity"])
            if count:
                turn.log("buying", count, "seeds")
                return {"buy": [{"crop": kind, "count": count}]}
        return {}


if __name__ == "__main__":
    run(Bot)
