"""Score the allocations in a table by several notions at once."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from fairmetrics.bootstrap import Bootstrap, Resampler
from fairmetrics.decomposing import PARTS, decompose_allocations
from fairmetrics.display import Columns, displayed, key_columns
from fairmetrics.errors import InputError
from fairmetrics.notions import Limit, Notion, Population, limit, population
from fairmetrics.notions import notion as as_notion
from fairmetrics.reasons import notes_on_gaps, why_failed, why_infinite, why_undefined
from fairmetrics.tables import (
    Allocations,
    Bucket,
    Progress,
    TableOptions,
    announce,
    empty_allocations,
    in_parallel,
    read_allocations,
)
from fairmetrics.tables.options import column_name
from fairmetrics.text import listing

if TYPE_CHECKING:
    import pandas as pd

Metrics = str | Notion | Iterable[str | Notion] | None
Limits = str | Limit | Iterable[str | Limit] | None

DEFAULT_METRICS = (
    *("total", "mean", "maxmin", "ggf", "ggf:gini", "nash", "alpha:2"),
    *("jain", "gini", "variance", "std", "spread"),
)
MEAN_VALUES = (
    "--agg mean scores the agents' means: the welfare of the expected returns (SER). For the "
    "expected welfare (ESR), which is the mean of each episode's score, use compare --episode COL."
)


def score(
    source: Any,
    *,
    metrics: Metrics = None,
    require: Limits = None,
    bootstrap: int | None = None,
    seed: int | None = None,
    counts: bool | None = None,
    decompose: str | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> "pd.DataFrame":
    """Score each allocation in a DataFrame, a file or a list of files.

    The keywords are the flags of `fairmetrics score`, such as `value`, `agent`, `by` and `cost`.
    The result has a row for each allocation: the `by` columns, `n`, and each of the `metrics`.
    With `require`, such as "jain>=0.9", a last column `passed` says which allocations keep it.
    `bootstrap` is a number of resamples, for intervals where the agents are a sample. `counts`
    then says whether whole weights count them.
    `decompose` names a column of groups to split the inequality by.

    A default notion that is undefined for the data is NaN, and one that was asked for raises a
    ValueError. `attrs["notes"]` says why, and what was left out in reading. The notes on reading
    are also raised as `InputNote` warnings.

    >>> jobs = {"policy": ["fast", "fast", "fair", "fair"], "jobs": [9, 1, 4, 4]}
    >>> score(jobs, by="policy", metrics=["total", "gini"])
      policy  n  total  gini
    0   fast  2   10.0   0.4
    1   fair  2    8.0   0.0
    """
    flags, resampling = TableOptions.from_keywords(options), Bootstrap.of(bootstrap, seed, counts)
    claimed = [] if decompose is None else [column_name(decompose)]
    if flags.by and getattr(source, "empty", False) is True:  # As a Dask partition may be.
        allocations = empty_allocations(source, flags)
    else:
        allocations = read_allocations(source, flags, claimed=claimed, progress=progress)
    note_averaged_episodes(allocations, flags)
    scores = score_allocations(allocations, metrics, require, progress)
    scores = scores.decomposed(*claimed).resampled(resampling, progress)
    announce(allocations.notes)
    frame = scores.frame()
    if require:
        frame["passed"] = scores.passed
    frame.attrs["notes"] = scores.notes + scores.failures
    return frame


@displayed
@dataclass(eq=False)
class Scores:
    """Each notion's score of each allocation, under its spec as typed. NaN is undefined."""

    allocations: Allocations
    notions: dict[str, Notion]
    values: dict[str, NDArray[Any]]
    notes: list[str]
    failures: list[str]
    """A sentence for each requirement that some allocation fails."""
    passed: NDArray[np.bool_]
    efficiency: dict[str, NDArray[Any]]
    """The total and mean, if they were wanted beside the scores and `values` has neither."""
    asked: set[str] = field(default_factory=set)
    """The specs that were named, as notions or in limits. The others are defaults."""
    resampler: Resampler | None = None
    parts: dict[str, NDArray[Any]] = field(default_factory=dict)
    """The parts between groups, within them and from their overlap, of each notion that splits."""

    @cached_property
    def keys(self) -> dict[str, NDArray[Any]]:
        """The --by columns. One that has a score's name, such as n, gets the prefix by_."""
        return key_columns(self.allocations.keys, {"n", *self._scores()})

    def columns(self) -> dict[str, NDArray[Any]]:
        """Return the --by columns, n and the scores."""
        return {**self.keys, "n": self.allocations.sizes, **self._scores()}

    def _scores(self) -> dict[str, NDArray[Any]]:
        columns = {}
        for spec, values in self.values.items():
            columns[spec] = values
            if self.resampler and (interval := self.resampler.intervals.get(spec)):
                columns[f"{spec}_low"], columns[f"{spec}_high"] = interval.interval()
            if spec in self.parts:
                columns |= zip([f"{spec}_{part}" for part in PARTS], self.parts[spec], strict=True)
        return columns

    def checked(self, require: Limits) -> "Scores":
        """Return these scores, with which allocations keep each limit in `require`."""
        allocations, limits = self.allocations, [limit(each) for each in as_list(require)]
        passed, failures = np.ones(len(allocations), bool), []
        for each in limits:
            values = next(self.values[s] for s, it in self.notions.items() if it == each.notion)
            unequal = each.asks_for_equality and _is_unequal(allocations)
            holds = each.holds(values, unequal) & ~_is_trivially_fair(allocations, each.notion)
            passed &= holds
            if not holds.all():
                failed = np.flatnonzero(~holds)
                failures.append(why_failed(allocations, each, values, failed, unequal))
        if limits and allocations.emptied:
            failures.append(
                f"No limit holds for {listing(allocations.emptied)}: there is no value."
            )
        return replace(self, passed=passed, failures=failures)

    def resampled(self, bootstrap: Bootstrap | None, progress: Progress | None = None) -> "Scores":
        """Return these scores with their intervals, if a bootstrap is wanted."""
        if bootstrap is None:
            return self
        found = Resampler(bootstrap, self.allocations, self.notions, self.values, progress)
        return replace(self, resampler=found, notes=self.notes + found.notes())

    def decomposed(self, column: str | None = None) -> "Scores":
        """Return these scores with their parts, if a column of groups is named."""
        if column is None:
            return self
        parts = decompose_allocations(self.allocations, column, self.notions, self.values)
        return replace(self, parts=parts)

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.columns(), copy=False)

    def worst_off(self) -> NDArray[np.intp]:
        """Return where each allocation's worst value is in `allocations.values`."""
        worst = np.empty(len(self.allocations), np.intp)
        for index, positions, values, weights in self.allocations.buckets():
            burdens = values if self.allocations.cost else -values
            if weights is not None:
                burdens = np.where(weights > 0, burdens, -np.inf)
            worst[index] = positions[:, 0] + burdens.argmax(axis=1)
        return worst

    def _facts(self) -> Columns:
        return {"allocations": len(self.allocations), "notions": list(self.notions)}

    def _table(self) -> Columns:
        return self.columns()


def score_allocations(
    allocations: Allocations,
    metrics: Metrics = (),
    require: Limits = (),
    progress: Progress | None = None,
    *,
    with_efficiency: bool = False,
) -> Scores:
    """Score allocations that have been read, and check each limit in `require`."""
    limits = [limit(each) for each in as_list(require)]
    notions, asked = _chosen(metrics, limits)
    added = {spec: as_notion(spec) for spec in ("total", "mean") if with_efficiency}
    if any(each.spec in added for each in notions.values()):
        added = {}
    values = _evaluate(allocations, notions | added, progress)
    efficiency = {spec: values.pop(spec) for spec in added}
    notes = list(allocations.notes)
    undefined = {}
    for spec, notion in notions.items():
        if len(gaps := _gaps(values[spec])):
            if spec in asked:
                raise InputError(why_undefined(allocations, notion, gaps, notion.spec))
            undefined[spec] = gaps
        if notion.kind != "ordering" and np.isinf(values[spec]).any():
            notes.append(why_infinite(allocations, spec, values[spec]))
    notes += notes_on_gaps(allocations, notions, undefined)
    asked |= {spec for spec in notions if any(notions[spec] == each.notion for each in limits)}
    unchecked = np.ones(len(allocations), bool)
    scores = Scores(allocations, notions, values, notes, [], unchecked, efficiency, asked)
    return scores.checked(limits)


def note_averaged_episodes(allocations: Allocations, options: TableOptions) -> None:
    """Say which welfare it is, if the values are means over a column of episodes."""
    table = allocations.table
    if options.agg == "mean" and table is not None and table.has("episode"):
        allocations.notes += [MEAN_VALUES] * (table.find("episode") not in allocations.keys)


def as_list(given: Metrics | Limits) -> list[Any]:
    """Return one notion or limit, several or none as a list."""
    return [given] if isinstance(given, str | Notion | Limit) else list(given or ())


def _chosen(metrics: Metrics, limits: list[Limit]) -> tuple[dict[str, Notion], set[str]]:
    """Return the notions to score by, under their specs as typed, and the specs asked for."""
    asked = {str(each): as_notion(each) for each in as_list(metrics)}
    notions = dict(asked) or {spec: as_notion(spec) for spec in DEFAULT_METRICS}
    for each in limits:
        if each.notion not in notions.values():
            notions[each.spec] = each.notion
    return notions, set(asked)


def _evaluate(
    allocations: Allocations, notions: dict[str, Notion], progress: Progress | None
) -> dict[str, NDArray[Any]]:
    values = {
        spec: np.empty(len(allocations), object if notion.kind == "ordering" else float)
        for spec, notion in notions.items()
    }
    sort = any(notion.sorts for notion in notions.values())

    def score_bucket(index: NDArray[np.integer[Any]]) -> int:
        bucket = allocations.bucket(index)
        shared = population(
            bucket.values, sample_weight=bucket.weights, cost=allocations.cost, sort=sort
        )
        for spec, notion in notions.items():
            if notion.kind == "ordering":
                _order(notion, bucket, shared, values[spec])
            else:
                values[spec][index] = notion.score(shared)
        return len(index)

    for done in accumulate(
        in_parallel(score_bucket, allocations.batches(), len(allocations.values))
    ):
        if progress:
            progress("Scoring", done, len(allocations))
    return values


def _order(notion: Notion, bucket: Bucket, shared: Population, lists: NDArray[Any]) -> None:
    """Store each allocation's values worst first, or leave None where they have no order."""
    if bucket.weights is None and not notion.objection(shared):
        for index, row in zip(bucket.index, notion(bucket.values, cost=shared.cost), strict=True):
            lists[index] = row.tolist()
    elif bucket.weights is not None:  # The lists then differ in length.
        for index, row, weights in zip(bucket.index, bucket.values, bucket.weights, strict=True):
            if not notion.objection(population(row, sample_weight=weights)):
                lists[index] = notion(row, sample_weight=weights, cost=shared.cost).tolist()


def _gaps(values: NDArray[Any]) -> NDArray[np.intp]:
    missing = [each is None for each in values] if values.dtype == object else np.isnan(values)
    return np.flatnonzero(missing)


def _is_unequal(allocations: Allocations) -> NDArray[np.bool_]:
    values, weights, starts = allocations.values, allocations.weights, allocations.starts[:-1]
    counted = values if weights is None else np.where(weights > 0, values, np.nan)
    return np.asarray(np.fmin.reduceat(counted, starts) < np.fmax.reduceat(counted, starts))


def _is_trivially_fair(allocations: Allocations, notion: Notion) -> NDArray[np.bool_]:
    """Mark where an index is perfect only because there is one agent, or nothing to share."""
    if notion.kind not in ("inequality", "penalty"):
        return np.zeros(len(allocations), bool)
    starts, weights = allocations.starts[:-1], allocations.weights
    counted = np.ones(len(allocations.values), bool) if weights is None else weights > 0
    alone = np.add.reduceat(counted, starts, dtype=np.intp) < 2
    return np.asarray(alone | ~np.logical_or.reduceat(counted & (allocations.values != 0), starts))
