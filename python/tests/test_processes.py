"""Opponents that are programs, and what is left behind. These tests read Linux's /proc."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import bout

OPPONENT = """
import json, os, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print('{"ready":true,"reusable":true}', flush=True)
    elif message["type"] == "step":
        %s
        print(json.dumps({"step": message["step"], "action": None}), flush=True)
"""


def write_opponent(folder, at_each_step):
    (folder / "rival").mkdir()
    (folder / "rival" / "bot.py").write_text(OPPONENT % at_each_step)
    return folder / "rival"


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def descendants(pid):
    children = [int(n) for path in Path(f"/proc/{pid}/task").glob("*/children") for n in path.read_text().split()]
    return children + [n for child in children for n in descendants(child)]


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_a_starter_plays_as_it_does_in_play(cli):
    cli("new", "farm", "rival", "--lang", "python")
    played = cli("play", "farm", "house:idle", "rival", "--seed", 3, "--set", "turns=30")
    with bout.VectorEnv("farm", 2, opponent="rival", rules={"turns": 30}, threads=2, record=True) as env:
        env.reset(seed=2)
        while not env.step(np.zeros(env.action_space.shape, int))[2].all():
            pass
        env.save_replay("episode.bout", 1)
    assert bout.load_replay("episode.bout").result["checksum"] == played["checksum"]


def test_an_opponents_forfeit_is_a_win_and_is_told(tmp_path, capfd):
    with bout.Env("farm", opponent=write_opponent(tmp_path, "1 / 0")) as env:
        env.reset()
        _, reward, terminated, _, info = env.step([0] * 6)
    assert (reward, terminated, info["forfeit"]) == (1, True, True)
    assert "ZeroDivisionError" in capfd.readouterr().err


def test_an_opponent_that_cannot_start_is_an_error(tmp_path):
    with bout.Env("farm", opponent=write_opponent(tmp_path, "no Python")) as env:
        with pytest.raises(bout.Error, match="SyntaxError"):
            env.reset()


def test_an_interrupted_step_leaves_the_environment_usable(tmp_path):
    rival = write_opponent(tmp_path, f"message['step'] or os.kill({os.getpid()}, 2) or time.sleep(0.5)")
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with bout.Env("farm", opponent=rival) as env:
        env.reset()
        with pytest.raises(KeyboardInterrupt):
            env.step([0] * 6)
        observation = env.step([0] * 6)[0]
    signal.signal(signal.SIGINT, previous)
    assert observation[:2].tolist() == [0, 1]  # The loadout and the move have been played.


@pytest.mark.parametrize("moment", ["before sending", "before reading", "after reading"])
def test_an_interrupt_at_any_point_of_a_call_loses_no_answer(moment, monkeypatch):
    with bout.Env("farm") as env, bout.Env("farm") as twin:
        env.reset()
        server = env._batch._server

        def interrupt():
            if moment == "after reading":
                answers.readline()
            raise KeyboardInterrupt

        answers = server._answers
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            if moment == "before sending":
                patch.setattr(server, "_requests", SimpleNamespace(write=server._requests.write, flush=interrupt))
            else:
                patch.setattr(server, "_answers", SimpleNamespace(readline=interrupt))
            env.step([0] * 6)
        np.testing.assert_equal(env.reset(seed=1), twin.reset(seed=1))
        with pytest.raises(ValueError, match="outside the space"):
            env.step([99] * 6)


def test_a_program_without_the_command_is_explained(tmp_path):
    old = tmp_path / "bout"
    old.write_text("#!/bin/sh\nexit 2\n")
    old.chmod(0o755)
    with pytest.raises(bout.Error, match="from one release"):
        bout.Env("farm", program=old)


@pytest.mark.parametrize("moment", ["between steps", "while a bot thinks"])
def test_nothing_outlives_a_killed_python(tmp_path, moment):
    ready, temporary = tmp_path / "ready", tmp_path / "tmp"
    temporary.mkdir()
    hang = f"open({str(ready)!r}, 'w'); time.sleep(250)"
    rival = write_opponent(tmp_path, "pass" if moment == "between steps" else hang)
    script = f"import bout, time; e = bout.Env('dungeon', opponent={str(rival)!r}); e.reset(); e.step([0] * 5); {hang}"
    with subprocess.Popen([sys.executable, "-c", script], env={**os.environ, "TMPDIR": str(temporary)}) as python:
        try:
            wait_until(ready.exists)
            started = descendants(python.pid)
        finally:
            python.kill()
    assert len(started) >= 2
    wait_until(lambda: not any(map(running, started)))
    assert not list(temporary.iterdir())


def test_an_environment_that_is_dropped_ends_its_child():
    before = set(descendants(os.getpid()))
    env = bout.VectorEnv("farm")
    (child,) = set(descendants(os.getpid())) - before
    del env
    assert not running(child)


def test_the_childs_death_is_an_error():
    before = set(descendants(os.getpid()))
    with bout.Env("farm") as env:
        (child,) = set(descendants(os.getpid())) - before
        os.kill(child, signal.SIGKILL)
        with pytest.raises(bout.Error, match="status -9"):
            env.reset()
