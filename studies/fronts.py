"""How much of a known front the Pareto search finds, on MO-Gymnasium's problems."""

import time
import warnings
from functools import partial
from pathlib import Path
from typing import Any

import click
import mo_gymnasium
import moocore
import numpy as np
import torch
from scipy import stats

from fairmetrics import learn
from studies.common import hardware, markdown_table, remembered

# Each problem's reference point. The search was tuned on seeds from 100, and is reported from 0.
DETERMINISTIC = {
    "deep-sea-treasure-v0": [0, -25],
    "deep-sea-treasure-concave-v0": [0, -25],
    "fruit-tree-v0": [0] * 6,
}
RANDOM = "resource-gathering-v0"
REFERENCES = DETERMINISTIC | {RANDOM: [-1, 0, 0]}
VARIANTS = {"Adapted weights": True, "Fixed weights": False}
TEST_EPISODES = 400

Runs = list[dict[str, Any]]


def make_env(problem: str) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # about the precision of the spaces' bounds
        return mo_gymnasium.make(problem)


def share(problem: str, returns: Any) -> float:
    """Return the hypervolume of some returns, in per cent of that of the problem's known front."""
    volume = partial(moocore.hypervolume, ref=REFERENCES[problem], maximise=True)
    exact = np.array(make_env(problem).unwrapped.pareto_front(gamma=1.0))
    return float(100 * volume(returns) / volume(exact))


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


def comparison(adapted: Runs, fixed: Runs) -> str:
    gains = np.array([a["played"] - b["played"] for a, b in zip(adapted, fixed, strict=True)])
    margin = stats.t.ppf(0.975, len(gains) - 1) * stats.sem(gains)
    return (
        f"Adapted weights lead on {(gains > 0).sum()} of {len(gains)} seeds. The mean difference "
        f"is {gains.mean():+.1f} points, with a 95% interval of {gains.mean() - margin:+.1f} to "
        f"{gains.mean() + margin:+.1f}."
    )


@click.command()
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="runs/fronts")
@click.option("--seeds", type=click.IntRange(2), default=5, show_default=True)
@click.option("--steps", type=click.IntRange(200), default=120_000, show_default=True)
@click.option("--episodes", type=click.IntRange(1), default=TEST_EPISODES, show_default=True)
def main(out: Path, seeds: int, steps: int, episodes: int) -> None:
    """Measure the search against known fronts. Run it again to resume."""
    torch.set_num_threads(1)

    def runs(problem: str, episodes: int, **options: Any) -> Runs:
        jobs = (partial(search, problem, steps, seed, episodes, **options) for seed in range(seeds))
        return [remembered(out, problem, (job.args, options), job) for job in jobs]

    header = ["Method", "Each seed, %", "Mean, %", "By `front.returns`, %", "Policies", "Seconds"]
    compared = {
        name: runs(RANDOM, episodes, method="evolution", adapt=adapt)
        for name, adapt in VARIANTS.items()
    }
    rows = [row(f"`{problem}`", runs(problem, 1)) for problem in DETERMINISTIC]
    parts = [
        markdown_table(["Problem", *header], rows),
        markdown_table([f"`{RANDOM}`", *header], [row(*each) for each in compared.items()]),
        comparison(*compared.values()),
        hardware("torch", "stable-baselines3", "mo-gymnasium"),
    ]
    click.echo("\n\n".join(parts))


if __name__ == "__main__":
    main()
