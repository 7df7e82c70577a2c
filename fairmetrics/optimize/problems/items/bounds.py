"""What no allocation can beat, and so how far one is from the best.

Each bound solves an easier problem: items can be cut, or agents do not compete for them.
"""

import time
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fairmetrics.items.instance import Floats, Instance
from fairmetrics.notions import Property
from fairmetrics.optimize.problems.items.alike import rough_step
from fairmetrics.optimize.problems.items.totals import (
    GRACE_SECONDS,
    has_time_for_total,
    most_valuable,
)
from fairmetrics.optimize.problems.items.welfare import Welfare

# A gap this small is rounding.
_CLOSED = 1e-9
_MOST_COUNTED = 20_000_000


class _Cut(NamedTuple):
    """`weights @ levels <= most` in every allocation, and `levels` come closest."""

    weights: Floats
    most: float
    levels: Floats


class Bounds:
    """Bounds on a notion.

    Args:
        best_total: The utilities with the largest total, if they are known.
        quick: Leave out the bounds that sort the values.
    """

    def __init__(
        self, instance: Instance, welfare: Welfare, best_total: Floats | None, quick: bool = False
    ) -> None:
        self.instance, self.welfare, self._quick = instance, welfare, quick
        self._exact = best_total is not None
        self._entitlements = entitlements = welfare.entitlements
        self._highest = (instance.values * instance.allowed).clip(0) @ instance.most_each
        self._highest = self._highest / entitlements
        if best_total is None:
            self._total = self._cut(entitlements)
        else:
            self._total = _Cut(entitlements, float(best_total.sum()), best_total / entitlements)
        self._priced = self._total

    def gap(self, utilities: Floats) -> float:
        """Return how far the best may lie above these utilities, as a share from 0 to 1."""
        welfare, levels = self.welfare, utilities / self._entitlements
        if welfare.needs_gains and levels.min() < 0:
            return 1.0
        if welfare.serves_first and ((levels > 0) != (self._highest > 0)).any():
            return 1.0
        if welfare.worst_first:
            gaps = _gap(np.sort(levels), self._next_levels(np.sort(levels)))
            return float(gaps[np.argmax(gaps > 0) if welfare.is_leximin else 0])
        bound = min(self._score_bound(self._priced), self._fixed_bound)
        return float(_gap(welfare.score(levels), np.asarray(bound)))

    def tighten(self, utilities: Floats, rounds: int, deadline: float) -> None:
        """Seek the agents' weights that give the lowest bound, by Polyak's subgradient steps."""
        welfare = self.welfare
        if welfare.order == 1 or (welfare.order is None and welfare.ranks is None):
            return
        levels = utilities / self._entitlements
        value = float(welfare.score(levels))
        trials, cut, stride = self._first_weights(levels), self._priced, 1.0
        best = self._score_bound(cut)
        for _ in range(rounds):
            late = not has_time_for_total(self.instance, deadline - GRACE_SECONDS)
            if late or time.monotonic() > deadline or not _gap(np.asarray(value), np.asarray(best)):
                return
            weights = trials.pop() if trials else self._stepped(cut, value, stride)
            if weights is None or not np.isfinite(weights).all() or not weights.any():
                return
            cut = self._cut(self._admissible(weights / weights.max()))
            if (bound := self._score_bound(cut)) < best:
                self._priced, best = cut, bound
            else:
                stride *= 0.95
            if bound > best and (trials or stride > 0.8):
                cut = self._priced

    def _first_weights(self, levels: Floats) -> list[Floats]:
        """Guess weights that undo each agent's scale of values."""
        order, entitlements = self.welfare.order, self._entitlements
        scales = np.abs(self.instance.values).max(axis=1) / entitlements
        trials = [1 / np.where(scales > 0, scales, np.inf), entitlements]
        if order is not None:
            sizes = np.abs(levels) / (np.abs(levels).max() or 1.0)
            with np.errstate(divide="ignore", over="ignore"):
                trials = [entitlements * np.where(sizes > 0, sizes ** (order - 1), 0.0), trials[0]]
        return trials

    def _stepped(self, cut: _Cut, value: float, stride: float) -> Floats | None:
        bound = self._score_bound(cut)
        if not (np.isfinite(bound) and cut.most and bound):
            return None
        slopes = cut.weights * (cut.levels - self._ideal(cut)) / abs(cut.most)
        if not (norm := slopes @ slopes):
            return None
        step = stride * (bound - value) / abs(bound) * slopes / norm
        return np.asarray(cut.weights * np.exp(-step.clip(-1, 1)))

    def _admissible(self, weights: Floats) -> Floats:
        """For rank weights, return the nearest mixture of their permutations."""
        if (ranks := self.welfare.ranks) is None or self.welfare.worst_first:
            return weights
        from scipy.optimize import isotonic_regression

        order = np.argsort(-weights)
        weights = weights * ranks.sum() / weights.sum()
        weights[order] -= isotonic_regression(weights[order] - ranks, increasing=False).x
        return np.asarray(weights.clip(0))

    def _cut(self, weights: Floats) -> _Cut:
        instance = self.instance
        worth = instance.values * (weights / self._entitlements)[:, None]
        if instance.counted and not self._exact:
            # There is no time for a flow, so any agent may take any number of items.
            best = np.where(instance.allowed, worth, -np.inf).max(axis=0)
            amounts = np.where(best > 0, instance.usable_copies, instance.required)
            return _Cut(weights, float(np.where(amounts, best, 0) @ amounts), 0 * weights)
        levels = instance.utilities(most_valuable(instance, worth)) / self._entitlements
        return _Cut(weights, float(weights @ levels), levels)

    def _ideal(self, cut: _Cut) -> Floats:
        """Return the best levels under one cut, for a power sum or for max-min."""
        shape, order = np.ones(len(cut.weights)), self.welfare.order
        with np.errstate(all="ignore"):
            if order is not None and order != 1:
                prices = cut.weights / self._entitlements
                shape = (prices / prices.max()) ** (1 / (order - 1))
                if self.welfare.needs_gains:
                    shape = np.where(self._highest > 0, shape, 0.0)
            return np.asarray(shape * (cut.most / (cut.weights @ shape)))

    def _score_bound(self, cut: _Cut) -> float:
        ranks, ideal = self.welfare.ranks, self._ideal(cut)
        if not np.isfinite(ideal).all():
            return np.inf
        if ranks is not None:
            shares = np.cumsum(np.sort(cut.weights)[::-1]) / cut.weights.sum()
            if (shares > np.cumsum(ranks) / ranks.sum() + 1e-12).any():
                return np.inf
        elif self.welfare.order is None:
            return np.inf
        return float(self.welfare.score(ideal))

    @cached_property
    def _fixed_bound(self) -> float:
        """The bounds on the score that need no search for weights."""
        welfare, ideals = self.welfare, []
        if welfare.has(Property.PARETO) and not welfare.burdens:
            ideals.append(self._highest if welfare.order is not None else self._rank_ceilings)
        if welfare.order is not None and self._unrivalled is not None:
            ideals.append(self._unrivalled)
        if welfare.has(Property.TRANSFERS, Property.CONCAVE) and not welfare.weighted:
            even = self._most_even()
            rising = welfare.score(even + 1e-3 * np.abs(even).max()) >= welfare.score(even)
            all_served = not welfare.serves_first or ((even > 0) & (self._highest > 0)).all()
            # Unless the notion counts every gain, only equal levels are known to rise with it.
            if all_served and (welfare.has(Property.PARETO) or (rising and not np.ptp(even))):
                ideals.append(even)
            elif all_served and rising:
                ideals.append(np.full_like(even, even.mean()))
        return min((float(welfare.score(ideal)) for ideal in ideals), default=np.inf)

    def _most_even(self) -> Floats:
        """Split the best total as evenly as the values' common step allows."""
        agents, (step, error) = len(self._entitlements), self._grid
        if not step:
            return np.full(agents, self._total.most / agents)
        each, extra = divmod(np.floor((self._total.most + error) / step + 1e-6), agents)
        return np.asarray((each + (np.arange(agents) < extra)) * step + error)

    def _next_levels(self, ascending: Floats) -> Floats:
        """Bound each level from the lowest up, given that those below it are as they are."""
        bounds = self._rank_ceilings.copy()
        for cut in (self._total, self._priced):
            weights = np.sort(cut.weights)[::-1]
            spent = np.append(0.0, np.cumsum(weights * ascending)[:-1])
            rest = np.cumsum(weights[::-1])[::-1]
            # The subtraction loses digits, which a small remaining weight would magnify.
            left = cut.most - spent + 1e-13 * (abs(cut.most) + weights @ np.abs(ascending))
            bounds = np.minimum(bounds, np.divide(left, rest, out=bounds.copy(), where=rest > 0))
        if (ideal := self._unrivalled) is not None:
            known = 1 + np.argmax(np.append(_gap(ascending, ideal := np.sort(ideal))[:-1], 1) > 0)
            bounds[:known] = np.minimum(bounds, ideal)[:known]
        step, error = self._grid
        if step and not self.welfare.weighted:
            bounds = np.minimum(bounds, np.floor((bounds + error) / step + 1e-6) * step + error)
        return bounds

    @cached_property
    def _grid(self) -> tuple[float, float]:
        """A step of which every value is a multiple, or 0, and how far a sum may be from one."""
        step, error = (0.0, 0.0) if self._quick else rough_step(self.instance.values)
        return step, error * float(self.instance.usable_copies.sum())

    @cached_property
    def _best_sums(self) -> Floats | None:
        """Each agent's level with their best 0, 1, 2... copies, up to well above a fair share."""
        instance = self.instance
        share = int(instance.usable_copies.sum()) // len(instance.agents)
        most = min(int(instance.most_items.max()), 4 * share + 4)
        repeats = np.minimum(instance.most_each, most)
        if (
            self._quick
            or instance.has_chores
            or repeats.sum() * len(instance.agents) > _MOST_COUNTED
        ):
            return None
        values = np.repeat(instance.values * instance.allowed, repeats, axis=1)
        best = np.sort(values)[:, ::-1][:, :most]
        best = best * (np.arange(best.shape[1]) < instance.most_items[:, None])
        sums = np.cumsum(np.pad(best, ((0, 0), (1, 0))), axis=1)
        return np.asarray(sums / self._entitlements[:, None])

    @cached_property
    def _unrivalled(self) -> Floats | None:
        """The best levels if agents shared only the number of copies, and each had their pick."""
        welfare, sums = self.welfare, self._best_sums
        if sums is None or not sums.any():
            return None
        agents, urgency = np.arange(len(sums)), sums[:, :-1]
        rises = np.diff(sums) > 0
        if welfare.order is not None:
            terms = welfare.terms(sums, agents[:, None], float(sums[:, 1].max()))
            with np.errstate(invalid="ignore"):
                urgency = -np.diff(terms)
            if not (urgency[rises] < 0).all() or np.isinf(terms[sums > 0]).any():
                return None  # The power is too steep for floats.
        urgency = np.where(rises, urgency, np.inf)
        order = np.lexsort((-sums[:, 1:].ravel(), urgency.ravel()))
        taken = order[: min(int(self.instance.usable_copies.sum()), int(rises.sum()))]
        counts = np.bincount(taken // rises.shape[1], minlength=len(sums))
        cut_short = (counts == rises.shape[1]) & (counts < self.instance.most_items)
        everyone = not welfare.serves_first or ((counts > 0) == (self._highest > 0)).all()
        return np.asarray(sums[agents, counts]) if everyone and not cut_short.any() else None

    @cached_property
    def _rank_ceilings(self) -> Floats:
        """The most that the lowest level can be, the next lowest, and so on."""
        instance, ceilings = self.instance, np.sort(self._highest)
        if not instance.has_goods and instance.required.any():
            # Someone does the worst chore.
            levels = instance.values / self._entitlements[:, None]
            best = np.where(instance.allowed, levels, -np.inf).max(axis=0)
            ceilings[0] = best[instance.required > 0].min()
        if (sums := self._best_sums) is None:
            return ceilings
        copies, marks = instance.usable_copies.sum(), np.unique(sums)
        for mark in marks[np.linspace(0, len(marks) - 1, min(len(marks), 200)).astype(int)]:
            # To pass the mark, each agent needs so many copies. The rest of the agents cannot.
            needs = (sums <= mark).sum(axis=1)
            needs[(needs > instance.most_items) | (self._highest <= mark)] = copies + 1
            stuck = np.count_nonzero(np.cumsum(np.sort(needs)) > copies)
            ceilings[:stuck] = ceilings[:stuck].clip(max=mark)
        return ceilings


def _gap(values: Floats, bounds: Floats) -> Floats:
    with np.errstate(invalid="ignore", divide="ignore"):
        gaps = (bounds - values) / np.maximum(np.abs(bounds), np.abs(values))
    gaps = np.where(bounds <= values, 0.0, np.nan_to_num(gaps, nan=1.0))
    return np.where(gaps <= _CLOSED, 0.0, gaps.clip(max=1.0))
