"""Find the periods that a log covers only in part, since it starts or stops within them."""

from dataclasses import replace

import numpy as np

from fairmetrics.tables.allocations.groups import Groups
from fairmetrics.tables.allocations.spans import Binned
from fairmetrics.tables.parsing.cells import Floats, Integers, Mask
from fairmetrics.tables.parsing.labels import combine
from fairmetrics.tables.table import Table

_MOST_LACKING = 0.1


def partial_periods(
    table: Table, binned: Binned, groups: Groups, others: list[str], window: int | str | None
) -> Mask:
    """Mark the groups whose first or last bin lacks over a tenth of their time.

    Each value of the `others`, which are --by columns, has its own start and end.
    """
    assert groups.timeline is not None
    of_rows, of_groups = _series(table, groups, others)
    index, length = groups.timeline.index, window if isinstance(window, int) else 1
    assert binned.times is not None
    starts, ends = binned.times
    lower, upper = binned.bins.edges(binned.index), binned.bins.edges(binned.index + 1)
    firsts, late = _lateness(of_rows, binned.index, (starts - lower) / (upper - lower))
    lasts, early = _lateness(of_rows, -binned.index, (upper - ends) / (upper - lower))
    lacking = late[of_groups] * (index - length < firsts[of_groups])
    if window != "all":
        lacking += early[of_groups] * (index == -lasts[of_groups])
    return np.asarray(lacking > _MOST_LACKING * length)


def _series(table: Table, groups: Groups, columns: list[str]) -> tuple[Integers, Integers]:
    """Number the rows and the groups alike, by their labels in these columns."""
    if not columns:
        return np.zeros(len(table), np.intp), np.zeros(groups.count, np.intp)
    both = [
        replace(each, codes=np.concatenate([table.labels(column).codes, each.codes]))
        for column, each in groups.labels.items()
        if column in columns
    ]
    codes = combine(both)[0]
    return codes[: len(table)], codes[len(table) :]


def _lateness(series: Integers, index: Floats, waits: Floats) -> tuple[Floats, Floats]:
    """Return each series' first bin, and how much later its rows begin there than is usual.

    `waits` is the share of its bin that has passed before each row. Readings that are taken at
    noon each day all wait half a bin, and so lack nothing.
    """
    firsts, least = np.full((2, series.max() + 1), np.inf)
    np.minimum.at(firsts, series, index)
    first = index == firsts[series]
    np.minimum.at(least, series[first], waits[first])
    if first.all():
        return firsts, np.zeros(len(firsts))
    bins, codes = np.unique(index[~first], return_inverse=True)
    usual = np.full(len(bins), np.inf)
    np.minimum.at(usual, codes, waits[~first])
    return firsts, np.maximum(least - np.median(usual), 0)
