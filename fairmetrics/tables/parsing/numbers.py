"""Read a column of cells as numbers.

Plain numbers take one Arrow cast. Other cells are grouped by shape, such as "9,999.9 kg", so that
each shape is understood once and all of its cells are converted together.
"""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from fairmetrics.tables.messages import quote
from fairmetrics.tables.parsing.cells import (
    Cells,
    Floats,
    Integers,
    as_text,
    is_quantity,
    mask,
    trimmed,
)
from fairmetrics.tables.parsing.labels import Labels, factorize
from fairmetrics.tables.parsing.spelling import (
    CLOCK,
    MONEY,
    TRUTHS,
    TWO_PARTS,
    Spelling,
    is_missing,
    is_number,
    spelling,
)
from fairmetrics.tables.parsing.units import CLOCKS, base_unit, common_unit, needs_clock

_TO_SHAPE = bytes.maketrans(b"012345678", b"9" * 9)
_PER_SECOND = {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}
_HEAD = 200
# A mark that cannot be a thousands separator: the digits around it are too many or too few.
_DECIMAL = re.compile(r"(?<![\d.,])(?:0|\d{4,})?([.,])\d|\d([.,])(?:\d\d?|\d{4,})(?![\d.,])")


class CellError(Exception):
    """The cell in `row` cannot be read. The table words it as an `InputError`, with its place."""

    def __init__(self, row: int, problem: str, remedy: str, option: str | None = None) -> None:
        super().__init__(problem)
        self.row, self.problem, self.remedy, self.option = int(row), problem, remedy, option


class WordCellError(CellError):
    """The cell does not look like a number at all."""


class Reading(NamedTuple):
    """A column's numbers, with NaN for an empty cell, and the unit that they are in."""

    values: Floats
    unit: str = ""


def read_numbers(
    cells: Cells,
    decimal: str | None,
    usual: Callable[[], str | None],
    column: str = "",
    clock: str | None = None,
) -> Reading:
    """Convert the cells of the column with this name.

    `decimal` is the user's choice of mark. Without one, `usual` is asked where the column itself
    does not tell whether 1.234 or 1,234 has a fraction. Its answer is "." or "," if the rest of
    the table tells, "" if a point can be trusted but a comma cannot, and None if neither can.
    """
    if is_quantity(cells) or pa.types.is_boolean(cells.type):
        reading = _from_typed(cells)
    else:
        text = as_text(cells)
        reading = _from_plain_text(text, decimal, usual) or _in_one_unit(
            *_from_shapes(text, decimal, usual), column, clock
        )
    infinite = np.isinf(reading.values)
    if infinite.any():
        raise CellError(int(infinite.argmax()), "is infinite", "Correct it, or drop its row.")
    return reading


def scaled(values: Floats, factor: Fraction) -> Floats:
    """Multiply, then divide, so that 250 thousandths are exactly 0.25."""
    return values if factor == 1 else values * float(factor.numerator) / float(factor.denominator)


def with_units(values: Floats, units: Labels, column: str) -> Reading:
    """Apply a column of units. Those of one kind, if it has several, become its base unit."""
    kinds: dict[str, list[str]] = {}
    for unit in filter(None, units.names):
        kinds.setdefault(base_unit(unit, column)[0], []).append(unit)
    # Among several units or prefixes, a number with none is not in the others' unit.
    if ("" in kinds or len(units.names) > 2) and np.nan_to_num(values[units.among([""])]).any():
        kinds.setdefault("", []).append("")
    values, found = values.copy(), []
    for alike in kinds.values():
        common = common_unit(alike, column, None)
        for unit, factor in common.factors.items() if common and len(alike) > 1 else ():
            rows = units.among([unit])
            values[rows] = scaled(values[rows], factor)
        found.append(common.unit if common else "")
    return Reading(values, found[0] if len(found) == 1 else "")


def ambiguous_clock(row: int) -> CellError:
    problem = "may be hours and minutes, or minutes and seconds"
    return CellError(row, problem, "Say which with {option} h:mm or {option} m:ss.", "--clock")


def shown_mark(cells: Iterable[str | None]) -> str | None:
    """Return the decimal mark of the first cell that has one for certain."""
    for cell in cells:
        if cell and (found := _DECIMAL.search(cell)):
            return found[1] or found[2]
    return None


def _floats(cells: Any) -> Floats:
    return np.asarray(cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))


def _from_typed(cells: Cells) -> Reading:
    if not pa.types.is_temporal(cells.type):
        return Reading(_floats(cells))
    ticks = cells.cast(pa.int32() if cells.type.bit_width == 32 else pa.int64())
    return Reading(_floats(ticks) / _PER_SECOND[cells.type.unit], CLOCK)


def _from_plain_text(
    text: Cells, decimal: str | None, usual: Callable[[], str | None]
) -> Reading | None:
    mark = decimal or shown_mark(text[:_HEAD].to_pylist())
    if mark == ",":
        if pc.any(pc.match_substring(text, ".")).as_py():
            return None
        text = pc.replace_substring(text, ",", ".")
    try:
        values = _floats(text[:_HEAD])  # A cast that fails still goes through every cell.
        values = _floats(text) if len(text) > _HEAD else values
    except pa.ArrowInvalid:
        return None
    doubtful = (
        mark is None and usual() not in (".", "") and pc.any(pc.match_substring(text, ".")).as_py()
    )
    return None if doubtful else Reading(values)


def _from_shapes(
    cells: Cells, decimal: str | None, usual: Callable[[], str | None]
) -> tuple[Floats, list[tuple[Spelling, Integers]]]:
    text = trimmed(cells).cast(pa.large_string()).combine_chunks()
    shapes = _shapes(text)
    if len(shapes.distinct) < 30 and _is_yes_or_no(shapes.names):
        truths = [TRUTHS.get(name.lower(), np.nan) for name in shapes.names]
        return np.array(truths)[shapes.codes], []
    spellings = _spellings(shapes)
    order = np.argsort(shapes.codes.astype(np.min_scalar_type(len(shapes.distinct))), kind="stable")
    rows_of = np.split(order, np.cumsum(np.bincount(shapes.codes))[:-1])
    groups: list[tuple[Spelling, Integers]] = [
        (spelled, rows_of[code]) for code, spelled in spellings.items()
    ]
    mark = decimal or _infer_mark(text, groups, usual)
    values = np.full(len(text), np.nan)
    for spelled, rows in groups:
        values[rows] = _convert(text.take(rows), spelled, mark, rows)
    return values, groups


def _shapes(text: Any) -> Labels:
    nulls, offsets, characters = text.buffers()
    shaped = pa.py_buffer(characters.to_pybytes().translate(_TO_SHAPE) if characters else b"")
    buffers = [nulls, offsets, shaped]
    return factorize(pa.Array.from_buffers(text.type, len(text), buffers, 0, text.offset))


def _is_yes_or_no(names: list[str]) -> bool:
    return all(name.lower() in TRUTHS or is_missing(name) for name in names)


def _spellings(shapes: Labels) -> dict[int, Spelling]:
    spellings = {}
    for code in range(len(shapes.distinct)):
        shape = shapes.name(code)
        if spelled := spelling(shape):
            spellings[code] = spelled
        elif not is_missing(shape):
            row = int(np.argmax(shapes.codes == code))
            remedy = "Correct it, or drop its row{with_option}."
            if is_number(shape):
                raise CellError(row, "is infinite", remedy, "--where")
            raise WordCellError(row, "is not a number", remedy, "--where")
    return spellings


def _infer_mark(
    text: Any, groups: list[tuple[Spelling, Integers]], usual: Callable[[], str | None]
) -> str:
    for spelled, _ in groups:
        if len(spelled.marks) == 1:
            return spelled.marks
    unclear = {
        mark: rows for spelled, rows in groups for mark in spelled.separators if mark in ".,"
    }
    if not unclear:
        return "."
    mark = shown_mark(text.to_pylist())
    if mark is None and (mark := usual()) != "," and "," not in unclear:
        # Money has two decimals, so 1.200 € may well be over a thousand.
        mark = None if any(MONEY.match(spelled.unit) for spelled, _ in groups) else mark
    if mark or (mark == "" and "," not in unclear):
        return mark or "."
    seen = max(unclear, key=",".__eq__)
    raise CellError(
        unclear[seen][0],
        f"is ambiguous: {seen!r} may mark decimals or thousands",
        "Name the decimal mark with {option} . or {option} ,",
        "--decimal",
    )


def _convert(text: Any, spelled: Spelling, mark: str, rows: Integers) -> Floats:
    wrong = np.full(len(rows), mark not in spelled.marks)
    grouping = spelled.separators.replace(mark, "")
    if grouping:  # Thousands never start with a zero.
        start = spelled.terms[0].start
        wrong |= mask(pc.equal(pc.utf8_slice_codeunits(text, start, start + 1), "0"))
    if wrong.any():
        raise CellError(
            rows[wrong.argmax()],
            f"is not a number when the decimal mark is {mark!r}",
            "Write the whole column one way, or name the mark{with_option}.",
            "--decimal",
        )
    total = np.zeros(len(rows))
    for start, stop, factor in spelled.terms:
        digits = pc.utf8_slice_codeunits(text, start, stop)
        for separator in grouping:
            digits = pc.replace_substring(digits, separator, "")
        total += factor * _floats(pc.replace_substring(digits, ",", ".") if mark == "," else digits)
    return total


def _in_one_unit(
    values: Floats, groups: list[tuple[Spelling, Integers]], column: str, clock: str | None
) -> Reading:
    first_rows: dict[str, int] = {}
    for spelled, rows in groups:
        if values[rows].any():  # Zero is zero in any unit.
            first_rows.setdefault(spelled.unit, rows[np.argmax(values[rows] != 0)])
    if TWO_PARTS in first_rows:  # Yet a zero shows how the column's times are written.
        first_rows = {s.unit: rows[0] for s, rows in groups if s.unit in CLOCKS} | first_rows
    if common := common_unit(first_rows, column, clock):
        for spelled, rows in groups if set(common.factors.values()) != {1} else ():
            values[rows] = scaled(values[rows], common.factors.get(spelled.unit, Fraction(1)))
        return Reading(values, common.unit)
    if needs_clock(first_rows):
        raise ambiguous_clock(first_rows[TWO_PARTS])
    first, *others = first_rows
    odd = next((u for u in others if not common_unit({first, u}, column, "h:mm")), others[-1])
    earlier, later = (f"is in {quote(unit)}" if unit else "has no unit" for unit in (first, odd))
    raise CellError(
        first_rows[odd],
        f"{later}, but an earlier cell {earlier}",
        "Write the whole column in one unit.",
    )
