"""Trains a small network to imitate a house bot, and writes it out as a bot.

This is DAgger (Ross, Gordon and Bagnell, 2011): the network plays more and more of the matches itself, while the expert
goes on saying what it would have done.
"""

from __future__ import annotations

import argparse
import dataclasses
import shutil
import time
from pathlib import Path
from typing import Any

import network
import numpy as np
import torch

import bout

MATCHES, MEMORY, BATCH, WIDTH = 64, 100_000, 256, 96
RIVALS = ("house:random", "house:greedy")


def evaluate(game: str, opponent: str, weights: dict[str, Any], spaces: network.Spaces, matches: int) -> float:
    """Returns the share of points taken, from both seats, on seeds that are not trained on."""
    rng = np.random.default_rng(0)
    with bout.VectorEnv(game, matches, opponent=opponent, seat="random") as env:
        observations, info = env.reset(seed=2**40)
        outcomes = np.full(matches, np.nan)
        while (playing := np.isnan(outcomes)).any():
            actions = np.zeros((matches, len(env.single_action_space)), int)
            actions[playing] = network.choose(weights, spaces, observations[playing], info["action_mask"][playing], rng)
            observations, _, terminated, _, info = env.step(actions)
            outcomes[playing & terminated] = info["outcome"][playing & terminated]
    return float(outcomes.mean() + 1) / 2


def train(args: argparse.Namespace) -> dict[str, Any]:
    env = bout.VectorEnv(args.game, MATCHES, opponent=args.opponent, expert=args.expert, seat="random")
    spaces, rng = dataclasses.asdict(env.layout), np.random.default_rng(args.seed)
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)
    parameters = {
        name: (torch.randn(shape) / shape[0] ** 0.5 if len(shape) == 2 else torch.zeros(shape)).requires_grad_()
        for name, shape in network.shapes(spaces, WIDTH).items()
    }
    weights = {name: tensor.detach().numpy() for name, tensor in parameters.items()}  # They share their memory.
    optimizer = torch.optim.Adam(parameters.values())

    observations, info = env.reset(seed=args.seed)
    fields = (observations, info["action_mask"], info["expert"])
    memory = [np.zeros((MEMORY, field.shape[1]), field.dtype) for field in fields]
    steps, reports, began = 0, 0, time.monotonic()
    print("seconds    steps  loss", *(f"{rival:>13}" for rival in RIVALS))
    while steps < args.steps:
        progress = steps / args.steps
        for _ in range(2):
            places = (steps + np.arange(MATCHES)) % MEMORY
            for store, field in zip(memory, (observations, info["action_mask"], info["expert"]), strict=True):
                store[places] = field
            actions, own = info["expert"], np.arange(MATCHES) <= MATCHES * progress
            actions[own] = network.choose(weights, spaces, observations[own], info["action_mask"][own], rng)
            observations, _, _, _, info = env.step(actions)
            steps += MATCHES

        drawn = rng.integers(min(steps, MEMORY), size=BATCH)
        seen, masks, wanted = (torch.from_numpy(store[drawn]) for store in memory)
        runs = zip(
            network.logits(parameters, spaces, seen, masks), env.layout.split_action(wanted).values(), strict=True
        )
        loss = -torch.stack([run.log_softmax(-1).gather(-1, best[..., None]).sum() for run, best in runs]).sum() / BATCH
        optimizer.param_groups[0]["lr"] = 5e-3 * (1 - progress)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()

        if steps * args.reports >= (reports + 1) * args.steps:
            reports += 1
            shares = [f"{evaluate(args.game, rival, weights, spaces, args.matches):13.0%}" for rival in RIVALS]
            print(f"{time.monotonic() - began:7.0f} {steps:8} {loss.item():5.2f}", *shares, flush=True)
    env.close()
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("game")
    parser.add_argument("folder", type=Path, help="where to write the bot; it must not exist")
    parser.add_argument("--expert", default="house:greedy", help="the house bot to imitate")
    parser.add_argument("--opponent", default="house:greedy", help="the bot to train against")
    parser.add_argument("--steps", type=int, default=200_000, help="how long to train")
    parser.add_argument("--reports", type=int, default=4, help="how many times to evaluate")
    parser.add_argument("--matches", type=int, default=100, help="matches against each rival in an evaluation")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    if args.folder.exists():
        parser.error(f"{args.folder} exists; name a new folder")

    weights = train(args)
    args.folder.mkdir(parents=True)
    np.savez(args.folder / "weights.npz", **weights)
    for name in ("bot.py", "network.py"):
        shutil.copy(Path(__file__).with_name(name), args.folder)
    (args.folder / "bout.toml").write_text('language = "python"\nmain = "bot.py"\n')
    print(f"Wrote {args.folder}. Try: bout compare {args.game} {args.folder} house:greedy")


if __name__ == "__main__":
    main()
