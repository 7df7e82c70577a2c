"""The studentised bootstrap, which measures each resample in its own standard error.

Plain percentiles fall well short of their level on skewed values such as incomes.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from fairmetrics.bootstrap.influence import Floats, NoIntervalError, Resamples, Sample
from fairmetrics.errors import InputError
from fairmetrics.intervals import CONFIDENCE
from fairmetrics.notions import Notion
from fairmetrics.settings import whole
from fairmetrics.tables import Integers

# With fewer, no resample lies outside a 95% interval.
_FEWEST, _MOST = 40, 1_000_000
_FEWEST_AGENTS = 3
# So many counts at a time fit the processor's cache.
_CELLS = 2**15
# From so many agents on, drawing how many come from each of a few hundred pools is much quicker.
_MANY = 2000
# Pools serve a notion only if they keep its standard error to within this share.
_POOLING_ERROR = 0.002
# A resample of equal values has no error of its own, and is given this share of the sample's.
_FLAT, _STAND_IN = 1e-6, 0.25
_ROUNDING = 1e-12


class Pairing:
    """Lines up the agents of two samples, given as numbers in each sample's order."""

    def __init__(self, ours: Integers, theirs: Integers) -> None:
        _, here, there = np.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
        self.shared, self.n = len(here), len(ours) + len(theirs) - len(here)
        self.match = np.full(len(ours), -1)
        """Where each of our agents stands among theirs, or -1."""
        self.match[here] = there
        self.alone = np.ones(len(theirs), bool)
        """Which of their agents are not ours."""
        self.alone[there] = False
        self._places = np.empty(len(theirs), np.intp)
        self._places[there], self._places[self.alone] = here, np.arange(len(ours), self.n)

    def draw(self, rng: np.random.Generator, rows: int, samples: list[Sample]) -> list[Floats]:
        """Draw from all the agents, and count each draw in the samples that have the agent."""
        ours, theirs = samples
        counts = _draw(rng, rows, np.concatenate([ours.sizes, theirs.sizes[self.alone]]))
        return [counts[:, : len(self.match)], counts.take(self._places, axis=1)]


@dataclass(frozen=True)
class Bootstrap:
    """How many resamples to draw, and their seed."""

    resamples: int
    seed: int = 0
    counts: bool | None = None
    """Whether the weights count the sampled agents, or are a survey's. None if nobody said."""

    @classmethod
    def of(cls, resamples: object, seed: object, counts: bool | None = None) -> Bootstrap | None:
        """Check the options, and return None if no bootstrap is wanted."""
        if resamples is None:
            if seed is not None:
                raise InputError(
                    "--seed seeds the resamples of --bootstrap. Give that too, or name a column "
                    "of seeds with --by, or in compare with --replicate."
                )
            if counts is not None:
                raise InputError("--counts and --no-counts go with --bootstrap. Give that too.")
            return None
        advice = f"Give the number of resamples, from {_FEWEST} to {_MOST:,}. 2000 is usual."
        number = whole(resamples, "--bootstrap", _FEWEST, _MOST, advice=advice)
        return cls(number, 0 if seed is None else whole(seed, "--seed", 0), counts)

    def errors(
        self,
        notions: Sequence[Notion],
        sample: Sample,
        other: Sample | None = None,
        pairing: Pairing | None = None,
    ) -> Floats:
        """Return what to add to each notion's score, for the low end and for the high end.

        With `other`, it is for the score less theirs. Without a `pairing`, the two are
        independent. No notion may have an `obstacle`.
        """
        samples = [sample] if other is None else [sample, other]
        quick = np.zeros(len(notions), bool)
        pools = [
            each.pooled()
            if not pairing and each.weights is None and each.n == len(each) >= _MANY
            else each
            for each in samples
        ]
        if pools != samples:
            exact, rough = (_as_they_are(notions, each)[1, :, 0] for each in (samples, pools))
            quick = np.abs(rough - exact) <= _POOLING_ERROR * exact
        ends = np.empty((2, len(notions)))
        for drawn_from, chosen in ((pools, quick), (samples, ~quick)):
            if some := list(compress(notions, chosen)):
                ends[:, chosen] = self._errors(some, drawn_from, pairing)
        return ends

    def _errors(
        self, notions: Sequence[Notion], samples: list[Sample], pairing: Pairing | None
    ) -> Floats:
        rng = np.random.default_rng(self.seed)
        step = max(1, _CELLS // max(map(len, samples)))
        with np.errstate(all="ignore"):
            score, error = _as_they_are(notions, samples, pairing)
            batches = []
            for done in range(0, self.resamples, step):
                rows = min(step, self.resamples - done)
                counts = (
                    pairing.draw(rng, rows, samples)
                    if pairing
                    else [_draw(rng, rows, each.sizes) for each in samples]
                )
                batches.append(_scored(notions, samples, counts, pairing))
            scores, errors = np.concatenate(batches, axis=2)
            pivots = (scores - score) / np.where(errors > _FLAT * error, errors, _STAND_IN * error)
            # An infinite score, such as Palma's ratio when the bottom hold nothing, is far out.
            pivots = np.sort(np.where(np.isfinite(scores), pivots, scores), axis=1)
            outside = math.floor((self.resamples + 1) * (1 - CONFIDENCE) / 2 + _ROUNDING)
            ends = -pivots[:, [-outside, outside - 1]] * error
            # At a peak or on a plateau a score has no standard error, though resamples move it.
            plain = np.sort(scores - score, axis=1)[:, [outside - 1, -outside]]
            moved = np.nan_to_num(plain[:, 1:] - plain[:, :1], posinf=0.0)
            ends = np.where(error <= _FLAT * moved, plain, ends)
        return np.array([np.minimum(ends[:, 0], 0), np.maximum(ends[:, 1], 0)])


def obstacle(notion: Notion, sample: Sample, score: float) -> str | None:
    """Say why the bootstrap gives no interval for a score, if it gives none."""
    if notion.kind == "ordering":
        return "an ordering has no single value"
    if sample.n < _FEWEST_AGENTS:
        return f"it takes at least {_FEWEST_AGENTS} agents"
    try:
        (found,), (error,) = _as_they_are([notion], [sample])
    except NoIntervalError as reason:
        return str(reason)
    if math.isinf(score):
        return "the score is infinite"
    if not abs(found[0] - score) <= 0.01 * error[0] + _ROUNDING * abs(score) < math.inf:
        equal = sample.values[0] == sample.values[-1] and error[0] == 0
        return None if equal else "floats cannot hold the differences between resamples"
    return None


def _draw(rng: np.random.Generator, rows: int, sizes: Floats) -> Floats:
    """Return how often each value is drawn, in each of some resamples."""
    if (n := int(sizes.sum())) > len(sizes):
        return rng.multinomial(n, sizes / n, rows).astype(float)
    drawn = rng.integers(n, size=(rows, n))
    drawn += np.arange(0, rows * n, n)[:, None]
    return np.bincount(drawn.ravel(), minlength=rows * n).reshape(rows, n).astype(float)


@np.errstate(all="ignore")
def _as_they_are(
    notions: Sequence[Notion], samples: list[Sample], pairing: Pairing | None = None
) -> Floats:
    return _scored(notions, samples, [each.sizes[None] for each in samples], pairing)


def _scored(
    notions: Sequence[Notion], samples: list[Sample], counts: list[Floats], pairing: Pairing | None
) -> Floats:
    """Return the scores, or their differences, and the standard errors: notions by resamples."""
    first, *others = map(Resamples, samples, counts)
    found = np.empty((2, len(notions), len(counts[0])))
    for k, notion in enumerate(notions):
        scores, influence = first.evaluate(notion)
        apart = np.zeros(1)
        for other in others:
            their_scores, theirs = other.evaluate(notion)
            scores = scores - their_scores
            if pairing:
                influence -= theirs.take(pairing.match, axis=1) * (pairing.match >= 0)
            if not pairing or pairing.alone.any():
                apart = _size(theirs * pairing.alone if pairing else theirs, counts[1])
        found[:, k] = scores, np.hypot(_size(influence, counts[0]), apart)
    return found


def _size(influence: Floats, counts: Floats) -> Floats:
    """Return the root of the sum of squares over each resample's draws."""
    sizes = np.sqrt(np.vecdot(influence * counts, influence))
    if not 1e-140 < sizes.max() < 1e140:  # The squares may have left the range of floats.
        return np.asarray(np.hypot.reduce(influence * np.sqrt(counts), axis=1))
    return np.asarray(sizes)
