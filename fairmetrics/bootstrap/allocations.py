"""Intervals for the allocations of a table, and for the differences between them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from fairmetrics.bootstrap.influence import Floats, Sample
from fairmetrics.bootstrap.studentised import Bootstrap, Pairing, obstacle
from fairmetrics.errors import InputError
from fairmetrics.intervals import Interval
from fairmetrics.notions import Notion
from fairmetrics.tables import Allocations, Progress, quote
from fairmetrics.text import count, listing

# Below this, the intervals fall well short of their level on skewed values.
_FEW_AGENTS = 50
# Drawn together with another's agents, a smaller sample could come out empty.
_FEWEST_IN_PART = 20
_ROUNDING = 1e-13


class Resampler:
    """Bootstraps the scores of some allocations. `intervals` has each notion's, NaN for none."""

    def __init__(
        self,
        bootstrap: Bootstrap,
        allocations: Allocations,
        notions: Mapping[str, Notion],
        scores: Mapping[str, Any],
        progress: Progress | None = None,
    ) -> None:
        _check_weights(allocations.weights, bootstrap.counts)
        self.bootstrap, self.allocations, self.notions = bootstrap, allocations, notions
        self.intervals = {
            spec: Interval(scores[spec], *np.full((2, len(allocations)), np.nan))
            for spec, notion in notions.items()
            if notion.kind != "ordering"
        }
        self._obstacles: dict[str, dict[str, list[int]]] = {}
        self._differences: dict[tuple[int, int], dict[str, Floats]] = {}
        for i in range(len(allocations)):
            self._resample(i)
            if progress:
                progress("Resampling", i + 1, len(allocations))

    def _resample(self, i: int) -> None:
        sample, specs = self._sample(i), []
        for spec, interval in self.intervals.items():
            if np.isnan(score := interval.mean[i]):
                continue
            if reason := obstacle(self.notions[spec], sample, score):
                self._obstacles.setdefault(reason, {}).setdefault(spec, []).append(i)
            else:
                specs.append(spec)
        for spec, errors in self._errors(specs, sample).items():
            mean, low, high = self.intervals[spec]
            bounds = self.notions[spec].bounds(np.inf, sample.cost)
            low[i], high[i] = np.clip(mean[i] + _rounded(errors, mean[i]), *bounds)

    def _sample(self, i: int) -> Sample:
        return Sample(*self.allocations.one(i), self.allocations.cost, bool(self.bootstrap.counts))

    def _errors(
        self,
        specs: list[str],
        sample: Sample,
        other: Sample | None = None,
        pairing: Pairing | None = None,
    ) -> dict[str, Floats]:
        if not specs:
            return {}
        notions = [self.notions[spec] for spec in specs]
        errors = self.bootstrap.errors(notions, sample, other, pairing)
        return dict(zip(specs, errors.T, strict=True))

    def paired(self, i: int, j: int) -> bool:
        """Say whether an agent who is drawn for one of two allocations counts in both."""
        return self._pairing(i, j, self._sample(i), self._sample(j)) is not None

    def _pairing(self, i: int, j: int, ours: Sample, theirs: Sample) -> Pairing | None:
        if (agents := self.allocations.agents) is None:
            return None
        span = self.allocations.span
        found = Pairing(agents[span(i)][ours.order], agents[span(j)][theirs.order])
        enough = found.shared == found.n or min(ours.n, theirs.n) >= _FEWEST_IN_PART
        # Rows of one name that count different numbers of agents do not hold the same ones.
        same = (ours.sizes == theirs.sizes[found.match])[found.match >= 0].all()
        return found if found.shared and enough and same else None

    def difference(self, spec: str, others: Any) -> Interval:
        """Return each allocation's score less that of its entry in `others`, which may be -1."""
        scores = self.intervals[spec].mean
        mean = np.where(others >= 0, scores - scores[others], np.nan)
        errors = np.full((len(mean), 2), np.nan)
        for i, j in enumerate(others.tolist()):
            if j >= 0:
                errors[i] = self._between(i, j).get(spec, np.nan)
        least, most = self.notions[spec].bounds(np.inf, self.allocations.cost)
        mean, ends = _rounded(mean, scores), _rounded(errors.T, scores)
        return Interval(mean, *np.clip(mean + ends, least - most, most - least))

    def _between(self, i: int, j: int) -> dict[str, Floats]:
        specs = [spec for spec, x in self.intervals.items() if not np.isnan(x.low[[i, j]]).any()]
        if i == j:
            return dict.fromkeys(specs, np.zeros(2))
        if i > j:  # So that a difference and its reverse tell the same story.
            return {spec: -errors[::-1] for spec, errors in self._between(j, i).items()}
        if (i, j) not in self._differences:
            samples = self._sample(i), self._sample(j)
            self._differences[i, j] = self._errors(specs, *samples, self._pairing(i, j, *samples))
        return self._differences[i, j]

    def notes(self) -> list[str]:
        """Say which scores have no interval and why, and which intervals to doubt."""
        said = []
        for reason, by_spec in self._obstacles.items():
            where = self._where(sorted(set().union(*by_spec.values())))
            said.append(f"No interval for {listing(list(by_spec), 12)}{where}: {reason}.")
        flat = {spec: x.low == x.high for spec, x in self.intervals.items()}
        if specs := [spec for spec in flat if flat[spec].any()]:
            where = self._where(np.flatnonzero(np.any(list(flat.values()), axis=0)).tolist())
            said.append(
                f"The interval of {listing(specs, 12)}{where} has no width, since the agents in "
                "the sample do not differ in it. Others may."
            )
        sizes, weights = self.allocations.sizes, self.allocations.weights
        if self.bootstrap.counts and weights is not None:
            sizes = np.add.reduceat(weights, self.allocations.starts[:-1])
        if (fewest := int(sizes.min(initial=_FEW_AGENTS))) < _FEW_AGENTS:
            said.append(f"With only {count(fewest, 'agent')}, the intervals are rough.")
        return said

    def _where(self, indices: list[int]) -> str:
        if len(indices) == len(self.allocations):
            return ""
        more = f" and {len(indices) - 1:,} more" * (len(indices) > 1)
        return f" in {quote(self.allocations.name(indices[0]))}{more}"


def _check_weights(weights: Floats | None, counts: bool | None) -> None:
    """A row of weight 100 may be a hundred draws or one, and no interval suits both."""
    if weights is None:
        if counts:
            raise InputError("--counts (counts=True) says what weights mean. Give --weight too.")
    elif weights.sum() >= 2**53 or np.any(weights % 1):
        if counts:
            raise InputError("Weights that count agents must be whole. Leave out --counts.")
    elif counts is None and weights.max(initial=0) > 1:
        raise InputError(
            "--bootstrap needs to know what whole weights mean. Pass --counts (counts=True) if "
            "they count the sampled agents, as in a table of tallies, or --no-counts "
            "(counts=False) if each row is one sampled agent, as in a survey."
        )


def _rounded(changes: Floats, scores: Floats) -> Floats:
    """Drop what is only the rounding of the scores."""
    return np.where(np.abs(changes) < _ROUNDING * np.abs(scores), 0.0, changes)
