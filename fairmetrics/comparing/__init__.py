"""Compare allocations: ranks, dominance, and the price of fairness."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from fairmetrics.bootstrap import Bootstrap
from fairmetrics.comparing.curves import bin_episodes, read_steps, split_width
from fairmetrics.comparing.result import Comparison, Measure
from fairmetrics.comparing.runs import Runs, efficiency_of, gather_episodes, read_runs
from fairmetrics.comparing.tradeoffs import Choices, compare_curves, compare_runs, default_fairness
from fairmetrics.errors import InputError
from fairmetrics.scoring import Limits, Metrics, as_list, score_allocations
from fairmetrics.tables import Progress, TableOptions, announce

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["Comparison", "Measure", "compare", "comparison"]


def compare(source: Any, **options: Any) -> pd.DataFrame:
    """Compare the allocations in a DataFrame or file, and return one row for each.

    It takes the keywords of `comparison` and of `fm.score`, and treats notes and `require` as
    `fm.score` does.

    >>> plans = {"plan": ["fast", "fast", "fair", "fair"], "who": list("abab"), "v": [2, 8, 4, 5]}
    >>> found = compare(plans, by="plan", agent="who", metrics="std")
    >>> found[["plan", "std", "price_of_fairness", "fairness_gain", "on_front"]]
       plan  std  price_of_fairness  fairness_gain  on_front
    0  fast  3.0                0.0       0.000000      True
    1  fair  0.5                0.1       0.833333      True
    """
    found = comparison(source, **options)
    announce(found.scores.allocations.notes)
    frame = found.frame()
    if options.get("require"):
        frame["passed"] = found.replicates.average(found.scores.passed).mean == 1
    return frame


# Scores may be infinite. What follows from them is then undefined, and the notes say so.
@np.errstate(all="ignore")
def comparison(
    source: Any,
    *,
    metrics: Metrics = None,
    baseline: object = None,
    efficiency: str | None = None,
    efficiency_cost: str | None = None,
    replicate: str | None = None,
    episode: str | None = None,
    curve: str | None = None,
    bootstrap: int | None = None,
    seed: int | None = None,
    counts: bool | None = None,
    require: Limits = None,
    progress: Progress | None = None,
    **flags: Any,
) -> Comparison:
    """Compare allocations, and return all that was found, for the plots and the report.

    The first of `metrics` is traded against efficiency, which is the total unless a column is
    named: `efficiency` where higher is better, `efficiency_cost` where lower is. The `baseline`
    is the most efficient allocation, unless it is named. Each value of the column `replicate`
    is scored alone, and the scores are averaged, as are those of each `episode` within it.
    `curve` names the steps to compare at, as "step" or "step:1000". Where the agents are a sample,
    `bootstrap` is a number of resamples, and `counts` says whether whole weights count them.
    `flags` say how to read the table.
    """
    options, resampling = TableOptions.from_keywords(flags), Bootstrap.of(bootstrap, seed, counts)
    if resampling and (replicate is not None or episode is not None):
        raise InputError(
            "--bootstrap resamples the agents, but with --replicate or --episode the intervals are "
            "over replicates. Leave out --bootstrap, or give that column to --by."
        )
    curve, width = split_width(curve) if curve and episode is not None else (curve, None)
    given = {"--curve": curve, "--replicate": replicate, "--episode": episode}
    nested = {flag: str(name) for flag, name in given.items() if name is not None}
    claimed = [column for column in (efficiency, efficiency_cost) if column]
    found = read_runs(source, options, nested, claimed, progress)
    if curve is not None:
        binned = found.table is not None and not found.table.has(curve)
        curve = list(found.keys)[-len(nested)]
        read_steps(found, curve, binned)
        if width is not None:
            found = bin_episodes(found, curve, width, options)
    elif len(found) == 1 and len(found.keys) == len(nested):
        raise InputError(
            "There is one allocation, and so nothing to compare. "
            "Name the column that tells the allocations apart with --by."
        )

    efficient, metrics = efficiency_of(found, efficiency, efficiency_cost), as_list(metrics)
    if episode is None:
        runs = Runs(score_allocations(found, metrics, require, progress), efficient)
    else:
        runs = gather_episodes(found, efficient, metrics, require, progress)
    fairness = next(iter(runs.scores.notions)) if metrics else default_fairness(found)
    choices = Choices(fairness, replicate is not None, resampling, progress)
    if curve is None:
        return compare_runs(runs, baseline, choices)
    return compare_curves(runs, curve, baseline, choices)
