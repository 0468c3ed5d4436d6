"""Sends each parcel back, and uses every helper on the way."""

import math
import random

from game import Action, View
from protocol import Result, Setup, Turn, run

print("loading")


class Bot:
    matches = 0

    def __init__(self, setup: Setup) -> None:
        Bot.matches += 1
        self.rules = setup.rules
        self.greeting = f"match {Bot.matches} as {setup.players[setup.seat]} with {setup.clock['stepMs']} ms"

    def act(self, view: View, turn: Turn) -> Action:
        print(f'{{"step":{turn.step},"action":null}}')
        turn.log(self.greeting, "é", *turn.errors)
        turn.line(1, 2, 3, 4)
        turn.circle(math.nan, 0, 1)
        turn.circle(1.5, 2, 3)
        turn.cell(1, 2)
        turn.text(1, 2, "hi", "red")
        if turn.step == self.rules["crashAt"]:
            raise ValueError("broken on purpose")
        luck = math.nan if turn.step == self.rules["nanAt"] else random.random()
        return {"parcel": view["parcel"], "luck": luck}

    def end(self, result: Result) -> None:
        print("ranked", result["ranks"][0])


run(Bot)
