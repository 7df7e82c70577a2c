"""Find the least fair period, where allocations are bins of time."""

import numpy as np
from numpy.typing import NDArray

from fairmetrics.reports import scorecard
from fairmetrics.scoring import Scores
from fairmetrics.text import count, listing, number, shorten

_EFFICIENCY = ("total", "mean")
_DEFAULTS = ("gini", "std")


def has_periods(scores: Scores) -> bool:
    timeline = scores.allocations.timeline
    return timeline is not None and timeline.index.min() < timeline.index.max()


def timed_specs(scores: Scores) -> list[str]:
    """Return the notions that have a number for each period."""
    return [s for s in scorecard.shown_specs(scores) if scores.notions[s].kind != "ordering"]


def least_fair(scores: Scores) -> tuple[str, int] | None:
    """Return the notion that judges the periods, and the allocation that it scores worst.

    That is the first notion of fairness that was named, or else Gini or the standard deviation.
    Partial periods are passed over: a few minutes of any log are uneven.
    """
    timeline = scores.allocations.timeline
    if timeline is None or not has_periods(scores) or timeline.partial.all():
        return None
    whole = np.flatnonzero(~timeline.partial)
    specs = [spec for spec in timed_specs(scores) if scores.notions[spec].spec not in _EFFICIENCY]
    judges = [s for s in specs if s in scores.asked] + [s for s in _DEFAULTS if s in specs]
    for spec in judges:
        levels = scores.values[spec][whole] * scores.notions[spec].sign(scores.allocations.cost)
        if not np.isnan(levels).any():
            return spec, int(whole[levels.argmin()])
    return None


def least_fair_period(scores: Scores) -> str | None:
    """Name the least fair period, who suffered in it, and the periods that were passed over."""
    runs = scores.allocations
    if runs.timeline is None or not has_periods(scores):
        return None
    partial = runs.timeline.partial
    if partial.all():
        return "No period is named the least fair, since the rows cover each only in part."
    if (found := least_fair(scores)) is None:
        return None
    said = _worst_period(scores, *found, ~partial)
    if len(passed := np.flatnonzero(partial)):
        names = listing([shorten(runs.name(i), 40) for i in passed[:4]], 4, len(passed))
        said += f" That leaves aside {names}, which the rows cover only in part."
    return said


def _worst_period(scores: Scores, spec: str, i: int, whole: NDArray[np.bool_]) -> str:
    runs, score = scores.allocations, scores.values[spec][i]
    assert runs.timeline is not None
    tied = scores.values[spec][whole] == score
    if tied.all() and len(tied) > 1:
        return f"Every period has the same {spec}, {number(score)}."
    own, weights = runs.one(i)
    counted = own if weights is None else own[weights > 0]
    worst = counted.max() if runs.cost else counted.min()
    period = f"{'the window that ends with ' * bool(runs.timeline.window)}"
    period += shorten(runs.name(i), 72)
    if ties := int(tied.sum()) - 1:
        period += f", tied with {count(ties, 'other')}"
    said = f"Least fair period: {period}, where {spec} is {number(score)}."
    if counted.min() == counted.max():
        return f"{said} Each agent had {number(worst)}."
    mean = np.average(own, weights=weights)
    who = scorecard.who(runs, i, 3, 40)
    return f"{said} Worst off in it: {who}, with {number(worst)} against a mean of {number(mean)}."
