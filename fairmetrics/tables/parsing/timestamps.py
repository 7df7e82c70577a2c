"""Read a column of cells as timestamps.

ISO text takes one Arrow cast. Other text is split into its date, time and offset, and each
distinct date and offset is understood once.
"""

import datetime
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fairmetrics.errors import InputError
from fairmetrics.tables.messages import quote
from fairmetrics.tables.parsing.cells import Cells, Floats, Mask, as_text, is_dated, mask, trimmed
from fairmetrics.tables.parsing.labels import Labels, factorize
from fairmetrics.tables.parsing.numbers import CellError
from fairmetrics.tables.parsing.spelling import MISSING

SECOND = 1e6
"""Times are microseconds since 1970. A float holds each exactly until the year 2255."""
DAY = 86400 * SECOND

# What Slurm, kubectl and Go write for a time that has not come.
_NOT_YET = ("Unknown", "None", "<none>", "<unknown>", "<nil>", "0001-01-01T00:00:00Z")
_NO_TIME = sorted({*MISSING, *map(str.lower, _NOT_YET)})
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"(?:{'|'.join(_MONTHS)})[a-z]*"
_TIMESTAMP = (
    r"(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?P<date>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d{4}-\d\d|\d\d?/\d\d?"
    rf"|\d\d?[ /-]{_MONTH}[ /-]\d\d(?:\d\d)?|{_MONTH} +\d\d?,? \d{{4}})"
    r"(?:(?:T|:|,? +| @ )(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,](?P<part>\d+))?)?"
    "[ \u202f]?(?P<half>[ap]m)?"
    r" ?(?P<zone>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?: [a-z]{3,4})?)?$"
)
# C's ctime, which PBS and `date` print, has its year last.
_YEAR_LAST = r"^(\w+ \w+ +\d\d?)( \d\d:\d\d:\d\d(?: [A-Z]{3,4})?)( \d{4})$"
_EPOCH = datetime.date(1970, 1, 1)
_DROP = "Correct it, or drop its row{with_option}."


class Timestamps(NamedTuple):
    """A column's times, with NaN where there is none."""

    ticks: Floats
    """In UTC if there are `offsets`, and otherwise as the clock showed them."""
    offsets: frozenset[float] = frozenset()
    """The offsets from UTC that the cells state, in microseconds."""


def is_timestamp(cell: str) -> bool:
    return bool(re.match(_TIMESTAMP, cell) or re.match(_YEAR_LAST, cell))


def without_placeholders(text: Cells) -> Cells:
    """Empty the cells that say, as Slurm's Unknown does, that there is no time yet."""
    blank = pc.is_in(text, pa.array(["", *_NOT_YET], text.type))
    return pc.if_else(blank, None, text) if pc.any(blank).as_py() else text


def read_timestamps(cells: Cells, order: str | None = None) -> Timestamps:
    """Convert the cells. `order`, such as "dmy", settles dates that do not start with the year."""
    if is_dated(cells):
        return _from_typed(cells)
    text = without_placeholders(as_text(cells))
    for zone, unit in product((None, "UTC"), ("us", "ns")):
        with suppress(pa.ArrowInvalid):
            text[:100].cast(pa.timestamp(unit, zone))  # A failing cast goes through every cell.
            ticks = _ticks(text.cast(pa.timestamp(unit, zone)))
            return Timestamps(ticks, _iso_offsets(text) if zone else frozenset())
    return _from_text(trimmed(text).cast(pa.large_string()).combine_chunks(), order)


def check_zone(zone: str) -> None:
    try:
        on_the_clock(np.zeros(1), zone)
    except pa.ArrowInvalid:
        raise InputError(
            f"there is no zone {quote(zone)}. Give one such as Europe/Amsterdam or UTC.",
            option="--timezone",
        ) from None


def on_the_clock(ticks: Floats, zone: str) -> Floats:
    """Return what the clocks of a zone show at these times."""
    return _ticks(pc.local_timestamp(_typed(ticks, zone)))


def from_the_clock(shown: Floats, zone: str, repeated: str = "earliest") -> Floats:
    """Return when a zone's clocks show these times. `repeated` picks one of an hour shown twice."""
    return _ticks(pc.assume_timezone(_typed(shown), zone, ambiguous=repeated, nonexistent="latest"))


def _typed(ticks: Floats, zone: str | None = None) -> Any:
    return pa.array(ticks, from_pandas=True).cast(pa.int64(), False).cast(pa.timestamp("us", zone))


def _ticks(times: Any) -> Floats:
    micros = times.cast(pa.timestamp("us", getattr(times.type, "tz", None)), safe=False)
    return np.asarray(micros.cast(pa.int64()).to_numpy(zero_copy_only=False), np.float64)


def _from_typed(cells: Cells) -> Timestamps:
    ticks, zone = _ticks(cells), getattr(cells.type, "tz", None)
    if zone in (None, "UTC"):
        return Timestamps(ticks, frozenset([0.0] if zone else []))
    offsets = pa.array(_ticks(pc.local_timestamp(cells)) - ticks, from_pandas=True)
    return Timestamps(ticks, frozenset(offsets.unique().drop_null().to_pylist()))


def _iso_offsets(text: Cells) -> frozenset[float]:
    if pc.all(pc.ends_with(text, "Z")).as_py():
        return frozenset([0.0])
    ends = pc.utf8_slice_codeunits(text, -len("+01:00")).unique().drop_null().to_pylist()
    return frozenset(offset_of(re.findall(r"Z|[+-][\d:]+", end)[-1]) for end in ends)


def _from_text(text: Any, order: str | None) -> Timestamps:
    text = pc.replace_substring_regex(text, _YEAR_LAST, r"\1\3\2")
    parts = pc.extract_regex(text, _TIMESTAMP)
    given = mask(parts.is_valid())
    blank = mask(pc.is_in(pc.utf8_lower(text), pa.array(_NO_TIME, text.type)))
    _refuse(
        ~given & ~blank,
        "is not a timestamp",
        "Write it as 2026-03-14T22:47:05, or drop its row{with_option}.",
    )
    fields = {
        field.name: cells.fill_null("")
        for field, cells in zip(parts.type, parts.flatten(), strict=True)
    }
    dates, zones = factorize(fields["date"]), factorize(fields["zone"])
    ticks = _days(dates, order)[dates.codes] * DAY + _time_of_day(fields)
    offsets = np.array([offset_of(name) for name in zones.names])[zones.codes]
    if not (known := given & ~np.isnan(offsets)).any():
        # An abbreviation such as CST means several offsets.
        named = mask(pc.match_substring_regex(text, r"\d [A-Za-z]{3,4}$"))
        _refuse(given & named, "names its zone but not its offset", "Write it as +01:00.")
        return Timestamps(ticks)
    _refuse(given & ~known, "has no offset, though other times do", "Write them all one way.")
    return Timestamps(ticks - offsets, frozenset(np.unique(offsets[known]).tolist()))


def _refuse(wrong: Mask, problem: str, remedy: str = _DROP) -> None:
    if wrong.any():
        raise CellError(int(wrong.argmax()), problem, remedy, "--where")


def _time_of_day(fields: dict[str, Any]) -> Floats:
    def number(digits: Any) -> Floats:
        return np.asarray(pc.utf8_lpad(digits, 1, "0").cast(pa.float64()))

    hour, minute, second = (number(fields[name]) for name in ("hour", "minute", "second"))
    part = number(pc.utf8_rpad(pc.utf8_slice_codeunits(fields["part"], 0, 6), 6, "0"))
    am, pm = (mask(pc.equal(pc.utf8_lower(fields["half"]), half)) for half in ("am", "pm"))
    seconds = (np.where(am | pm, hour % 12 + 12 * pm, hour) * 60 + minute) * 60 + second
    wrong = (seconds > 86400) | (minute > 59) | (second > 60) | ((am | pm) & (hour > 12))
    _refuse(wrong, "has no such time of day")
    return np.asarray(seconds * SECOND + part)


def offset_of(zone: str) -> float:
    """Return how far Z or +01:00 is ahead of UTC."""
    if not zone or zone.isalpha():
        return 0.0 if zone else np.nan
    digits = zone[1:].replace(":", "").ljust(4, "0")
    return float(f"{zone[0]}60") * (int(digits[:2]) * 60 + int(digits[2:])) * SECOND


def _days(dates: Labels, order: str | None) -> Floats:
    """Return each distinct date's day since 1970, in the one order of its parts that fits all."""

    def first_row(flags: Any) -> int:
        return int(np.asarray(flags)[dates.codes].argmax())

    parts = [re.findall(r"\d+|[a-z]+", name.lower()) for name in dates.names]
    if any(yearless := [len(each) == 2 and len(each[0]) < 3 for each in parts]):
        problem = "has no year, and its day or its month may come first"
        raise CellError(first_row(yearless), problem, "Write dates as 2026-03-04.")
    readings = {
        each: np.array([_day(date, each) for date in parts])
        for each in ([order] if order else _orders(parts))
    }
    wrong = {each: np.isnan(days) & list(map(bool, parts)) for each, days in readings.items()}
    fitting = [each for each in readings if not wrong[each].any()]
    if not fitting:
        closest = min(wrong, key=lambda each: wrong[each].sum())
        row = first_row(wrong[closest])
        problem = f"is no date in the order {closest}" if order else "is no date like the others"
        raise CellError(row, problem, _DROP, "--where")
    days = readings[fitting[0]]
    for other in fitting[1:]:
        if (differs := np.abs(readings[other] - days) > 0).any():
            choices = " or ".join(f"{{option}} {each}" for each in fitting)
            problem = "may have its day or its month first"
            raise CellError(first_row(differs), problem, f"Say which with {choices}.", "--dates")
    return days


def _orders(parts: Sequence[list[str]]) -> list[str]:
    """Return the orders to try. A short year may be first where that part varies least."""
    short = [each for each in parts if each and max(map(len, each)) < 3]
    firsts, lasts = ({each[at] for each in short} for at in (0, -1))
    return ["dmy", "mdy", *["ymd"] * (len(firsts) < len(lasts))]


def _day(parts: list[str], order: str) -> float:
    if not parts:
        return np.nan
    if parts[0].isalpha() or parts[1].isalpha():
        order = "mdy" if parts[0].isalpha() else "dmy"
    elif len(parts[0]) > 2:
        order = "ymd"
    year, month, day = ([*parts, "1"][order.index(letter)] for letter in "ymd")
    if len(year) not in (2, 4):
        return np.nan
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    number = _MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month)
    try:
        return (datetime.date(century + int(year), number, int(day)) - _EPOCH).days
    except ValueError:
        return np.nan
