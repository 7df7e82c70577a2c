"""Put each row into its bins, and cut a row that lasts --until later into one for each bin."""

from typing import NamedTuple

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.tables import limits
from fairmetrics.tables.allocations.bins import Bins, CalendarBins
from fairmetrics.tables.allocations.roles import Roles
from fairmetrics.tables.allocations.times import read_times
from fairmetrics.tables.messages import quote, quoted
from fairmetrics.tables.options import TableOptions
from fairmetrics.tables.parsing.cells import Floats, Integers, Mask
from fairmetrics.tables.table import Table
from fairmetrics.text import count


class Binned(NamedTuple):
    """A --by column's bins, and the index of the one that each row is in."""

    bins: Bins
    index: Floats  # type: ignore[assignment]
    times: tuple[Floats, Floats] | None = None
    """When each row starts and ends within its bin."""


class Pieces(NamedTuple):
    """Rows that each lie in one bin."""

    binned: dict[str, Binned]
    rows: Integers | None = None
    """The table's row behind each, or None if they are the table's rows."""
    seconds: Floats | None = None
    """How long each lasts, with --until."""
    continued: Mask | None = None
    """Marks those that began in an earlier bin."""


def into_bins(table: Table, roles: Roles, options: TableOptions) -> Pieces:
    until = [] if options.until is None else [table.find(options.until, "--until")]
    widths = {column: width for column, width in roles.by.items() if width}
    times = {
        column: read_times(table, [column, *until], width, options)
        for column, width in widths.items()
    }
    rows = None
    for column, (ticks, _) in times.items():
        if (blank := np.isnan(ticks[0])).any():
            if not (until or widths[column].unit):
                table.floats(column, "--by", "refuse")
            _check_blanks(table, column, blank, options, "Leave such rows out with {option} skip.")
            _note_left_out(table, column, blank, roles.agent)
            rows = np.flatnonzero(~blank) if rows is None else rows[~blank[rows]]
    if options.agg == "last" and roles.period:  # The latest, though a log may be newest first.
        starts = times[roles.period][0][0][slice(None) if rows is None else rows]
        if (starts[1:] < starts[:-1]).any():
            order = np.argsort(starts, kind="stable")
            rows = order if rows is None else rows[order]
    if rows is not None:
        if not len(rows):
            raise InputError(f"No row of {table.name} has a time.")
        times = {column: (ticks[:, rows], bins) for column, (ticks, bins) in times.items()}
    if not until:
        binned = {
            column: Binned(bins, bins.index(at), (at, at))
            for column, ((at,), bins) in times.items()
        }
        return Pieces(binned, rows)
    [(column, ((starts, ends), bins))] = times.items()
    timed = table if rows is None else table.take(rows)
    _check_ends(timed, column, until[0], starts, ends, bins, options)
    pieces = _cut(column, starts, ends, bins, options.missing)
    return pieces if rows is None else pieces._replace(rows=rows[pieces.rows])


def _check_blanks(
    table: Table, column: str, blank: Mask, options: TableOptions, remedy: str
) -> None:
    if options.missing is None:
        row, others = int(blank.argmax()), int(blank.sum()) - 1
        cell = table.cell(column, row)
        more = f", and {others:,} more of its cells have no time" if others else ""
        problem = f"{quote(column)} is {quote(cell) if cell else 'empty'}{more}."
        raise table.error(row, column, problem, remedy=remedy, option="--missing")


def _note_left_out(table: Table, column: str, blank: Mask, agent: str | None) -> None:
    """Name those who vanish with these rows: whoever is still waiting has had the least."""
    note = f"Left out {count(int(blank.sum()), 'row')} with no {quote(column)}."
    if agent is not None:
        agents = table.labels(agent, allow_empty=True)
        unseen = np.bincount(agents.codes[~blank], minlength=len(agents.distinct)) == 0
        if names := list(filter(None, agents.spelled.filter(unseen).to_pylist())):
            note += f" That leaves no row of {quoted(names)}. To count them as 0, pass --roster."
    table.note(note)


def _check_ends(
    table: Table,
    start: str,
    end: str,
    starts: Floats,
    ends: Floats,
    bins: Bins,
    options: TableOptions,
) -> None:
    if (blank := np.isnan(ends)).any():
        remedy = "A row with no end has no value. Pass {option} zero or {option} skip."
        _check_blanks(table, end, blank, options, remedy)
        rows = f"{count(int(blank.sum()), 'row')} with no {quote(end)}"
        table.note(f"Counted {rows} as 0." if options.missing == "zero" else f"Left out {rows}.")
    for row in np.flatnonzero(ends < starts)[:1]:
        local = isinstance(bins, CalendarBins) and bins.offset is None
        problem = (
            f"{quote(end)} is {quote(table.cell(end, row))}, "
            f"before {quote(start)}, {quote(table.cell(start, row))}."
        )
        remedy = "Correct it, or drop its row with --where."
        if local and starts[row] - ends[row] <= 3600 * bins.second:
            remedy = "If the clocks went back, name their zone with --timezone. " + remedy
        raise table.error(row, end, f"{problem} {remedy}")


def _cut(column: str, starts: Floats, ends: Floats, bins: Bins, missing: str | None) -> Pieces:
    unknown = np.isnan(ends)
    ends = np.where(unknown, starts, ends)
    first = bins.index(starts)
    lengths = np.maximum(bins.index_before(ends) - first, 0) + 1
    if not lengths.sum() <= max(limits.FILLED_VALUES, len(starts)):
        raise InputError(
            f"the rows would be cut into {lengths.sum():,.0f} pieces, over the limit of "
            f"{limits.FILLED_VALUES:,}. Use wider bins.",
            option="--until",
        )
    rows, steps = ranges(lengths.astype(np.intp))
    index = first[rows] + steps
    continued = steps > 0
    # Each cut is one number, so a row's pieces add up to its length.
    cuts, at = bins.edges(index[continued]), np.flatnonzero(continued)
    lower, upper = starts[rows], ends[rows]
    lower[at], upper[at - 1] = cuts, cuts
    seconds = (upper - lower) / bins.second
    if missing == "skip":
        seconds[unknown[rows]] = np.nan
    return Pieces({column: Binned(bins, index, (lower, upper))}, rows, seconds, continued)


def ranges(lengths: Integers) -> tuple[Integers, Integers]:
    """Count from 0 up to each length. Return whose count each number is in, and the numbers.

    >>> [each.tolist() for each in ranges(np.array([2, 0, 3]))]
    [[0, 0, 2, 2, 2], [0, 1, 0, 1, 2]]
    """
    owners = np.repeat(np.arange(len(lengths)), lengths)
    return owners, np.arange(len(owners)) - (np.cumsum(lengths) - lengths)[owners]
