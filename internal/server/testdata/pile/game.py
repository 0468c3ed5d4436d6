"""A referee with a bug: it fails on an action that adds 13."""

import json
import os
import sys
import traceback

WORTH = 1
states = {}


def status(s):
    seats = [0, 1] if s["turn"] < s["turns"] else []
    return {"toAct": seats, "views": [{"turn": s["turn"]} for _ in seats], "scores": s["scores"]}


def position(s):
    return {**s, "sees": [name for name in ("BOUT_TOKEN", "ORGANISERS_OWN") if name in os.environ]}


def answer(request):
    kind, s = request["type"], states.get(request.get("id"))
    if kind == "new":
        s = states[request["id"]] = {"turn": 0, "turns": request["rules"]["turns"], "scores": [0, 0]}
        return status(s)
    if kind == "step":
        for seat, action in enumerate(request["actions"]):
            add = (action or {}).get("add", 0)
            if add == 13:
                raise ValueError("unlucky-number")
            s["scores"][seat] += WORTH * add
        s["turn"] += 1
        return {**status(s), "position": position(s)}
    if kind == "position":
        return {"position": position(s)}
    if kind == "view":
        return {"view": {"turn": s["turn"]}}
    return {"action": None} if kind == "act" else {}


for line in sys.stdin:
    request = json.loads(line)
    try:
        reply = {"type": request["type"], **answer(request)}
    except ValueError:
        reply = {"error": traceback.format_exc()}
    print(json.dumps(reply), flush=True)
