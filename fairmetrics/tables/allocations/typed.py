"""The one allocation of values that are typed in place of a file."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from fairmetrics.errors import InputError, Place
from fairmetrics.tables.allocations.assembly import read_allocations
from fairmetrics.tables.allocations.record import Allocations
from fairmetrics.tables.messages import quote
from fairmetrics.tables.options import NO_OPTIONS, TableOptions
from fairmetrics.tables.parsing.cells import from_values
from fairmetrics.tables.parsing.labels import encode
from fairmetrics.tables.parsing.numbers import CellError, ambiguous_clock, read_numbers
from fairmetrics.tables.parsing.spelling import TWO_PARTS
from fairmetrics.tables.parsing.units import unclear_time
from fairmetrics.tables.parsing.words import read_words
from fairmetrics.tables.table import new_table

_EXAMPLE = "Give numbers with commas between them, as in 3,1,4."


def typed_allocation(typed: Iterable[Any], options: TableOptions = NO_OPTIONS) -> Allocations:
    """Read numbers, or text such as "7:30". No value is taken for a total."""
    cells = from_values(list(typed))
    read = partial(read_numbers, decimal=options.decimal, usual=lambda: "", clock=options.clock)
    try:
        values, unit = read_words(encode(cells), options.map, read) if options.map else read(cells)
        if unit == TWO_PARTS and (row := unclear_time(values, "")) is not None:
            raise ambiguous_clock(row)
    except CellError as error:
        problem = f"{quote(cells[error.row])} {error.problem}."
        if error.option in ("--clock", "--decimal", "--map"):
            raise InputError(problem, remedy=error.remedy, option=error.option) from None
        raise InputError(f"{problem} {_EXAMPLE}", option="--values") from None
    if not len(values) or (np.isnan(values).any() and not options.missing):
        raise InputError(f"--values has a gap. {_EXAMPLE} Or pass --missing zero or skip.")
    column = partial(from_values, values)
    table = new_table(
        ["value"], [column], len(values), "--values", "", lambda i: Place(part=f"agent {i + 1}")
    )
    return replace(
        read_allocations(table, replace(options, keep_totals=True, map=None)), description=[]
    )
