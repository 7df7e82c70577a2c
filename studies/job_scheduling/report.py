"""The table of results, in the measures of Jiang and Lu (2019)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fairmetrics.notions import cv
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


def table(results: Results) -> str:
    """Return each measure's mean and range over the seeds, above the published figures."""
    rows = []
    for name, runs in results.items():
        columns = np.transpose([measures(run["utilities"]) for run in runs])
        rows.append([name, *(f"{x.mean():.3f} ({x.min():.3f}–{x.max():.3f})" for x in columns)])
    rows += [[f"Published: {name}", *map("{:.2f}".format, row)] for name, row in PUBLISHED.items()]
    seconds = sum(run["seconds"] for runs in results.values() for run in runs)
    machine = hardware("torch", "stable-baselines3", "supersuit")
    return (
        f"{markdown_table(['Method', *MEASURES], rows)}\n\n"
        f"{seconds / 60:.0f} minutes of CPU time. {machine}.\n"
    )
