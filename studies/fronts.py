"""How much of a known front the Pareto search finds, on MO-Gymnasium's problems."""

import time
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import click
import gymnasium as gym
import mo_gymnasium
import moocore
import numpy as np
import torch

from fairmetrics import learn
from fairmetrics.intervals import estimate
from studies.common import hardware, markdown_table, remembered

# The search was tuned on seeds from 100, and is reported on seeds from 0.
DETERMINISTIC = ("deep-sea-treasure-v0", "deep-sea-treasure-concave-v0", "fruit-tree-v0")
GATHERING, SLIPPERY = "resource-gathering-v0", "slippery deep sea"
RANDOM = (GATHERING, SLIPPERY)
VARIANTS = ("adapted", "fixed")
TEST_EPISODES, SLIP = 400, 0.1

Runs = list[dict[str, Any]]


class Slippery(gym.ActionWrapper):
    """Now and then, a random action takes the place of the chosen one."""

    def action(self, action: Any) -> Any:
        slips = self.np_random.random() < SLIP
        return self.np_random.integers(self.action_space.n) if slips else action


def make_env(problem: str) -> Any:
    if problem == SLIPPERY:
        return Slippery(make_env("deep-sea-treasure-v0"))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about the precision of the spaces' bounds
        return mo_gymnasium.make(problem)


def share(problem: str, returns: Any) -> float:
    """Return the hypervolume of some returns, in per cent of that of the problem's known front."""
    if problem == GATHERING:
        # The environment's own list lacks the long route that brings both prizes home unharmed.
        best, reference = [[0, 1, 1]], [-1, 0, 0]
    else:
        best = make_env(problem).unwrapped.pareto_front(gamma=1.0)
        reference = [0, -25] if "deep" in problem else [0] * 6
    volume = partial(moocore.hypervolume, ref=reference, maximise=True)
    return float(100 * volume(returns) / volume(np.array(best)))


def search(problem: str, steps: int, seed: int, episodes: int, **options: Any) -> dict[str, Any]:
    """Run one search, and replay its policies on seeds that it cannot have drawn."""
    make, began = partial(make_env, problem), time.process_time()
    front = learn.pareto_search(make, steps, seed=seed, progress=False, **options)
    seconds = time.process_time() - began
    played = [policy.evaluate(make, range(episodes)).mean(axis=0) for policy in front]
    return {
        "method": front.method,
        "policies": len(front),
        "played": share(problem, played),
        "claimed": share(problem, front.returns),
        "seconds": seconds,
    }


def row(name: str, runs: Runs) -> list[str]:
    def mean(key: str) -> float:
        return float(np.mean([run[key] for run in runs]))

    return [
        name,
        ", ".join(sorted({run["method"] for run in runs})),
        ", ".join(f"{run['played']:.1f}" for run in runs),
        *(f"{mean(key):.1f}" for key in ("played", "claimed", "policies")),
        f"{mean('seconds'):.0f}",
    ]


def comparison(problem: str, adapted: Runs, fixed: Runs) -> str:
    gains = np.array([a["played"] - b["played"] for a, b in zip(adapted, fixed, strict=True)])
    low, high = estimate(gains).interval()
    return (
        f"{problem}: adapted weights lead on {(gains > 0).sum()} of {len(gains)} seeds. "
        f"The mean difference is {gains.mean():+.1f} points, "
        f"with a 95% interval of {low:+.1f} to {high:+.1f}."
    )


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="runs/fronts")
@click.option("--seeds", type=click.IntRange(2), default=5, show_default=True)
@click.option("--steps", type=click.IntRange(200), default=120_000, show_default=True)
@click.option("--episodes", type=click.IntRange(1), default=TEST_EPISODES, show_default=True)
def main(out: Path, seeds: int, steps: int, episodes: int) -> None:
    """Measure the search against known fronts. Run it again to resume."""
    torch.set_num_threads(1)

    def runs(problem: str, episodes: int, among: range = range(seeds), **options: Any) -> Runs:
        jobs = (partial(search, problem, steps, seed, episodes, **options) for seed in among)
        return [remembered(out, problem, (job.args, options), job) for job in jobs]

    def variants(problem: str, among: range = range(seeds)) -> list[Runs]:
        return [
            runs(problem, episodes, among, method="evolution", adapt=on) for on in (True, False)
        ]

    header = ["Problem", "Method", "Each seed, %", "Mean, %", "Claimed, %", "Policies", "Seconds"]
    exact = [row(problem, runs(problem, 1)) for problem in DETERMINISTIC]
    rows, differences = [], []
    for problem in RANDOM:
        both = variants(problem)
        rows += [row(f"{problem}, {name}", each) for name, each in zip(VARIANTS, both, strict=True)]
        differences.append(comparison(problem, *both))
    # The first seeds left the difference on the first problem open.
    more = variants(RANDOM[0], range(seeds, 3 * seeds))
    differences.append(comparison(f"{RANDOM[0]}, on further seeds", *more))
    parts = [
        markdown_table(header, exact),
        markdown_table(header, rows),
        *differences,
        hardware("torch", "stable-baselines3", "mo-gymnasium"),
    ]
    click.echo("\n\n".join(parts))


if __name__ == "__main__":
    main()
