"""Plays the weights that train.py saved. It needs only numpy, and $BOUT to encode its views."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # A contest gives a bot one core.

import numpy as np  # noqa: E402
from network import choose  # noqa: E402


def main() -> None:
    weights = dict(np.load(Path(__file__).with_name("weights.npz")))
    encoder = subprocess.Popen([os.environ["BOUT"], "env", "encode"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def ask(line: bytes) -> Any:
        assert encoder.stdin and encoder.stdout
        encoder.stdin.write(line)
        encoder.stdin.flush()
        return json.loads(encoder.stdout.readline() or sys.exit("the encoder has ended"))

    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "start":
            spaces, rng = ask(line), np.random.default_rng(message["seed"])
            print(json.dumps({"ready": True, "reusable": True}), flush=True)
        elif message["type"] == "step":
            seen = ask(line)
            choices = choose(weights, spaces, [seen["observation"]], [seen["mask"]], rng)[0]
            action = ask(json.dumps({"choices": choices.tolist()}).encode() + b"\n")["action"]
            print(json.dumps({"step": message["step"], "action": action}), flush=True)


if __name__ == "__main__":
    main()
