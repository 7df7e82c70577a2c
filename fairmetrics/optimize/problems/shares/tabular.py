"""Share resources that tables describe."""

from dataclasses import replace
from itertools import islice, product
from typing import Any

import numpy as np
from scipy import sparse

from fairmetrics.errors import InputError, suggest
from fairmetrics.items.names import twins
from fairmetrics.items.sources import reading_options, unfiltered
from fairmetrics.optimize.problems.shares.filling import Floats, Integers
from fairmetrics.optimize.problems.shares.sharing import Shares, share_among
from fairmetrics.optimize.problems.shares.units import has_units, in_common_units
from fairmetrics.tables import (
    Labels,
    Table,
    TableOptions,
    announce,
    quote,
    quoted,
    read_table,
    without_summaries,
)

_USAGE, _CAPACITY = ("agent", "resource", "amount"), ("resource", "capacity")
_OPTIONAL = ("demand", "weight")


def allocate_shares(usage: Any, capacity: Any, *, dominant: bool = False, **reading: Any) -> Shares:
    """Read the arguments of `share` from tables or files, and give its result by name.

    Args:
        usage: The columns agent, resource and amount, and perhaps each agent's demand and weight.
        capacity: The columns resource and capacity.
        dominant: Even out each agent's largest share of any resource, in place of their amount.
        **reading: How to read the tables, as in `fm.check_envy`.

    >>> usage = {"agent": ["a", "b"], "resource": ["link", "link"], "amount": [1, 1]}
    >>> allocate_shares(usage, {"resource": ["link"], "capacity": [10]}).utilities
    {'a': 5.0, 'b': 5.0}
    """
    options = reading_options(reading)
    with unfiltered():
        uses = _table(usage, _USAGE, options)
        stock = _table(capacity, _CAPACITY, options)
        _look_at_spare_columns(uses)
        agents, resources = uses.labels("agent", "agent"), stock.labels("resource", "resource")
        rows = _resource_of_each_use(uses, resources)
        amounts, capacities, wanted = in_common_units(uses, stock, rows)
        claims = uses.floats("weight", "weight", "skip") if uses.has("weight") else None
        demands = _of_each_agent(uses, agents, "demand", wanted, np.inf)
        weights = _of_each_agent(uses, agents, "weight", claims, 1.0)
    for pair in islice(twins(tuple(agents.names)), 1):
        uses.note(f"{quoted([agents.names[at] for at in pair])} count as different agents.")
    announce(uses.notes + stock.notes)
    names, kinds = agents.typed.tolist(), resources.typed[resources.codes].tolist()
    matrix = sparse.csr_array((amounts, (rows, agents.codes)), shape=(len(kinds), len(names)))
    result = share_among(names, kinds, matrix, capacities, demands, weights, dominant)
    return replace(
        result,
        utilities=dict(zip(names, result.utilities.tolist(), strict=True)),
        bottlenecks=dict(zip(names, result.bottlenecks, strict=True)),
        used=dict(zip(kinds, result.used.tolist(), strict=True)),
    )


def _table(source: Any, columns: tuple[str, ...], options: TableOptions) -> Table:
    """Read a table whose last column holds numbers, and whose others name each row once."""
    table, (*keys, value) = read_table(source, options, expect=columns), columns
    for name in (name for name in columns if not table.has(name)):
        raise InputError.about(
            table.name,
            f"has no column {name!r}.{suggest(name, table.columns)} "
            f"It needs the columns {', '.join(columns)}, and has {quoted(table.columns)}.",
        )
    if not options.keep_totals and not has_units(table, value):
        names = [table.find(key) for key in keys]
        table = without_summaries(table, [table.find(value)], names)[0]
    labels = [table.labels(key, key) for key in keys]
    if (row := table.first_repeat(*keys)) is not None:
        who = " with ".join(quote(each.name(each.codes[row])) for each in labels)
        raise table.error(row, table.find(keys[0]), f"{who} is listed twice. Keep one of the rows.")
    return table


def _look_at_spare_columns(uses: Table) -> None:
    """Let no column that may be meant as the demands or the weights be passed over in silence."""
    lacking = [name for name in _OPTIONAL if not uses.has(name)]
    read = {uses.find(name) for name in (*_USAGE, *_OPTIONAL) if uses.has(name)}
    spare = [each for each in uses.columns if each not in read and each not in uses.auxiliary]
    numeric = list(filter(uses.is_numeric, spare))
    for name, column in product(lacking, spare):
        if name in column.casefold() or (column in numeric and suggest(column, [name])):
            problem = f"has the unknown column {quote(column)}. Did you mean {name!r}?"
            raise InputError.about(uses.name, problem)
    if lacking and numeric:
        uses.note(
            f"The numbers under {quoted(numeric)} in {uses.name} are not used. To use a column, "
            f"head it {' or '.join(lacking)}."
        )


def _resource_of_each_use(uses: Table, resources: Labels) -> Integers:
    """Return each use's row in the table of capacities."""
    rows = {resources.names[code]: row for row, code in enumerate(resources.codes)}
    labels = uses.labels("resource", "resource")
    for code, name in enumerate(labels.names):
        if name not in rows:
            raise uses.error(
                int(np.argmax(labels.codes == code)),
                uses.find("resource"),
                f"the resource {quote(name)} has no capacity.{suggest(name, resources.names)} "
                "Give it a row in the table of capacities.",
            )
    return np.array([rows[name] for name in labels.names], dtype=np.int64)[labels.codes]


def _of_each_agent(
    uses: Table, agents: Labels, column: str, cells: Floats | None, default: float
) -> Floats:
    """Read a column that says the same on each of an agent's rows, or is empty."""
    values = np.full(len(agents.names), default)
    if cells is not None:
        rows = np.flatnonzero(~np.isnan(cells))
        values[agents.codes[rows[::-1]]] = cells[rows[::-1]]
        for row in rows[values[agents.codes[rows]] != cells[rows]][:1]:
            who = quote(agents.name(agents.codes[row]))
            problem = f"{who} has a second {column}. An agent has one, for all of their rows."
            raise uses.error(row, uses.find(column), problem)
    return values
