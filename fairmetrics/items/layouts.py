"""Find the agents and items in a table.

A long table has a row for each agent and item. A wide one has a row for each agent and a column
for each item, or the other way around.
"""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.items.instance import Flags, Floats, Names
from fairmetrics.items.names import AGENT_HEADING
from fairmetrics.tables import Table, quote, without_summaries
from fairmetrics.tables.parsing.cells import from_values, is_text
from fairmetrics.tables.table import ready

_REMARKS = re.compile(r"(remark|comment|note|description)s?|e-?mail|name", re.IGNORECASE)
# A hidden column, which says where each row was before totals were left out.
_POSITION = "\0"

Exempt = Callable[[Any], bool]
"""Says whether a name is known to be an agent's or an item's, and so no total's."""


class Grid(NamedTuple):
    """A number for each agent (row) and item (column). It is 0 for the pairs that are `absent`."""

    agents: Names
    items: Names
    cells: Any
    absent: Flags | None = None


@dataclass(frozen=True)
class Layout:
    """A table, and the object that it was read from."""

    table: Table
    source: Any

    @cached_property
    def headings(self) -> dict[str, Hashable]:
        """The columns that may hold data, each with its name as the user gave it."""
        columns = self.table.columns
        if self._is_pandas:  # The levels of its index come first.
            given = self.source.columns.tolist()
            named = dict(zip(columns[len(columns) - len(given) :], given, strict=True))
        else:
            named = dict(zip(columns, columns, strict=True))
        return {column: named[column] for column in named if column not in self.table.auxiliary}

    def column(self, word: str) -> str | None:
        return self.table.find(word, "The table") if self.table.has(word) else None

    def wide(self, is_agent: Exempt, is_item: Exempt, gaps: bool = False) -> Grid:
        """Read the table as a matrix, less its totals. With `gaps`, an empty cell is absent.

        Totals are not looked for among rows, or columns, whose names are all exempt.
        """
        table, names = self.table, self._name_column()
        turned = names is not None and names == self.column("item")
        exempt_row, exempt_column = (is_item, is_agent) if turned else (is_agent, is_item)
        columns = [each for each in self.headings if each != names and self._holds_values(each)]
        if not columns:
            raise InputError.about(table.name, "has no column of numbers. Give one for each item.")
        positions = {_POSITION: ready(from_values(np.arange(len(table))))}
        table = replace(table, sources=table.sources | positions, added=table.added | {_POSITION})
        table, columns = without_summaries(
            table,
            columns,
            [] if names is None else [names],
            among_rows=not all(map(exempt_row, self._row_names(table, names, allow_empty=True))),
            among_columns=not all(exempt_column(self.headings[column]) for column in columns),
        )
        cells = numbers(
            table, columns, "Each item, even one worth 0,", "skip" if gaps else "refuse"
        )
        rows = self._row_names(table, names)
        heads = tuple(map(self.headings.get, columns) if table.has_header else range(len(columns)))
        grid = Grid(heads, rows, cells.T) if turned else Grid(rows, heads, cells)
        if gaps:
            absent = np.isnan(grid.cells)
            return grid._replace(cells=np.where(absent, 0, grid.cells), absent=absent)
        return grid

    @property
    def _is_pandas(self) -> bool:
        return hasattr(self.source, "iloc")

    def _name_column(self) -> str | None:
        table = self.table
        if agent := self.column("agent"):
            return agent
        first, *rest = table.columns
        headed = AGENT_HEADING.fullmatch(first) or first == self.column("item")
        if first not in self.headings or headed:
            is_names = True
        elif self._is_pandas:
            is_names = all(isinstance(cell, str) for cell in self.source.iloc[:, 0].dropna())
            is_names &= is_text(table.cells(first))
        else:
            is_names = is_text(table.cells(first)) and not table.is_numeric(first)
        return first if rest and is_names else None

    def _holds_values(self, column: str) -> bool:
        """Pass over remarks, and the empty column that a separator at each line's end leaves."""
        table = self.table
        if _REMARKS.fullmatch(column) and not table.is_numeric(column):
            table.note(f"Left out the column {quote(column)} in {table.name}: it holds no values.")
            return False
        return table.from_python or not column.isdecimal() or bool(table.sample(column))

    def _row_names(self, table: Table, column: str | None, *, allow_empty: bool = False) -> Names:
        if self._is_pandas and column not in table.columns[-self.source.shape[1] :]:
            return tuple(self.source.index[table.cells(_POSITION).to_numpy()].tolist())
        if column is None:
            return tuple(range(len(table)))
        names, codes = names_in(table, column, allow_empty=allow_empty)
        return tuple(names[code] for code in codes)


def names_in(table: Table, column: str, *, allow_empty: bool = False) -> tuple[Names, Any]:
    """Return a column's distinct names, with None for an empty cell, and each row's among them.

    Those in a file are text, and those from Python keep their type.
    """
    labels = table.labels(column, allow_empty=allow_empty)
    given = labels.distinct.to_pylist() if table.from_python else labels.names
    pairs = zip(given, labels.names, strict=True)
    return tuple(name if text else None for name, text in pairs), labels.codes


def numbers(table: Table, columns: Sequence[str], what: str, missing: str = "refuse") -> Any:
    """Read columns as a matrix. Single precision stays, as it sets what counts as envy."""
    values: Floats = table.matrix(columns, what, missing)
    single = all(table.cells(column).type == "float32" for column in columns)
    return values.astype(np.float32) if single else values
