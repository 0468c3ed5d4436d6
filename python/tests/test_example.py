import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np

import bout

REPOSITORY = Path(__file__).parents[2]


def test_a_bot_is_given_the_arrays_that_training_was(game, cli):
    with bout.Env(game, opponent="house:greedy", seat=1, expert="house:greedy", record=True) as env:
        observation, info = env.reset(seed=6)
        seen, terminated = [], False
        while not terminated:
            seen.append((observation, info["action_mask"], info["expert"]))
            observation, _, terminated, _, info = env.step(info["expert"])
        env.save_replay("episode.bout")
    feed = [os.environ["BOUT"], "replay", "feed", "episode.bout", "--seat", "1"]
    start, *steps, _end = subprocess.check_output(feed, text=True).splitlines()
    lines = [start]
    for step, (_, _, choices) in zip(steps, seen, strict=True):
        lines += [step, json.dumps({"choices": choices.tolist()})]
    output = subprocess.check_output([os.environ["BOUT"], "env", "encode"], input="\n".join(lines), text=True)
    spaces, *answers = map(json.loads, output.splitlines())

    assert bout.Layout.from_json(spaces) == env.layout
    np.testing.assert_equal(np.float32([answer["observation"] for answer in answers[::2]]), [s[0] for s in seen])
    np.testing.assert_equal([answer["mask"] for answer in answers[::2]], [s[1] for s in seen])
    frames = bout.load_replay("episode.bout")[1:-1]
    played = [seat.get("action") for frame in frames for seat in frame["seats"] if seat["seat"] == 1]
    assert [answer["action"] for answer in answers[1::2]] == played


def test_the_manual_leads_from_training_to_a_ladder(cli):
    """Runs the page's commands from train.py on, with a few seconds of training."""
    page = (REPOSITORY / "docs" / "learning.md").read_text(encoding="utf-8")
    lines = "".join(re.findall(r"```sh\n(.*?)```", page, re.S)).splitlines()
    commands = [shlex.split(line, comments=True) for line in lines]
    train = next(words for words in commands if "python/example/train.py" in words)
    short = ["--steps", "30000", "--reports", "1", "--matches", "4"]
    subprocess.run([sys.executable, REPOSITORY / train[1], *train[2:], *short], check=True)

    server, address, said = None, "", {}
    try:
        for _, *words in [words for words in commands[commands.index(train) :] if words[0] == "bout"]:
            if words[0] == "serve":
                serve = [os.environ["BOUT"], *words, "--listen", "127.0.0.1:0", "--json"]
                server = subprocess.Popen(serve, stdout=subprocess.PIPE)
                address = json.loads(server.stdout.readline())["url"]
            else:
                words += ["--games", "6", "--seed", "1"] if words[0] == "compare" else []
                said[words[0]] = cli(*(address if word.startswith("http://") else word for word in words))
    finally:
        if server:
            server.terminate()
            server.communicate()
    # Gold is banked only by finding, opening and entering a portal. A bot that passes keeps its 3.
    assert said["compare"]["new"]["meanScore"] > 10
    assert [player["status"] for player in said["challenge"]["players"]] == ["ok", "ok"]
    assert "learners" in [team["name"] for team in said["leaderboard"]["standings"]]
