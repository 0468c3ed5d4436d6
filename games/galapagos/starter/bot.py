"""Breeds when two healthy creatures meet. The others walk to the nearest plant and graze.

To do better: find paths round obstacles, seek out mates, or let carnivores hunt.
"""

from game import Action, Creature, Order, Plant, View
from protocol import Setup, Turn, run

SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def distance(a: Creature, x: int, y: int) -> int:
    return abs(a["x"] - x) + abs(a["y"] - y)


class Bot:
    """Plays one match. Keep what you want to remember in self."""

    def __init__(self, setup: Setup) -> None:
        self.rules = setup.rules
        # bout.toml explains these, and its values come first.
        self.breed = max(setup.param("breed", 110), self.rules["healthPerBreed"])
        self.waste = setup.param("waste", 0)

    def act(self, view: View, turn: Turn) -> Action:
        # Orders run one by one, so the view is kept up to date as each is given.
        mine = [c for c in view["creatures"] if c["owner"] == view["playerID"]]
        orders: list[Order] = []
        for me in mine:
            for mate in mine:
                if distance(me, mate["x"], mate["y"]) == 1 and self.fit_to_breed(me) and self.fit_to_breed(mate):
                    turn.log(me["id"], "breeds with", mate["id"])
                    orders.append({"type": "breed", "id": me["id"], "mate": mate["id"]})
                    for parent in (me, mate):
                        parent["canBreed"] = parent["canEat"] = False
                        parent["movementLeft"] = 0
        turn.metric("fit", sum(map(self.fit_to_breed, mine)))
        for me in mine:
            food = [plant for plant in view["plants"] if plant["size"] > 0]
            if food:
                plant = min(food, key=lambda p: distance(me, p["x"], p["y"]))
                turn.line(me["x"], me["y"], plant["x"], plant["y"])
                self.graze(view, me, plant, orders)
        return {"orders": orders}

    def fit_to_breed(self, creature: Creature) -> bool:
        return creature["canBreed"] and creature["currentHealth"] > self.breed

    def graze(self, view: View, me: Creature, plant: Plant, orders: list[Order]) -> None:
        while me["movementLeft"] > 0 and me["currentHealth"] > self.rules["healthPerMove"]:
            if not self.step_towards(view, me, plant):
                break
            orders.append({"type": "move", "id": me["id"], "x": me["x"], "y": me["y"]})
        meal = self.rules["healthPerHerbivorism"] * me["herbivorism"]
        hungry = me["currentHealth"] + meal <= me["maxHealth"] + self.waste
        if hungry and me["canEat"] and distance(me, plant["x"], plant["y"]) == 1:
            orders.append({"type": "eat", "id": me["id"], "x": plant["x"], "y": plant["y"]})
            plant["size"] -= 1

    def step_towards(self, view: View, me: Creature, plant: Plant) -> bool:
        for dx, dy in SIDES:
            x, y = me["x"] + dx, me["y"] + dy
            nearer = abs(plant["x"] - x) + abs(plant["y"] - y) < distance(me, plant["x"], plant["y"])
            if nearer and is_free(view, x, y):
                me["x"], me["y"] = x, y
                me["movementLeft"] -= 1
                me["currentHealth"] -= self.rules["healthPerMove"]
                return True
        return False


def is_free(view: View, x: int, y: int) -> bool:
    if any(c["x"] == x and c["y"] == y for c in view["creatures"]):
        return False
    return not any(p["x"] == x and p["y"] == y and p["size"] > 0 for p in view["plants"])


if __name__ == "__main__":
    run(Bot)
