"""A table whose columns are read as numbers, in one unit."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from fairmetrics.errors import InputError, NotANumberError, Place
from fairmetrics.tables import limits
from fairmetrics.tables.columns import Column, Columns
from fairmetrics.tables.messages import quote, quoted
from fairmetrics.tables.parsing.cells import (
    Cells,
    Floats,
    Integers,
    Mask,
    from_values,
    is_text,
)
from fairmetrics.tables.parsing.numbers import (
    CellError,
    Reading,
    WordCellError,
    ambiguous_clock,
    read_numbers,
    scaled,
    shown_mark,
    with_units,
)
from fairmetrics.tables.parsing.spelling import (
    MINUTES_FIRST,
    MONEY,
    PADDING,
    TWO_PARTS,
    clean_label,
    fold,
    is_number,
    is_vector,
)
from fairmetrics.tables.parsing.units import (
    CLOCKS,
    Conversion,
    are_units,
    common_unit,
    needs_clock,
    unclear_time,
)
from fairmetrics.tables.parsing.words import read_words
from fairmetrics.tables.threads import in_parallel

_UNIT_HEADINGS = ("unit", "units", "uom", "currency", "einheit", "eenheid", "unité", "unidad")
_EUROS = re.compile(r"€|(?<![a-z])(eur(os?)?|kr|zł|kč|nok|dkk|sek|pln|czk)(?![a-z])", re.IGNORECASE)
_UNMAPPED = ("--where", "--by", "--step", "--weight", "--per")
_PANDAS_UNNAMED = re.compile(r"Unnamed: \d+|__index_level_\d+__")


@dataclass(eq=False)
class Table(Columns):
    """Columns, with the settings by which their cells are read as numbers."""

    decimal: str | None = None
    clock: str | None = None
    dates: str | None = None
    words: Mapping[str, float] | None = None
    """The numbers that words stand for in a column of values."""
    separator: str = ""
    from_lines: bool = False
    """Whether the header was looked for, so that --header can move it."""
    block: Callable[[list[Column]], Floats | None] | None = None
    """Gives several of the sources as one matrix, if they are all finite numbers already."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._readings: dict[tuple[str, bool], Reading] = {}
        # The columns that a bound was read for, whose unit must outlast a filter.
        self._bounded: frozenset[str] = frozenset()

    def take(self, rows: Integers | Mask) -> "Table":
        """Return the table of some rows. It shares this table's notes."""
        if rows.dtype == bool and rows.all():
            return self
        kept = np.flatnonzero(rows) if rows.dtype == bool else rows

        def taken(column: str) -> Column:
            if rows.dtype == bool:  # Unlike `take`, a filter does not first join the chunks.
                return lambda: self.cells(column).filter(rows)
            return lambda: self.cells(column).take(kept)

        sources = {column: taken(column) for column in self.sources}
        part = replace(self, sources=sources, size=len(kept), locate=lambda i: self.place(kept[i]))
        part._bounded = self._bounded
        for key, (values, unit) in self._readings.items():
            # The rows that go may be those that show what 45:10 means, or the unit of a bound.
            if unit in CLOCKS or (unit and key[0] in self._bounded):
                part._readings[key] = Reading(values[kept], unit)
        return part

    def floats(self, name: str, flag: str = "--value", missing: str | None = None) -> Floats:
        """Read a column as numbers, which the caller must not change.

        An empty cell is 0 if `missing` is "zero", NaN if it is "skip", and otherwise an error,
        which offers --missing unless `missing` is "refuse".
        """
        column = self.find(name, flag)
        values = self._read(column, flag).values
        if missing == "skip" or not (empty := np.isnan(values)).any():
            return values
        if missing == "zero":
            return np.where(empty, 0.0, values)
        row, others = int(empty.argmax()), int(empty.sum()) - 1
        cell = self.cell(column, row)
        option, remedy = "--missing", "Say what that means with {option} zero or {option} skip."
        if missing:
            option, remedy = flag, "{option} needs a number in every row."
        raise self.error(
            row,
            column,
            f"{quote(column)} is {quote(cell) if cell else 'empty'}"
            f"{f', and {others:,} more of its cells have no value' if others else ''}.",
            remedy=remedy,
            option=option,
        )

    def matrix(
        self, names: Sequence[str], flag: str = "--wide", missing: str | None = None
    ) -> Floats:
        """Read several columns as numbers in one unit, with a row for each of the table's."""
        if self.block and len(names) > 1 and not self.words:
            sources = [self.sources[self.find(name, flag)] for name in names]
            whole = self.block(sources)
            if whole is not None and not self.unit_column(self.find(names[-1])):
                return whole
        columns = [self.floats(name, flag, missing) for name in names]
        if len(columns) == 1:
            return columns[0][:, np.newaxis]
        units = [self._read(self.find(name)).unit for name in names]
        if len(set(units)) > 1:
            factors = self._conversion(names).factors
            columns = [
                scaled(c, factors[u]) if u in factors else c
                for c, u in zip(columns, units, strict=True)
            ]
        return np.array(columns).T

    def preload(self, labels: Sequence[str], values: Sequence[str]) -> None:
        """Convert a long table's columns side by side. A bad cell is reported when asked for."""

        def load(column: str) -> None:
            with suppress(InputError):
                self.labels(column, allow_empty=True) if column in labels else self._read(column)

        list(in_parallel(load, [*labels, *values], self.size))

    def unit(self, *columns: str) -> str:
        """Return the unit that the columns are read in, if any."""
        return "s" if (unit := self._conversion(columns).unit) in CLOCKS else unit

    def check_clock(self, columns: Sequence[str]) -> None:
        """Refuse amounts of two parts, such as 3:59, that may as well be minutes and seconds."""
        texts = [column for column in columns if is_text(self.cells(column))]
        units = {column: self._read(column).unit for column in texts}
        for column in texts if MINUTES_FIRST not in units.values() else ():
            if units[column] == TWO_PARTS and (
                (row := unclear_time(self._read(column).values, column)) is not None
            ):
                raise self.bad_cell(column, ambiguous_clock(row))

    def in_unit_of(self, column: str, text: str) -> float | None:
        """Read a bound such as 1Gi or 45:10 in the column's unit. None says that it has another."""
        ours = self._read(column, "--where").unit
        self._bounded |= {column}
        clock = self.clock or (
            None if ours == TWO_PARTS else "m:ss" if ours == MINUTES_FIRST else "h:mm"
        )
        number, unit = read_numbers(from_values([text]), None, lambda: "", column, clock)
        if unit == ours or (unit in CLOCKS and not ours):
            return float(number[0])
        common = common_unit({unit, ours}, column, "h:mm")
        if not unit and not (common and ours == "m"):  # A plain number is in the column's unit.
            return float(number[0])
        return common and float(scaled(number, common.factors[unit] / common.factors[ours])[0])

    def unit_column(self, column: str) -> str | None:
        """Return the column that holds this one's units: the next, or one that is headed so."""
        words = [
            own + word
            for own in (f"{fold(column)}_", f"{fold(column)} ", "")
            for word in _UNIT_HEADINGS
        ]
        headed = [name for word in words for name in self._by_folded.get(word, ())]
        for other in [*self._following.get(column, ()), *headed]:
            if other != column and is_text(cells := self.cells(other)):
                first = [cell.strip(PADDING) for cell in cells[:20].to_pylist() if cell]
                if are_units(first, other, headed=other in headed):
                    return other
        return None

    def _conversion(self, columns: Sequence[str]) -> Conversion:
        readings = {column: self._read(self.find(column)) for column in columns}
        examples = {reading.unit: column for column, reading in readings.items()}
        if len(examples) > 1:  # A column of zeros has no unit, and needs none.
            examples = {r.unit: c for c, r in readings.items() if np.nan_to_num(r.values).any()}
        if common := common_unit(examples, " ".join(examples.values()), self.clock):
            return common
        if needs_clock(examples):
            row = np.nan_to_num(readings[examples[TWO_PARTS]].values).argmax()
            raise self.bad_cell(examples[TWO_PARTS], ambiguous_clock(int(row)))
        raise InputError(f"The columns {quoted([*examples.values()])} are in different units.")

    def _read(self, column: str, flag: str = "--value") -> Reading:
        def read(cells: Cells) -> Reading:
            return read_numbers(cells, self.decimal, usual_mark, column, self.clock)

        def usual_mark() -> str | None:
            """Trust no lone point in money whose currency is in the heading or beside it."""
            beside = self.unit_column(column)
            money = _EUROS.search(column) or (beside and MONEY.match(self.cell(beside, 0)))
            return (
                None
                if money and self._usual_mark == "" and not self.from_python
                else self._usual_mark
            )

        words = None if flag in _UNMAPPED else self.words
        if (key := (column, bool(words))) not in self._readings:
            try:
                if words:
                    reading = read_words(self.labels(column, allow_empty=True), words, read)
                else:
                    reading = read(self.cells(column))
            except CellError as error:
                raise self.bad_cell(column, error) from None
            if not reading.unit and (beside := self.unit_column(column)):
                reading = with_units(reading.values, self.labels(beside, allow_empty=True), column)
            self._readings[key] = reading
        return self._readings[key]

    @cached_property
    def _following(self) -> dict[str, list[str]]:
        return {column: [following] for column, following in pairwise(self.columns)}

    def bad_cell(self, column: str, error: CellError, may_be_header: bool = True) -> InputError:
        """Word the error about a cell with its place."""
        cell = self.cell(column, error.row)
        if is_vector(cell):
            problem = f"{quote(cell)} in column {quote(column)} is a list."
            remedy = "If it has a number for each agent, score it{with_option}."
            fields = {"remedy": remedy, "option": "--wide", "argument": quote(column)}
            return self.error(error.row, column, problem, **fields)
        early_word = (
            self.from_lines and error.row < 10 and cell[:1].isalpha() and not is_number(cell)
        )
        early_word = early_word and may_be_header and error.option != "--map"
        hint = " If that line is the header, give its number with --header." if early_word else ""
        problem = f"{quote(cell)} in column {quote(column)} {error.problem}."
        kind = NotANumberError if isinstance(error, WordCellError) else InputError
        worded = kind(problem, column=column, remedy=error.remedy + hint, option=error.option)
        return worded.at(self.place(error.row))

    @cached_property
    def _usual_mark(self) -> str | None:
        """The decimal mark that the table as a whole shows, as `read_numbers` takes it."""
        texts = [column for column in self.columns[:50] if is_text(self.cells(column))]
        numeric = [cell for column in texts for cell in self.sample(column) if is_number(cell)]
        shown = shown_mark(numeric)
        if self.separator in (",", ""):  # There, "1,2" in another column may well be a list.
            return "." if shown == "." else ""
        return shown or (None if self.separator == ";" else "")


def new_table(
    names: Iterable[object] | None,
    columns: Sequence[Column],
    size: int,
    name: str,
    description: str,
    locate: Callable[[int], Place],
) -> Table:
    """Name the columns. One without a name goes by its position, and twins get theirs appended."""
    check_width(len(columns), name)
    given = [""] * len(columns) if names is None else [clean_label(each) for each in names]
    given = ["" if _PANDAS_UNNAMED.fullmatch(each) else each for each in given]
    counts = Counter(given)
    sources = {}
    for position, (each, column) in enumerate(zip(given, columns, strict=True), 1):
        if not each:
            each = f"column {position}" if str(position) in counts else str(position)
        sources[f"{each} ({position})" if counts[each] > 1 else each] = column
    twins = frozenset(fold(each) for each in counts if each and counts[each] > 1)
    table = Table(sources, size, name, description, locate, names is not None, twins=twins)
    if names is not None:  # pandas and R write their row numbers first, without a name.
        index = table.columns[: next((j for j, each in enumerate(given) if each), len(given) > 1)]
        table.auxiliary = frozenset(c for c in index if all(map(str.isdecimal, table.sample(c))))
    return table


def ready(cells: Cells) -> Column:
    return lambda: cells


def check_width(columns: int, name: str) -> None:
    if columns > limits.COLUMNS:
        raise InputError.about(
            name,
            f"has over {limits.COLUMNS:,} columns, which is the limit. "
            "Write it with one row per agent.",
        )
