"""Measures its playouts' steps for each second of CPU time, its simulator's included."""

import os
import time

from game import View
from protocol import Setup, Turn, run
from sim import Sim


def cpu_seconds() -> float:
    return time.process_time() + os.times().children_user + os.times().children_system


class Bot:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def act(self, view: View, turn: Turn) -> None:
        if turn.step > 0:
            return
        began, sim = cpu_seconds(), Sim(self.setup)
        sim.reset(1, ["house:greedy"] * 2)
        for _ in range(40):
            sim.step([None, None])
        steps = sum(p["steps"] for seed in range(self.setup.param("requests", 1)) for p in sim.playouts(200, 20, seed=seed))
        del sim  # A child's time is counted once it has ended.
        turn.metric("rate", steps / (cpu_seconds() - began))


run(Bot)
