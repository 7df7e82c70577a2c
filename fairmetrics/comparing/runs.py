"""Read and score the runs that a comparison averages. A run may be made of episodes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from fairmetrics.comparing.orderings import headcounts, same_size
from fairmetrics.comparing.ranking import Floats, Ints, rounding
from fairmetrics.comparing.replicates import numbered
from fairmetrics.errors import InputError, SecondValueError
from fairmetrics.notions import Notion, notion
from fairmetrics.scoring import MEAN_VALUES, Limits, Scores, score_allocations
from fairmetrics.tables import Allocations, Progress, TableOptions, fold, quote, read_allocations


class Efficiency(NamedTuple):
    """What is traded against fairness: its value in each run, and how far rounding moves that."""

    title: str
    sign: int
    values: Floats
    tolerance: Floats
    notion: str | None
    """The notion that gives it from the amounts, unless a column does."""


@dataclass(frozen=True)
class Runs:
    """The scores and the efficiency of each run.

    With episodes, a run's values are its agents' means, and its scores the episodes' means.
    """

    scores: Scores
    efficiency: Efficiency
    episodes: Ints | None = None
    of_mean: dict[str, Floats] = field(default_factory=dict)

    def take(self, index: Ints, without: str | None = None) -> "Runs":
        """Keep some runs in the order given, `without` one of their keys."""
        scores, efficiency = self.scores, self.efficiency
        return Runs(
            replace(
                scores,
                allocations=_take(scores.allocations, index, without),
                values={spec: values[index] for spec, values in scores.values.items()},
                passed=scores.passed[index],
            ),
            efficiency._replace(
                values=efficiency.values[index], tolerance=efficiency.tolerance[index]
            ),
            None if self.episodes is None else self.episodes[index],
            {spec: values[index] for spec, values in self.of_mean.items()},
        )


def _take(runs: Allocations, index: Ints, without: str | None) -> Allocations:
    starts, kept = np.append(0, runs.sizes[index].cumsum()), runs.positions(index)
    parts: dict[str, Any] = {
        name: part[kept]
        for name in ("values", "amounts", "weights", "agents", "rows")
        if (part := getattr(runs, name)) is not None
    }
    keys = {name: values[index] for name, values in runs.keys.items() if name != without}
    timeline = runs.timeline.take(index) if runs.timeline and runs.timeline.column in keys else None
    return replace(runs, starts=starts, keys=keys, owners=None, timeline=timeline, **parts)


def read_runs(
    source: Any,
    options: TableOptions,
    nested: dict[str, str],
    claimed: Sequence[str],
    progress: Progress | None,
) -> Allocations:
    """Read allocations whose last keys are the `nested` columns, each under its flag."""
    flags = {name.strip().casefold(): "--by" for name in options.by}
    for flag, name in nested.items():
        if (first := flags.setdefault(name.strip().casefold(), flag)) != flag:
            raise InputError(f"{name!r} is both {first} and {flag}. Give it to one of them.")
    # Steps are nearly all distinct, so grouping is quicker if they come last.
    by = (*options.by, *(nested[flag] for flag in sorted(nested, key=lambda x: x == "--curve")))
    try:
        found = read_allocations(
            source, replace(options, by=by), claimed=claimed, progress=progress
        )
    except SecondValueError as error:
        if "--episode" in nested or not nested:
            raise
        remedy = f"{error.remedy} If they are episodes, name their column with --episode."
        raise replace(error, remedy=remedy) from None
    except InputError as error:
        for flag, name in nested.items():
            spellings = fold(name), fold(name.rsplit(":", 1)[0])
            if not error.remedy and error.column and fold(error.column) in spellings:
                raise error.naming("--by", flag) from None
        raise
    assert found.table is not None
    columns = set()
    for flag, name in nested.items():  # Several --value columns add a key after these.
        column = found.table.find(name if found.table.has(name) else name.rpartition(":")[0])
        if column in columns:
            raise InputError(f"{quote(column)} has another part already.", option=flag)
        columns.add(column)
        found.keys[column] = found.keys.pop(column)
    if options.agg == "mean" and "--episode" not in nested:
        found.notes.append(MEAN_VALUES)
    return found


def efficiency_of(runs: Allocations, higher: str | None, lower: str | None) -> Efficiency:
    """Read efficiency from the column where `higher` or `lower` is better, or add up the values."""
    if higher and lower:
        raise InputError("Give --efficiency or --efficiency-cost, not both.")
    if column := higher or lower:
        values = runs.constant(column, "--efficiency" if higher else "--efficiency-cost")
        return Efficiency(column.strip(), 1 if higher else -1, values, rounding(values), None)
    spec, heads = ("total", np.ones(1)) if same_size(runs) else ("mean", headcounts(runs))
    sizes = np.abs(runs.amounts) * (1.0 if runs.weights is None else runs.weights)
    tolerance = rounding(np.add.reduceat(sizes, runs.starts[:-1])) / heads
    values = runs.totals() / heads
    values[np.abs(values) <= tolerance] = 0.0
    title = f"{spec} {runs.value_name}".strip()
    return Efficiency(title, -1 if runs.cost else 1, values, tolerance, spec)


def gather_episodes(
    episodes: Allocations,
    efficiency: Efficiency,
    metrics: Sequence[str | Notion],
    require: Limits,
    progress: Progress | None,
) -> Runs:
    """Average the episodes of each run. The last key tells one run's episodes apart."""
    if episodes.agents is None:
        raise InputError("--episode needs the agents' names. Name their column with --agent.")
    keys = dict(list(episodes.keys.items())[:-1])
    owners, first = numbered(list(keys.values()), len(episodes))
    counts = np.bincount(owners)
    means = _mean_values(episodes, owners, {name: each[first] for name, each in keys.items()})
    timeline = episodes.timeline
    means.timeline = timeline.take(first) if timeline and timeline.column in keys else None
    of_mean = score_allocations(means, metrics, require)
    numeric = [each for each in metrics if notion(each).kind != "ordering"] or ["total"]
    each = score_allocations(episodes, numeric if metrics else (), require, progress)
    specs = [spec for spec in of_mean.notions if spec in each.notions]

    def average(values: Floats) -> Floats:
        return _averages(values, owners, first, counts)

    expected = of_mean.values | {spec: average(each.values[spec]) for spec in specs}
    return Runs(
        replace(of_mean, values=expected, notes=each.notes).checked(require),
        efficiency._replace(
            values=average(efficiency.values), tolerance=average(efficiency.tolerance)
        ),
        counts,
        {spec: of_mean.values[spec] for spec in specs},
    )


def _averages(values: Floats, groups: Ints, members: Ints, counts: Ints) -> Floats:
    """Measured from one of each group's `members`, equal values average to exactly themselves."""
    origins = np.where(np.isfinite(values[members]), values[members], 0.0)
    return np.asarray(origins + np.bincount(groups, values - origins[groups]) / counts)


def _mean_values(episodes: Allocations, owners: Ints, keys: dict[str, Any]) -> Allocations:
    """Return each agent's mean over those episodes of a run in which they took part."""
    assert episodes.agents is not None
    span, runs = int(episodes.agents.max()) + 1, int(owners.max()) + 1
    groups = np.repeat(owners * span, episodes.sizes) + episodes.agents
    if runs * span <= len(groups) and (counts := np.bincount(groups, minlength=runs * span)).all():
        pairs = np.arange(runs * span)
    else:
        pairs, groups, counts = np.unique(groups, return_inverse=True, return_counts=True)
    members = np.empty(len(pairs), np.intp)
    members[groups] = np.arange(len(groups))

    def mean(values: Floats) -> Floats:
        return _averages(values, groups, members, counts)

    values = mean(episodes.values)
    return replace(
        episodes,
        starts=np.searchsorted(pairs, np.arange(runs + 1) * span),
        values=values,
        amounts=values if episodes.amounts is episodes.values else mean(episodes.amounts),
        weights=None if episodes.weights is None else mean(episodes.weights),
        agents=pairs % span,
        keys=keys,
        owners=None,
    )
