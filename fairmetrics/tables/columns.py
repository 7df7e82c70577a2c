"""Columns that are found by name, and read as text or as labels."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from fairmetrics.errors import InputError, Place, suggest
from fairmetrics.tables.messages import quote, quoted
from fairmetrics.tables.parsing.cells import (
    Cells,
    Integers,
    as_text,
    is_quantity,
    is_text,
    trimmed,
)
from fairmetrics.tables.parsing.labels import Labels, combine, encode
from fairmetrics.tables.parsing.spelling import (
    PADDING,
    fold,
    is_missing,
    is_number,
)

Column = Callable[[], Cells]
_SAMPLE = 100
_PADDED_ID = re.compile(r"0\d+")


@dataclass(eq=False)
class Columns:
    """Rows and columns, with what is needed to say where a cell came from.

    A column is converted when it is first asked for, so unused ones cost little.
    """

    sources: dict[str, Column]
    size: int
    name: str
    """What messages call the table, such as its path."""
    description: str
    locate: Callable[[int], Place]
    has_header: bool = True
    auxiliary: frozenset[str] = frozenset()
    """Columns that inference passes over: row numbers, positions in lists and files' paths."""
    names_only: frozenset[str] = frozenset()
    """Columns that hold names even if they are digits, as the keys of a JSON object do."""
    added: frozenset[str] = frozenset()
    """The columns that come from the files' paths. They can be asked for, but are not listed."""
    twins: frozenset[str] = frozenset()
    """The folded names that several columns share."""
    from_python: bool = False
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._cells: dict[str, Cells] = {}
        self._labels: dict[str, Labels] = {}
        self._combined: dict[tuple[str, ...], tuple[Integers, Integers]] = {}

    def __len__(self) -> int:
        return self.size

    @property
    def columns(self) -> list[str]:
        return [column for column in self.sources if column not in self.added]

    def place(self, row: int) -> Place:
        """Say where a row came from."""
        return self.locate(int(row))

    def error(self, row: int, column: str | None, problem: str, **fields: Any) -> InputError:
        """Return an error about one cell. `fields` are those of `InputError`."""
        return InputError(problem, column=column, **self.place(row)._asdict(), **fields)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def has(self, name: str) -> bool:
        return bool(self._matches(name))

    def find(self, name: str, flag: str = "--value") -> str:
        """Return the column that `name` means, whatever its letter case and outer spaces."""
        matches = self._matches(name)
        if len(matches) == 1:
            return matches[0]
        if matches:
            places = [str(self.columns.index(match) + 1) for match in matches]
            # Where columns are named by numbers, a twin goes by its name and position together.
            places = [
                p if self._matches(p) == [m] else quote(m)
                for p, m in zip(places, matches, strict=True)
            ]
            raise InputError.about(
                self.name,
                f"has several columns named {quote(name)}. "
                f"Rename one, or give its position: {' or '.join(places[:5])}.",
                column=name,
                option=flag,
            )
        hint = "" if self.has_header else " If it has a header, give its line with --header."
        raise InputError.about(
            self.name,
            f"has no column {quote(name)}.{suggest(name, self.sources)} "
            f"Its columns are {quoted(self.columns, 20)}.{hint}",
            column=name,
            option=flag,
        )

    def respell(self, names: Iterable[str]) -> None:
        """Spell columns' names as the user did, so that a result's keys do not vary by file."""
        special, spelled = self.auxiliary | self.names_only | self.added, {}
        for name in names:
            matches = self._by_folded.get(fold(name), [])
            if len(matches) == 1 and matches[0] not in special:
                spelled[matches[0]] = name.strip()
        self.sources = {spelled.get(column, column): each for column, each in self.sources.items()}
        vars(self).pop("_by_folded", None)

    def cells(self, column: str) -> Cells:
        if column not in self._cells:
            self._cells[column] = self.sources[column]()
        return self._cells[column]

    def cell(self, column: str, row: int) -> str:
        return str(trimmed(self.cells(column)[int(row) : int(row) + 1])[0].as_py())

    def sample(self, column: str) -> list[str]:
        """Return some cells that are not empty, from all along the column."""
        cells = self.cells(column)
        cells = cells.drop_null() if 2 * cells.null_count > len(cells) else cells
        step = max(1, len(cells) // 4)
        parts = [
            cells[start : start + min(step, _SAMPLE // 4)] for start in range(0, len(cells), step)
        ]
        texts = (cell for part in parts for cell in as_text(part).to_pylist())
        return [cell.strip(PADDING) for cell in texts if cell and not is_missing(cell)]

    def is_numeric(self, name: str) -> bool:
        """Say whether most of the column is numbers. Ids with leading zeros are not."""
        column = self.find(name)
        if column in self.names_only:
            return False
        if not is_text(self.cells(column)):
            return is_quantity(self.cells(column))
        cells = self.sample(column)
        numeric = sum(map(is_number, cells))
        return 2 * numeric >= len(cells) > 0 and not any(map(_PADDED_ID.fullmatch, cells))

    def labels(self, name: str, flag: str = "--agent", *, allow_empty: bool = False) -> Labels:
        """Read a column as names."""
        column = self.find(name, flag)
        if column not in self._labels:
            self._labels[column] = replace(
                encode(self.cells(column)), from_file=not self.from_python
            )
        labels = self._labels[column]
        if not allow_empty and labels.has_empty:
            raise self.error(
                int(labels.among([""]).argmax()),
                column,
                f"the column {quote(column)} is empty.",
                remedy="Fill it in, or drop such rows{with_option}.",
                option="--where",
                argument=quote(f"{column}!="),
            )
        return labels

    def combined(self, *columns: str) -> tuple[Integers, Integers]:
        """Return each row's code for its labels in these columns, and each code's first row."""
        if columns not in self._combined:
            self._combined[columns] = combine([self.labels(c, allow_empty=True) for c in columns])
        return self._combined[columns]

    def first_repeat(self, *columns: str) -> int | None:
        """Return the first row whose labels in these columns are those of an earlier row."""
        codes, first_rows = self.combined(*columns)
        again = first_rows[codes] != np.arange(len(self))
        return int(again.argmax()) if again.any() else None

    @cached_property
    def _by_folded(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for column in self.sources:
            found.setdefault(fold(column), []).append(column)
            if self.twins and (stem := fold(column.rpartition(" (")[0])) in self.twins:
                found.setdefault(stem, []).append(column)
        return found

    def _matches(self, name: str) -> list[str]:
        name = str(name)
        if name in self.sources:
            return [name]
        if matches := self._by_folded.get(fold(name)):
            return matches
        by_position = name.isdecimal() and len(name) < 9 and 0 < int(name) <= len(self.columns)
        # Where columns are named by numbers, "2" could mean a name or a position.
        if by_position and not any(map(str.isdecimal, self.columns[1:])):
            return [self.columns[int(name) - 1]]
        return []
