"""Prints the steps a second of a bout.VectorEnv, and its child's resident megabytes after a tenth of the time and at
the end. Arguments: BOUT GAME MATCHES THREADS SECONDS."""

import os
import sys
import time
from pathlib import Path

import bout

program, game, matches, threads, seconds = *sys.argv[1:3], *map(int, sys.argv[3:5]), float(sys.argv[5])


def megabytes() -> float:
    child = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()[-1]
    return int(Path(f"/proc/{child}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def run(seconds: float) -> float:
    steps, began = 0, time.monotonic()
    while steps == 0 or time.monotonic() - began < seconds:
        for actions in batches:
            env.step(actions)
        steps += matches * len(batches)
    return steps / (time.monotonic() - began)


with bout.VectorEnv(game, matches, opponent="house:idle", threads=threads, program=program) as env:
    env.action_space.seed(1)
    batches = [env.action_space.sample() for _ in range(17)]
    env.reset(seed=1)
    run(seconds / 10)
    early = megabytes()
    print(run(seconds), early, megabytes())
