"""A sound little game, in which the tests plant mistakes."""

import copy
import json
import random
import sys
import traceback


class Dice:
    def __init__(self, request):
        self.turns = request["rules"]["turns"]
        self.rng = random.Random(request["seed"])
        self.position = {"turn": 0, "dice": self.roll(), "points": [0, 0]}

    def roll(self):
        return [self.rng.randint(1, 6) for _ in range(3)]

    def step(self, actions):
        p = self.position
        for seat, action in enumerate(actions):
            if action and action.get("pick") in range(3):
                p["points"][seat] += p["dice"][action["pick"]]
        p["turn"] += 1
        p["dice"] = self.roll()

    def view(self):
        return {"dice": self.position["dice"]}

    def status(self):
        seats = [0, 1] if self.position["turn"] < self.turns else []
        return {"toAct": seats, "views": [self.view() for _ in seats], "scores": self.position["points"]}


held = {}


def answer(request):
    kind, key = request["type"], request.get("id")
    if kind == "new":
        held[key] = Dice(request)
        return held[key].status()
    if kind == "step":
        held[key].step(request["actions"])
        return {**held[key].status(), "position": held[key].position}
    if kind == "load":
        held[key].position = request["position"]
        return held[key].status()
    if kind == "view":
        return {"view": held[key].view()}
    if kind == "position":
        return {"position": held[key].position}
    if kind == "copy":
        held[key] = copy.deepcopy(held[request["from"]])
    if kind == "bot":
        held[key] = random.Random(request["seed"])
    if kind == "act":
        return {"action": {"pick": held[key].randrange(3)}}
    return {}


for line in sys.stdin:
    request = json.loads(line)
    try:
        print(json.dumps({"type": request["type"], **answer(request)}), flush=True)
    except Exception:
        print(json.dumps({"error": traceback.format_exc()}), flush=True)
