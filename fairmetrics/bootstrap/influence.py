"""The operations on resamples of one allocation, each with its influence function.

A resample is a row of masses on the sorted values, so the sort and each logarithm are taken
once. Every operation is a function of a few means. Its dual number holds its derivative by each
of them, and those give each agent's influence, from which a standard error follows.
"""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fairmetrics.errors import InputError
from fairmetrics.notions import Notion, Operations
from fairmetrics.notions.backends.gradients import Dual
from fairmetrics.notions.operations import Result
from fairmetrics.notions.ranks import Geometric, Places, RankWeights, Share

Floats = NDArray[np.float64]
# A score that rests on fewer agents than this behaves as an extreme does.
_FEWEST = 5
_MOST_MEANS = 16
_SLIVER = 1e-9
_POOLS = 128
EXTREME = (
    "such a score rests on the few most extreme agents, and a resample holds none beyond those "
    "in the data. A share such as worst:0.25 has one, if it covers five agents"
)


class NoIntervalError(Exception):
    """The bootstrap would mislead. The message says why."""


class Sample:
    """The agents who count in one allocation, in ascending order.

    With `counts`, a weight says how many sampled agents have the value.
    """

    def __init__(
        self, values: Floats, weights: Floats | None, cost: bool, counts: bool = False
    ) -> None:
        counted = np.arange(len(values)) if weights is None else np.flatnonzero(weights)
        keys = [values] if weights is None else [weights, values]
        self.order = counted[np.lexsort([key[counted] for key in keys])]
        """Where each value stands in the allocation."""
        self.values, self.cost = values[self.order], cost
        self.count = float(len(values) if weights is None else weights.sum())
        self.weights = None if weights is None else weights[self.order] / self.count
        self.gaps = np.diff(self.values)
        # Means are taken in this unit and from this centre, to neither overflow nor cancel.
        self.unit = math.ldexp(0.5, math.frexp(np.abs(self.values).max())[1])
        self.scaled = self.values / self.unit
        self.centre = self.scaled[0] + np.average(self.scaled - self.scaled[0], 0, self.weights)
        self.deviations = self.scaled - self.centre
        self.sizes = np.ones(len(self.values))
        """How many of the sampled agents each value stands for."""
        if counts and weights is not None:
            self.weights, self.sizes = None, weights[self.order]
        self.n = int(self.sizes.sum())
        self.terms: dict[object, Floats] = {}

    def __len__(self) -> int:
        return len(self.values)

    def pooled(self) -> "Sample":
        """Pool agents with nearly the same value at their mean. Each must count once.

        Pools are narrow in rank and in value, and the agents at both ends stay alone.
        """
        ends = np.geomspace(1, self.n / 2, _POOLS // 2)
        by_value = self.scaled.searchsorted(
            np.linspace(self.scaled[0], self.scaled[-1], _POOLS // 2)
        )
        edges = [np.linspace(0, self.n, _POOLS // 2), ends, self.n - ends, by_value]
        starts = np.unique(np.concatenate(edges).astype(np.intp))[:-1]
        sizes = np.diff(starts, append=self.n).astype(float)
        means = np.add.reduceat(self.scaled, starts) / sizes * self.unit
        return Sample(means, sizes, self.cost, counts=True)


class Resamples(Operations):
    """Resamples of a sample. `counts` has a row for each, with how often it draws each agent."""

    def __init__(self, sample: Sample, counts: Floats) -> None:
        self.sample, self.n, self.cost = sample, sample.n, sample.cost
        # The mass of one draw of each agent.
        weights = sample.weights
        totals = counts.sum(axis=1) if weights is None else counts @ weights
        self.draw: Floats = (1.0 if weights is None else weights) / totals[:, None]
        self.masses: Floats = counts * self.draw
        self._terms: list[Floats] = []

    def evaluate(self, notion: Notion) -> tuple[Floats, Floats]:
        """Return each resample's score, and how far one more draw of each agent would move it."""
        self._terms = [
            self._known("ones", lambda: np.ones(len(self.sample))),
            self.sample.deviations,
        ]
        try:
            found = notion.formula(self)
        except InputError:
            found = None
        if not isinstance(found, Dual):
            raise NoIntervalError("the formula takes a step that has no derivative")
        shared = [k for k, terms in enumerate(self._terms) if terms.ndim == 1]
        influence = found.gradient[:, shared] @ np.array([self._terms[k] for k in shared])
        for k, terms in enumerate(self._terms):
            if terms.ndim == 2:
                influence += found.gradient[:, k, None] * terms
        influence *= self.draw
        return found.value[:, 0], influence

    def _known(self, key: object, compute: Callable[[], Floats]) -> Floats:
        if key not in self.sample.terms:
            self.sample.terms[key] = compute()
        return self.sample.terms[key]

    def _average(self, terms: Floats) -> Dual:
        """The mean of one term for each agent, which may differ between resamples."""
        if len(self._terms) == _MOST_MEANS:
            raise NoIntervalError("the formula has too many parts")
        self._terms.append(terms)
        return self._dual(terms, len(self._terms) - 1)

    def _dual(self, terms: Floats, place: int) -> Dual:
        mean = self.masses @ terms if terms.ndim == 1 else np.vecdot(self.masses, terms)
        gradient = np.zeros((len(mean), _MOST_MEANS))
        gradient[:, 0], gradient[:, place] = -mean, 1
        return Dual(mean[:, None], gradient)

    @cached_property
    def _shift(self) -> Dual:
        """How far the mean lies from the sample's, in the sample's unit."""
        return self._dual(self.sample.deviations, 1)

    @cached_property
    def _below(self) -> Floats:
        """The mass below each gap between neighbours."""
        return np.cumsum(self.masses[:, :-1], axis=1)

    def _climbed(self, steps: Floats) -> Floats:
        """Add up a step for each gap that lies below each agent."""
        heights = np.empty(self.masses.shape)
        heights[:, 0] = 0
        steps.cumsum(axis=1, out=heights[:, 1:])
        return heights

    def _require_several(self, parts: Floats) -> None:
        """Refuse a mean of terms that a few agents all but decide."""
        sizes = self.sample.sizes
        if (sizes @ parts) ** 2 < min(_FEWEST, self.n / 2) * (sizes @ parts**2):
            raise NoIntervalError(EXTREME)

    def count(self) -> Result:
        return self.sample.count

    def sum(self) -> Result:
        return self.mean() * self.count()

    def mean(self) -> Result:
        return (self._shift + self.sample.centre) * self.sample.unit

    def min(self) -> Result:
        raise NoIntervalError(EXTREME)

    max = min

    def ranked(self, weights: RankWeights) -> Result:
        if weights == Geometric(1):
            return self.mean()
        if weights.needs_headcount or (
            isinstance(weights, Share) and weights.share * self.n < _FEWEST
        ):
            raise NoIntervalError(EXTREME)
        sample, before = self.sample, 1 - self._below if self.cost else self._below
        covered = weights.over(Places(np.zeros(1), before, 1 - before, 1.0), np)
        density = weights.over(Places(before, _SLIVER, 1 - before - _SLIVER, 1.0), np) / _SLIVER
        value = sample.values[0] + (covered if self.cost else 1 - covered) @ sample.gaps
        return Dual(value[:, None], self._average(self._climbed(density * sample.gaps)).gradient)

    def mean_difference(self) -> Result:
        # Half of the mean distance from x to all others is this height, plus (μ − x) / 2.
        height = self._average(self._climbed(self._below * self.sample.gaps))
        return Dual(height.value, 2 * height.gradient - self._shift.gradient * self.sample.unit)

    def mean_deviation(self) -> Result:
        deviations = self.sample.deviations - self._shift.value
        tilt = np.vecdot(self.masses, np.sign(deviations))[:, None]
        held = self._average(np.abs(deviations))
        return Dual(held.value, held.gradient - tilt * self._shift.gradient) * self.sample.unit

    def _mean_square(self) -> Dual:
        squares = self._known("squares", lambda: self.sample.deviations**2)
        return self.hinge(self._average(squares) - self._shift * self._shift)

    def var(self) -> Result:
        return self._mean_square() * self.sample.unit * self.sample.unit

    def std(self) -> Result:
        square = self._mean_square()
        root = np.sqrt(square.value)
        return Dual(root, square.gradient / (2 * root + (root == 0))) * self.sample.unit

    def _powers(self, order: float) -> tuple[Dual, float]:
        """Return the mean of (x / pivot)^order, or at order 0 of its logarithm, and the pivot."""
        values = self.sample.values
        if order <= 0 and values[0] == 0:
            raise NoIntervalError("one agent who has 0 decides such a score")
        pivot = values[0] if order < 0 else values[-1] or 1.0
        terms = self._known(
            order, lambda: (values / pivot) ** order if order else np.log(values / pivot)
        )
        return self._average(terms), pivot

    def power_sum(self, order: float) -> Result:
        mean, pivot = self._powers(order)
        return (mean * (pivot**order / order) if order else mean + math.log(pivot)) * self.count()

    def power_mean(self, order: float) -> Result:
        mean, pivot = self._powers(order)
        if order:
            return mean ** (1 / order) * pivot
        value = np.exp(mean.value) * pivot
        return Dual(value, value * mean.gradient)

    def entropy(self) -> Result:
        centre = self.sample.centre or 1.0

        def excess(deviations: Floats) -> Floats:
            """x·ln(x/c) − (x − c), which is small near the centre c."""
            logs = np.log1p(np.where(deviations > -centre, deviations / centre, 0.0))
            return np.asarray((centre + deviations) * logs - deviations)

        shift = self._shift
        of_mean = Dual(excess(shift.value), np.log1p(shift.value / centre) * shift.gradient)
        terms = self._known("entropy", lambda: excess(self.sample.deviations))
        return (self._average(terms) - of_mean) * self.sample.unit

    def soft_worst(self, temperature: float) -> Result:
        values = self.sample.values
        worst, scale = (values[-1], temperature) if self.cost else (values[0], -temperature)
        terms = self._known(("soft", temperature), lambda: np.exp((values - worst) / scale))
        self._require_several(terms)
        return self._log(self._average(terms)) * scale + worst

    def share_served(self, threshold: float) -> Result:
        values = self.sample.values
        served = values <= threshold if self.cost else values >= threshold
        return self._average(served.astype(float))

    def hinge(self, result: Dual) -> Dual:
        return Dual(np.maximum(result.value, 0), result.gradient * (result.value > 0))

    def huber(self, result: Dual) -> Dual:
        slope = np.minimum(result.value, 1)
        return Dual(slope * (result.value - slope / 2), slope * result.gradient)

    def _log(self, result: Dual) -> Dual:
        return Dual(np.log(result.value), result.gradient / result.value)

    def _ratio(self, numerator: Result, denominator: Result) -> Result:
        top, bottom = (getattr(part, "value", part) for part in (numerator, denominator))
        return numerator / (denominator + 1.0 * ((top == 0) & (bottom == 0)))
