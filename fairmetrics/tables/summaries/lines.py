"""The rows of a table, or its columns, as lines of numbers that may summarise each other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fairmetrics.tables.parsing.cells import Floats, Integers, Mask
from fairmetrics.tables.parsing.labels import Labels

MOST_DENOMINATOR = 5000


@dataclass(frozen=True, eq=False)
class Lines:
    """Rows or columns alike, so that one search finds the summaries among either."""

    values: Floats
    """A number or several for each line, and NaN for none."""
    names: Sequence[Labels]
    """Where a summary would have its name."""
    groups: Integers
    """The group of each line. Each group may have summaries of its own."""
    chosen: Mask | None = None
    """The lines that the user's filters keep, if there are any filters."""
    counts: Callable[[], list[Floats]] = list
    """The lines' other numbers. The total of a rate shows itself by adding up one of these."""

    def views(self, without: Integers) -> list[Mask]:
        """Mark the lines that a summary may cover: all of them, or else the chosen ones."""
        others = np.ones(len(self.values), bool)
        others[without] = False
        return [others] if self.chosen is None else [others, others & self.chosen]

    def is_chosen(self, lines: Integers) -> Mask:
        return np.ones(len(lines), bool) if self.chosen is None else self.chosen[lines]


class Doubt(NamedTuple):
    """A line that can be neither scored nor left out without a guess."""

    line: int
    problem: str
    names: int = 0
    """Which of the lines' names to call it by."""
    subtotals: bool = False
    """Whether the other lines seem to hold subtotals, which must be left out too."""
    alike: Sequence[int] = ()
    """The other lines that are in the same doubt."""


def close(claims: Floats, exact: float | Floats, tolerance: float | Floats) -> Mask:
    return np.abs(claims - exact) <= tolerance * np.abs(exact)


def last_digits(values: Floats, coarsest: int = 0) -> Floats:
    """Return what each value's last digit is worth, up to 10 ** `coarsest`, or 0 past a millionth.

    >>> last_digits(np.array([2.5, 300, 1 / 3])).tolist()
    [0.1, 1.0, 0.0]
    """
    units = 10.0 ** np.arange(-6, coarsest + 1)
    ratios = values[..., np.newaxis] / units
    whole = np.abs(ratios - ratios.round()) <= 1e-12 * np.abs(ratios)
    return np.asarray((units * whole).max(axis=-1))


def common_denominator(shares: Floats) -> int | None:
    """Return the least n that makes every share a whole number of n-ths, if it is small."""
    multiples = np.outer(np.arange(1, MOST_DENOMINATOR), shares)
    whole = (np.abs(multiples - multiples.round()) < 1e-6).all(axis=1)
    return int(whole.argmax()) + 1 if whole.any() else None
