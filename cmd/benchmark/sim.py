"""Prints the steps a second that `bout sim` gives a training loop. Arguments: BOUT GAME SECONDS OPPONENT."""

import json
import subprocess
import sys
import time
from typing import Any

bout, game, seconds, opponent = sys.argv[1], sys.argv[2], float(sys.argv[3]), sys.argv[4]
sim: Any = subprocess.Popen([bout, "sim", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
sim.stdin.write(json.dumps({"game": game}).encode() + b"\n")


def ask(line: object) -> Any:
    sim.stdin.write(json.dumps(line).encode() + b"\n")
    sim.stdin.flush()
    return json.loads(sim.stdout.readline())


ask({"observe": True})
steps, seed, began = 0, 0, time.monotonic()
while seed == 0 or time.monotonic() - began < seconds:
    seed += 1
    answer = ask({"reset": {"seed": seed, "bots": [None, opponent]}})
    while answer["result"] is None:
        answer = ask({"actions": [None, None]})
        steps += 1
print(steps / (time.monotonic() - began))
sim.communicate()
