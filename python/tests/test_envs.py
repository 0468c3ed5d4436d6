import re
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import bout


def finish(env, choose, seed=1):
    _, info = env.reset(seed=seed)
    rewards, terminated = [], False
    while not terminated:
        _, reward, terminated, _, info = env.step(choose(info))
        rewards.append(reward)
    return rewards, info


def passing(env):
    return lambda info: np.zeros(env.action_space.shape, int)


def test_gymnasium_finds_no_fault(game):
    with bout.Env(game, expert="house:greedy") as env, warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env, skip_render_check=True)


def test_the_rulebook_gives_the_shapes(game):
    rulebook = (Path(__file__).parents[2] / "games" / game / "rulebook.md").read_text(encoding="utf-8")
    with bout.Env(game) as env:
        for part in env.layout.observation:
            assert f"| `{part.name}` | {' × '.join(map(str, part.shape))} |" in rulebook


def test_an_episode_is_the_match_that_play_gives(game, cli):
    with bout.Env(game, opponent="house:greedy", seat=1, record=True, reward="margin") as env:
        rewards, info = finish(env, passing(env), seed=5)
        env.save_replay(Path("episode é.bout"))
    played = cli("play", game, "house:greedy", "house:idle", "--seed", 5)
    replay = bout.load_replay("episode é.bout")
    cli("replay", "verify", "episode é.bout")
    assert replay.result["checksum"] == played["checksum"]
    assert [frame["type"] for frame in replay] == ["start"] + ["step"] * played["steps"] + ["end"]
    rival, own = (player["score"] for player in played["players"])
    assert (info["score"], info["outcome"], sum(rewards)) == (own, -1, pytest.approx(own - rival, rel=1e-4))


def test_a_vector_plays_what_single_environments_do(game):
    options = {"opponent": "house:greedy", "seat": "random", "expert": "house:random", "reward": "margin"}
    singles = gymnasium.vector.SyncVectorEnv([lambda: bout.Env(game, **options)] * 3)
    with bout.VectorEnv(game, 3, threads=2, **options) as env:
        assert (env.action_space, env.observation_space) == (singles.action_space, singles.observation_space)
        got, want = env.reset(seed=4), singles.reset(seed=4)
        assert (got[1]["seed"].tolist(), got[1]["seat"].tolist()) == ([4, 5, 6], [0, 1, 0])
        for _ in range(400):
            np.testing.assert_equal(got[:-1], want[:-1])
            np.testing.assert_equal({key: got[-1][key] for key in want[-1]}, want[-1])
            assert got[0] in env.observation_space
            actions = got[-1]["expert"]
            got, want = env.step(actions), singles.step(actions)
        assert got[-1]["seed"][0] != 4
    singles.close()


def test_self_play_gives_what_the_parallel_form_does(game):
    players = 3 if game == "dungeon" else 2
    options = {"players": players, "expert": "house:greedy"}
    with bout.VectorEnv(game, 2 * players, seat="all", **options) as env, bout.ParallelEnv(game, **options) as parallel:
        observations, info = env.reset(seed=8)
        seen, infos = parallel.reset(seed=9)
        assert info["seed"].tolist() == [8] * players + [9] * players
        while parallel.agents:
            np.testing.assert_equal(observations[players:], list(seen.values()))
            observations, rewards, terminated, _, info = env.step(info["expert"])
            seen, paid, ended, _, infos = parallel.step({name: i["expert"] for name, i in infos.items() if i["to_act"]})
            assert (rewards[players:].tolist(), terminated[players:].tolist()) == ([*paid.values()], [*ended.values()])
        assert sum(paid.values()) == 0
        with pytest.raises(gymnasium.error.ResetNeeded):
            parallel.step({})


def test_wrappers_see_the_ends_of_episodes():
    env = bout.VectorEnv("farm", 2, rules={"turns": np.int64(2)}, opponent="house:idle")
    env = gymnasium.wrappers.vector.DictInfoToList(gymnasium.wrappers.vector.RecordEpisodeStatistics(env))
    env.reset()
    infos = [env.step(np.zeros(env.action_space.shape, int))[-1][1] for _ in range(11)]
    # A loadout and two turns of two steps, a step that resets, and the same again.
    assert [(i, info["episode"]["l"], info["score"]) for i, info in enumerate(infos) if "outcome" in info] == [
        (4, 5, 300),
        (10, 5, 300),
    ]
    env.close()


def test_some_environments_can_be_reset():
    with bout.VectorEnv("farm", 3) as env:
        env.reset(seed=[3, None, 1])
        before = env.step(np.zeros(env.action_space.shape, int))[0]
        after, info = env.reset(seed=20, options={"reset_mask": np.array([False, False, True])})
        assert info["seed"][[0, 2]].tolist() == [3, 22]
        assert (before == after).all(axis=1).tolist() == [True, True, False]


def test_arrays_are_copies_unless_that_is_declined():
    for copy in (True, False):
        with bout.VectorEnv("farm", copy=copy) as env:
            first, _ = env.reset()
            second = env.step(np.zeros(env.action_space.shape, int))[0]
        assert np.array_equal(first, second) != copy
        assert first.flags.writeable == copy


def test_sampling_draws_all_that_a_mask_allows_and_nothing_else():
    space = bout.ActionSpace([3, 2, 4], seed=1)
    masks = np.array([[1, 0, 1, 1, 0, 1, 1, 0, 1], [1, 0, 0, 1, 1, 1, 0, 0, 0]], np.int8)
    drawn = np.array([space.sample(masks) for _ in range(100)])
    assert [[set(drawn[:, row, head]) for head in range(3)] for row in range(2)] == [
        [{0, 2}, {0}, {0, 1, 3}],
        [{0}, {0, 1}, {0}],
    ]
    assert space.sample(masks[0]) in space
    with pytest.raises(ValueError, match="9 values"):
        space.sample(masks[0, 1:])


def test_a_vectors_own_action_space_samples_under_its_masks():
    with bout.VectorEnv("farm", 3) as env:
        masks = env.reset()[1]["action_mask"]
        assert env.action_space == gymnasium.vector.utils.batch_space(env.single_action_space, 3)
        drawn = np.array([env.action_space.sample(masks) for _ in range(50)])
        assert drawn[0] in env.action_space
        assert drawn.any(axis=0).tolist() == [[True, True, False, False, False, False]] * 3  # Only the loadout's heads.
        with pytest.raises(ValueError, match="each of the 3 environments"):
            env.action_space.sample(masks[0])


def test_the_layout_names_the_stretches():
    with bout.VectorEnv("vinyl", 2) as env:
        observations, info = env.reset()
        assert env.layout.split_observation(observations)["fleet"][:, :, :2].tolist() == [[[1, 1]] * 4] * 2  # Docked.
        allowed = {name: bool(mask[..., 1:].any()) for name, mask in env.layout.split_mask(info["action_mask"]).items()}
        assert allowed == {"fly": False, "laser": False, "shield": False, "hold": True}
        with pytest.raises(ValueError, match="must have 16 values"):
            env.layout.split_action(info["action_mask"])


@pytest.mark.parametrize(
    ("action", "says"),
    [
        ([0, 0, 0, 0, 2], "head 4 (spawn) takes a choice from 0 to 1, not 2"),
        ([0, -1, 0, 0, 0], "head 1 (move[1]) takes a choice from 0 to 4, not -1"),
        ([2**32, 0, 0, 0, 0], "not 4294967296"),
        ([0.5, 0, 0, 0, 0], "not of float64 with the shape (5,): [0.5"),
        (1, "with the shape (5,), not of int"),
        ([[0], 0], "not [[0], 0]"),
        (None, "None"),
    ],
)
def test_an_action_outside_the_space_is_named_and_changes_nothing(action, says):
    with bout.Env("dungeon") as env, bout.Env("dungeon") as twin:
        env.reset(seed=1), twin.reset(seed=1)
        with pytest.raises(ValueError, match=re.escape(says)):
            env.step(action)
        np.testing.assert_equal(env.step([0] * 5), twin.step([0] * 5))


@pytest.mark.parametrize(
    ("arguments", "error", "says"),
    [
        ({"game": "frm"}, ValueError, "farm"),
        ({"preset": "orignal"}, ValueError, "original"),
        ({"rules": {"turn": 3}}, ValueError, "turns"),
        ({"players": 3}, ValueError, "takes 2"),
        ({"num_envs": 3, "seat": "all"}, ValueError, "multiple of the 2 players"),
        ({"num_envs": 0}, ValueError, "from 1 to 65536"),
        ({"num_envs": 1e3}, ValueError, "num_envs must be a whole number"),
        ({"seat": None}, ValueError, "seat must be"),
        ({"seat": -1}, ValueError, "not -1"),
        ({"opponent": "absent.py"}, ValueError, "absent.py"),
        ({"expert": "champ"}, ValueError, "champion"),
        ({"oponent": "house:idle"}, TypeError, "'oponent'"),
        ({"program": "absent-bout"}, bout.Error, "set BOUT"),
    ],
)
def test_a_bad_argument_is_explained(arguments, error, says):
    with pytest.raises(error, match=says):
        bout.VectorEnv(**{"game": "farm", **arguments})


def test_calls_out_of_turn_are_explained(tmp_path):
    with bout.Env("farm", rules={"turns": 1}) as env:
        with pytest.raises(ValueError, match="call reset"):
            env.step([0] * 6)
        with pytest.raises(ValueError, match="a seed must be"):
            env.reset(seed=-1)
        finish(env, passing(env))
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step([0] * 6)
        with pytest.raises(ValueError, match="record=True"):
            env.save_replay(tmp_path / "episode.bout")
    with pytest.raises(bout.Error, match="closed"):
        env.reset()
    with pytest.raises(bout.Error, match="absent.bout"):
        bout.load_replay(tmp_path / "absent.bout")


def test_the_manuals_python_runs(cli):
    page = (Path(__file__).parents[2] / "docs" / "learning.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", page, re.S)
    exec("\n".join(blocks), {})
    cli("replay", "verify", "episode.bout")
