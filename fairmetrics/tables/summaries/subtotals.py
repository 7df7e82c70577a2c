"""Find lines amid the others that each add up a run of them, as regions do among their towns."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from fairmetrics.tables.parsing.cells import Floats, Integers
from fairmetrics.tables.summaries.lines import common_denominator, last_digits

_IMPLAUSIBLE = 1 / 500
_MOST_RATED, _MOST_CHECKED, _MOST_STEPS = 50, 3, 5000


class Subtotal(NamedTuple):
    """A line, and the run of lines that it adds up."""

    line: int
    start: int
    stop: int


def subtotals(values: Floats) -> Iterator[list[tuple[int, Integers]]]:
    """Yield sets of lines, each line with its parts, that add up too well for chance.

    Subtotals stand before their parts, after them, or together at one end of the table.
    """
    values = np.nan_to_num(values)
    if (values < 0).any() and (values > 0).any():
        return
    amounts = np.abs(values.sum(axis=1))
    unit = max(last_digits(amounts).min(), 1e-9 * amounts.max())
    if not 0 < unit < np.inf:
        return
    for order in (np.arange(len(values)), np.arange(len(values))[::-1]):
        run = amounts[order]
        # Each line was a try, in either direction.
        rare = _IMPLAUSIBLE / (2 * len(run))
        rated = [(_chance(run, chain, unit), chain) for chain in _chains(run, unit)]
        for chance, chain in sorted(rated)[:_MOST_CHECKED]:
            if chance < rare and _chance(run, chain, _quantum(run, chain, unit), True) < rare:
                yield [(int(order[line]), order[start:stop]) for line, start, stop in chain]


def _chains(amounts: Floats, unit: float) -> Iterator[list[Subtotal]]:
    """Yield subtotals whose runs follow each other."""
    sums, size = np.append(0, amounts.cumsum()), len(amounts)
    # Each part may have been rounded.
    slack = np.minimum(2.5 * unit, 3e-3 * amounts)

    def ends(lines: Integers | int, starts: Integers | int) -> Integers:
        """Return where the runs stop that add up to these lines, or 0."""
        target = sums[starts] + amounts[lines]
        stops = sums.searchsorted(target - slack[lines]).clip(0, size)
        fits = (np.abs(sums[stops] - target) <= slack[lines]) & (stops > starts)
        # Parts of 0 belong to the run that they end.
        return np.where(fits, sums.searchsorted(sums[stops], "right") - 1, 0)

    lines = np.arange(size)
    stops = ends(lines, lines + 1)
    heads, seen = np.flatnonzero(stops > lines + 2).tolist(), set()
    for line in (head for head in heads if head not in seen):
        chain: list[Subtotal] = []
        while line < size and stops[line]:
            chain.append(Subtotal(line, line + 1, int(stops[line])))
            seen.add(line := chain[-1].stop)
        yield chain
    stops = ends(lines, 0)
    for first in np.flatnonzero((stops > 1) & (stops < lines))[:_MOST_CHECKED].tolist():
        chain, start = [], 0
        for line in range(first, size):
            if not 0 < (stop := int(ends(line, start))) <= first:
                break
            chain.append(Subtotal(line, start, start := stop))
        yield chain


def _chance(amounts: Floats, chain: list[Subtotal], unit: float, strict: bool = False) -> float:
    """Return the chance of so many hits. A value that recurs counts once.

    A running sum that grows by n units at a step hits a given value once in n tries. Each
    further part halves that, since so large a value is rare.
    """
    chances = {}
    for line, start, stop in chain[:_MOST_RATED]:
        parts, claim = amounts[start:stop], amounts[line]
        if (terms := int(np.count_nonzero(parts))) < 2:
            continue
        grain = max(unit, 3 * abs(claim - parts.sum()))
        if strict:  # 4096 is often 2048 + 2048, and flows that share a link add up to its 100.
            grain = max(grain, last_digits(np.array(claim), 9) / 10)
            if (denominator := common_denominator(parts[:_MOST_RATED] / claim)) is not None:
                grain = max(grain, claim / denominator)
        step = (parts.sum() - parts.max()) / (terms - 1)
        chances[claim] = float(grain / step / 2 ** min(terms - 1, 5)) if step > grain else 1.0
    return math.prod(chances.values())


def _quantum(amounts: Floats, chain: list[Subtotal], unit: float) -> float:
    """Return the step of which the values are rounded multiples, as rates out of 30 are."""
    values = np.concatenate([amounts[[line, *range(start, stop)]] for line, start, stop in chain])
    values = np.unique(values)[:_MOST_RATED]
    steps = values[-1] / np.arange(1, _MOST_STEPS)
    steps = steps[steps > 8 * unit, np.newaxis]
    fits = (np.abs(values - (values / steps).round() * steps) <= unit).all(axis=1)
    return float(steps[fits][0, 0]) if fits.any() else unit
