"""The table of results, in the measures of Jiang and Lu (2019)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fairmetrics.intervals import estimate
from fairmetrics.notions import cv
from fairmetrics.text import plus_minus
from studies.common import hardware, markdown_table

# One run for each seed. A run has the `utilities` of each test episode and agent.
Results = Mapping[str, Sequence[Mapping[str, Any]]]
MEASURES = ["Utilisation", "CV", "Least utility"]
# From the authors' poster.
PUBLISHED = {
    "FEN": (0.90, 0.17, 0.18),
    "the fair-efficient reward alone": (0.57, 0.22, 0.10),
    "inequity aversion": (0.72, 0.69, 0.04),
    "independent learners": (0.96, 1.57, 0.0),
}


def measures(utilities: ArrayLike) -> NDArray[np.float64]:
    """Return the means over the episodes. The paper's CV uses the n − 1 standard deviation."""
    episodes = np.asarray(utilities)
    n = episodes.shape[1]
    spread = cv(episodes) * np.sqrt(n / (n - 1))
    return np.mean([episodes.sum(axis=1), spread, episodes.min(axis=1)], axis=1)


def tables(results: Results) -> str:
    """Return the means over the seeds beside the published ones, and then each one's range."""
    means, ranges = [], []
    for name, runs in results.items():
        by_measure = np.transpose([measures(run["utilities"]) for run in runs])
        found = map(estimate, by_measure)
        means.append([name, *(plus_minus(float(one.mean), float(one.margin())) for one in found)])
        ranges.append([name, *(f"{min(seeds):.3f}–{max(seeds):.3f}" for seeds in by_measure)])
    means += [[f"Published: {name}", *map("{:.2f}".format, row)] for name, row in PUBLISHED.items()]
    seconds = sum(run["seconds"] for runs in results.values() for run in runs)
    machine = hardware("torch", "stable-baselines3", "supersuit")
    return (
        f"{markdown_table(['Method', *MEASURES], means)}\n\n"
        f"{markdown_table(['Range over the seeds', *MEASURES], ranges)}\n\n"
        f"{seconds / 60:.0f} minutes of CPU time. {machine}.\n"
    )
