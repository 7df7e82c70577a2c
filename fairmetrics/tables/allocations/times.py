"""Read the columns that say when a row starts and ends, and choose the bins that suit them."""

import re
from dataclasses import replace

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.tables.allocations.bins import Bins, CalendarBins, NumberBins
from fairmetrics.tables.messages import quote
from fairmetrics.tables.options import TableOptions
from fairmetrics.tables.parsing.cells import Floats, from_values, is_dated, is_text, stack
from fairmetrics.tables.parsing.lengths import Width, age
from fairmetrics.tables.parsing.numbers import CellError
from fairmetrics.tables.parsing.spelling import is_missing, is_number
from fairmetrics.tables.parsing.timestamps import (
    SECOND,
    Timestamps,
    check_zone,
    from_the_clock,
    is_timestamp,
    on_the_clock,
    read_timestamps,
    without_placeholders,
)
from fairmetrics.tables.parsing.units import base_unit
from fairmetrics.tables.table import Table, ready

_HEADED_UNIT = re.compile(
    r"(?:.*[ _(\[]|(?=...))(ns|us|ms|s|secs?|seconds|minutes|hours|days)[)\]]?"
)
# Unix time from 2001 to 2096, and what a second is in each of its usual units.
_UNIX_RANGE, _UNIX_UNITS = (1e9, 4e9), {"seconds": 1, "ms": 1e3, "µs": 1e6, "ns": 1e9}


def read_times(
    table: Table, columns: list[str], width: Width, options: TableOptions
) -> tuple[Floats, Bins]:
    """Return a row of times for each column, with NaN where a cell has none, and their bins."""
    start = columns[0]
    if is_dated(table.cells(start)) or any(map(is_timestamp, table.sample(start))):
        if not width.unit:
            raise InputError(
                f"{quote(start)} holds timestamps, so the width of its bins needs a unit, as in "
                f"{quote(f'{start}:1d')}. The units are s, min, h, d, w and mo.",
                column=start,
                option="--by",
            )
        return _on_calendar(table, columns, _timestamps(table, columns), width, options)
    table = with_readable(table, columns)
    if width.unit and (cells := table.sample(start)) and not any(map(is_number, cells)):
        _timestamps(table, columns)  # It names the cell that is none.
    ticks = table.matrix(columns, "--by", "skip").T
    unit = table.unit(*columns)
    if width.unit and not unit and (unix := unix_time(table, start, ticks)):
        return _on_calendar(table, columns, unix, width, options)
    headed = _HEADED_UNIT.fullmatch(start.lower())
    base, seconds = base_unit(unit or (headed[1] if headed else ""))
    second = float(1 / seconds) if base == "s" else 1.0
    if not width.unit:
        if width.size < 1e-9 and float(np.fmax.reduce(np.abs(ticks), None)) / width.size == np.inf:
            raise InputError(
                f"the bins of {quote(start)} are too narrow to count.", column=start, option="--by"
            )
        return ticks, NumberBins(width.size, second)
    if base != "s" or width.unit == "mo":
        held = "durations, and months differ in length" if base == "s" else "no unit of time"
        raise InputError(
            f"{quote(start)} has {held}. Give the width as a plain number in the column's own "
            f"unit, as in {quote(f'{start}:60')}, or write its dates as 2026-03-14.",
            column=start,
            option="--by",
        )
    return ticks, NumberBins(float(f"{width.size * second:.15g}"), second)


def _timestamps(table: Table, columns: list[str]) -> Timestamps:
    """Read the columns as one, so that each shows how the other's dates are written."""
    try:
        return read_timestamps(stack([table.cells(column) for column in columns]), table.dates)
    except CellError as error:
        at, error.row = divmod(error.row, len(table))
        raise table.bad_cell(columns[at], error, may_be_header=False) from None


def _on_calendar(
    table: Table, columns: list[str], times: Timestamps, width: Width, options: TableOptions
) -> tuple[Floats, Bins]:
    ticks, zone = times.ticks.reshape(len(columns), -1), options.timezone
    if zone is None:
        if len(times.offsets) < 2:
            return ticks, CalendarBins(width, next(iter(times.offsets), None))
        table.note(
            f"{quote(columns[0])} has several offsets, so its bins are in UTC. "
            "For local days, pass --timezone."
        )
        return ticks, CalendarBins(width, 0.0)
    check_zone(zone)
    earliest = np.fmin.reduce(ticks[0], keepdims=True)
    offset = float((on_the_clock(earliest, zone) - earliest)[0])
    if not times.offsets:
        shown, ticks = ticks, from_the_clock(times.ticks, zone).reshape(ticks.shape)
        # What seems to end before it starts has run while the clocks went back.
        early = ticks[-1] < ticks[0]
        ticks = ticks.copy()
        ticks[-1, early] = from_the_clock(shown[-1, early], zone, "latest")
    return ticks, CalendarBins(width, offset, zone)


def with_readable(table: Table, columns: list[str]) -> Table:
    """Rewrite what only a column of times holds: Unknown, and ages such as 2d3h."""
    rewritten = {}
    for column in filter(lambda column: is_text(table.cells(column)), columns):
        cells, sample = table.cells(column), table.sample(column)
        if any(age(cell) and (cell[-1] == "m" or not is_number(cell)) for cell in sample):
            labels = table.labels(column, allow_empty=True)
            spelled = [n if age(n) is None or is_missing(n) else f"{age(n)}s" for n in labels.names]
            cells = from_values(spelled).take(labels.codes)
        if (cells := without_placeholders(cells)) is not table.cells(column):
            rewritten[column] = ready(cells)
    return replace(table, sources=table.sources | rewritten) if rewritten else table


def unix_time(table: Table, column: str, numbers: Floats) -> Timestamps | None:
    """Read a row of starts, and any row of ends, if they are Unix times."""
    least, most = np.fmin.reduce(numbers[0]), np.fmax.reduce(numbers, axis=None)
    for name, second in _UNIX_UNITS.items():
        if _UNIX_RANGE[0] * second <= least and most < _UNIX_RANGE[1] * second:
            table.note(f"{quote(column)} is read as Unix time, in {name} since 1970 in UTC.")
            return Timestamps(np.round(numbers.ravel() * (SECOND / second)), frozenset([0.0]))
    return None
