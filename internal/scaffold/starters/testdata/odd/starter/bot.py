"""Sends each parcel back, and uses every helper on the way."""

import math
import random

from game import Action, View
from protocol import Result, Setup, Turn, run
from sim import Sim

print("loading")


class Bot:
    matches = 0

    def __init__(self, setup: Setup) -> None:
        Bot.matches += 1
        self.setup, self.rules = setup, setup.rules
        self.greeting = f"match {Bot.matches} as {setup.players[setup.seat]} with {setup.clock['stepMs']} ms"

    def act(self, view: View, turn: Turn) -> Action:
        print(f'{{"step":{turn.step},"action":null}}')
        turn.log(self.greeting, "é", *turn.errors)
        turn.line(1, 2, 3, 4)
        turn.circle(math.nan, 0, 1)
        turn.circle(1.5, 2, 3)
        turn.cell(1, 2)
        turn.text(1, 2, "hi", "red")
        param = self.setup.param
        total = param("count", 0) + param("share", 0.0) + 10 * (param("word", "") == "a b") + param("missing", 100)
        turn.metric("params", total)
        turn.metric("dropped", math.nan)
        if param("search", False) and turn.step == 2:
            self.search(view, turn)
        if turn.step == self.rules["crashAt"]:
            raise ValueError("broken on purpose")
        luck = math.nan if turn.step == self.rules["nanAt"] else random.random()
        return {"parcel": view["parcel"], "luck": luck}

    def search(self, view: View, turn: Turn) -> None:
        sim = Sim(self.setup)
        sim.reset(3, [None, "house:idle"])
        sim.set_state(1)
        sim.set_view(view)
        sim.save(7)
        sim.step([{"luck": 5}, None])
        sim.load(7)
        answer = sim.step([{"luck": 1}, None])
        last = sim.playouts(2, 9, ["house:idle"] * 2, 5, [[None, None], [{"luck": 3}, None]])[3]
        result = sim.step([None, None])["result"]
        turn.metric("luck", answer["scores"][0])
        turn.metric("step", answer["scores"][1])
        turn.metric("views", len(answer["views"]))
        turn.metric("playedOut", last["scores"][0])
        turn.metric("first", last["first"])
        turn.metric("ignored", len(last["errors"][0]))
        turn.metric("steps", last["steps"])
        turn.metric("rank", result["ranks"][0] if result else 0)

    def end(self, result: Result) -> None:
        print("ranked", result["ranks"][0])


run(Bot)
