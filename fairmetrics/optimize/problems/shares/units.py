"""Bring amounts, capacities and demands to units in which they can be compared."""

import re

import numpy as np
import pyarrow.compute as pc

from fairmetrics.errors import InputError
from fairmetrics.optimize.problems.shares.filling import Floats, Integers
from fairmetrics.tables import Table, TableOptions, quote, read_table
from fairmetrics.tables.parsing.cells import is_text

# Letters after the last digit. A lone m, as in 250m of a core, goes with plain numbers.
_UNIT, _MILLI = r"\d\s*[A-Za-z]\D*$", re.compile(r"\dm\s*$")


def has_units(table: Table, column: str) -> bool:
    if not table.has(column) or not is_text(cells := table.cells(table.find(column))):
        return False
    return bool(pc.any(pc.match_substring_regex(cells, _UNIT)).as_py())


def in_common_units(
    uses: Table, stock: Table, rows: Integers
) -> tuple[Floats, Floats, Floats | None]:
    """Return the amounts, capacities and demands. `rows` gives each use's row in `stock`."""
    if not has_units(uses, "amount"):
        amounts = uses.floats("amount", "amount", "refuse")
        if not (has_units(stock, "capacity") or has_units(uses, "demand")):
            return amounts, stock.floats("capacity", "capacity", "refuse"), _demands(uses)
        used = np.unique(rows)
        millis = any(
            _MILLI.search(stock.cell(stock.find("capacity"), row)) for row in used.tolist()
        )
        if amounts.max() <= 1 and not millis:
            # The amounts only mark routes, so an agent's rate is in the unit of the capacities.
            wanted = np.arange(len(uses) if uses.has("demand") else 0)
            rates = _together("rate", stock, used, uses, "demand", wanted)
            capacities = np.zeros(len(stock))
            capacities[used] = rates[: len(used)]
            return amounts, capacities, rates[len(used) :] if wanted.size else None
    if has_units(uses, "demand"):
        raise InputError.about(uses.name, "has demands with a unit. Give plain numbers of tasks.")
    amounts, capacities = np.empty(len(uses)), np.empty(len(stock))
    users = np.split(np.argsort(rows), np.cumsum(np.bincount(rows, minlength=len(stock)))[:-1])
    for row, at in enumerate(users):
        name = stock.cell(stock.find("resource"), row)
        values = _together(name, stock, np.array([row]), uses, "amount", at)
        capacities[row], amounts[at] = values[0], values[1:]
    return amounts, capacities, _demands(uses)


def _demands(uses: Table) -> Floats | None:
    return uses.floats("demand", "demand", "skip") if uses.has("demand") else None


def _together(
    name: str, stock: Table, capacities: Integers, uses: Table, column: str, rows: Integers
) -> Floats:
    """Read some capacities, and then some rows of a column, as one column with this name."""
    places = [(stock, stock.find("capacity"), row) for row in capacities.tolist()]
    places += [(uses, uses.find(column), row) for row in rows.tolist()]
    cells = [table.cell(heading, row) for table, heading, row in places]
    kinds = {
        bool(re.search(_UNIT, cell)) and not _MILLI.search(cell): at
        for at, cell in reversed(list(enumerate(cells)))
        if re.search("[1-9]", cell)
    }
    if len(kinds) > 1:
        first, second = sorted(kinds.values())
        table, heading, row = places[second]
        raise table.error(
            row,
            heading,
            f"the {heading} {quote(cells[second])} must be compared with {quote(cells[first])}, "
            "but only one has a unit. Give both a unit, or neither.",
        )
    joined = read_table({name: cells}, TableOptions(decimal=uses.decimal))
    try:
        values = joined.floats(name, name, "skip")
    except InputError as error:
        found = (at for at in range(len(cells)) if joined.place(at).part == error.part)
        table, _, row = places[next(found, 0)]
        raise error.at(table.place(row)) from None
    if column == "demand" and (unit := joined.unit(name)):
        uses.note(f"The agents' rates are in {unit}.")
    return values
