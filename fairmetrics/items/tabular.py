"""Read valuations, and who holds what, from a long or a wide table."""

import re
from collections.abc import Hashable
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from fairmetrics.errors import InputError, NotANumberError
from fairmetrics.items.instance import check_size
from fairmetrics.items.layouts import Grid, Layout, names_in, numbers
from fairmetrics.items.names import AGENT_HEADING, NameIndex, twins
from fairmetrics.items.sources import unfiltered
from fairmetrics.tables import (
    Table,
    TableOptions,
    announce,
    quote,
    quoted,
    read_table,
    without_summaries,
)

_VALUE_COLUMNS = ("value", "bid", "preference")
_SHARE_COLUMNS = ("share", "fraction", "amount", "copies", "count")
_DECISION_COLUMNS = ("x", "assigned", "selected")
_MOST_SEARCHED = 10
_ITEM_HEADING = re.compile(
    r"(item|paper|submission|proposal|course|project|task|chore|shift)([ _]?(id|no|name))?",
    re.IGNORECASE,
)

Holding = tuple[Hashable, Hashable, float]
"""An agent, an item and how much of it they hold. With no item, it names an empty bundle."""


def tabular_valuations(source: Any, options: TableOptions, gaps: bool) -> Grid:
    with unfiltered():
        table = read_table(source, options)
        try:
            grid = _valuations(Layout(table, source), options.keep_totals, gaps)
        except NotANumberError as error:
            raise _offering_map(error, table) from None
    for kind, names in (("agents", grid.agents), ("items", grid.items)):
        for pair in islice(twins(names), 1):
            table.note(f"{quoted([names[at] for at in pair])} count as different {kind}.")
    announce(table.notes)
    return grid


def tabular_holdings(source: Any, agents: NameIndex, items: NameIndex) -> list[Holding]:
    """Shares often add up by design, so totals are looked for only beside an unknown name."""
    with unfiltered():
        table = read_table(source)
        holdings = _holdings(Layout(table, source), agents, items)
    announce(table.notes)
    return holdings


def _offering_map(error: InputError, table: Table) -> InputError:
    """Point to --map where the column at fault holds words throughout."""
    if table.words or not error.column or table.is_numeric(error.column):
        return error
    remedy = "If the cells are words, give each its value with {option}, as in yes=2,no=0."
    return replace(error, option="--map", remedy=remedy)


def _valuations(layout: Layout, keep_totals: bool, gaps: bool) -> Grid:
    table = layout.table
    agent, item = _pair_columns(layout)
    if agent is None or item is None:
        return layout.wide(lambda _: keep_totals, lambda _: keep_totals, gaps)
    others = [column for column in layout.headings if column not in (agent, item)]
    value = others[0] if len(others) == 1 else _value_column(layout)
    value = value or table.find("value", "A row per agent and item")
    if not keep_totals:
        table, _ = without_summaries(table, [value], [agent, item])
    (agents, rows), (items, columns) = names_in(table, agent), names_in(table, item)
    if (row := table.first_repeat(agent, item)) is not None:
        who, what = quote(agents[rows[row]]), quote(items[columns[row]])
        raise table.error(row, item, f"{who} values {what} twice. Keep one of the rows.")
    check_size(len(agents), len(items))
    values = numbers(table, [value], "A valuation")[:, 0]
    cells = np.zeros((len(agents), len(items)), values.dtype)
    absent = np.ones(cells.shape, dtype=bool)
    cells[rows, columns], absent[rows, columns] = values, False
    return Grid(agents, items, cells, absent)


def _value_column(layout: Layout) -> str | None:
    return next(filter(None, map(layout.column, _VALUE_COLUMNS)), None)


def _pair_columns(layout: Layout) -> tuple[str | None, str | None]:
    """Find the columns of agents and items, also under headings such as reviewer and paper."""
    agent, item = layout.column("agent"), layout.column("item")
    if agent is None or item is None:
        who = next(filter(AGENT_HEADING.fullmatch, layout.headings), None)
        what = next(filter(_ITEM_HEADING.fullmatch, layout.headings), None)
        # A paper may be one of two items, but then no agent has a second row, or a bid.
        if who and what:
            repeats = len(layout.table.labels(who, allow_empty=True).names) < len(layout.table)
            if repeats or _value_column(layout):
                return who, what
    return agent, item


def _holdings(layout: Layout, agents: NameIndex, items: NameIndex) -> list[Holding]:
    table = layout.table
    agent = layout.column("agent") or _named_by(layout, agents)
    item = layout.column("item") or _named_by(layout, items)
    if agent is not None and item is not None and agent != item:
        return _long_holdings(layout, agent, item, agents)
    headed = sum(map(items.has, layout.headings.values())) if table.has_header else 0
    if not layout.column("item") and headed >= len(items.names):
        shares = layout.wide(agents.has, items.has)
        if len(shares.items) >= len(items.names):
            NameIndex("agent", shares.agents)  # Refuses a repeated name.
            return [
                (who, what, share)
                for who, row in zip(shares.agents, shares.cells.tolist(), strict=True)
                for what, share in zip(shares.items, row, strict=True)
            ]
    agent = agent or next(filter(AGENT_HEADING.fullmatch, layout.headings), None)
    item = item or next(filter(_ITEM_HEADING.fullmatch, layout.headings), None)
    if agent is not None and item is not None and agent != item:
        return _long_holdings(layout, agent, item, agents)
    raise InputError(
        f"The allocation's columns are {quoted(table.columns)}. Give a table with the columns "
        "agent and item, or shares with a column for every item."
    )


def _named_by(layout: Layout, names: NameIndex) -> str | None:
    """Find the one column of text that mostly holds these names, whatever its heading."""
    table = layout.table
    samples = {each: table.sample(each) for each in table.columns[:_MOST_SEARCHED]}
    found = [
        column
        for column, cells in samples.items()
        if 2 * sum(map(names.has, cells)) > len(cells) and not table.is_numeric(column)
    ]
    return found[0] if len(found) == 1 else None


def _long_holdings(layout: Layout, agent: str, item: str, agents: NameIndex) -> list[Holding]:
    table = layout.table
    shares = [column for word in _SHARE_COLUMNS if (column := layout.column(word))]
    shares = shares or [
        column
        for word in _DECISION_COLUMNS
        if (column := layout.column(word)) and _holds_decisions(table, column)
    ]
    if len(shares) > 1:
        raise InputError(f"The columns {quoted(shares)} each say how much is held. Keep one.")

    def amounts(rows: Table) -> Any:
        return rows.floats(shares[0], missing="skip") if shares else np.ones(len(rows))

    if not all(name is None or agents.has(name) for name in _column(table, agent)):
        table, _ = without_summaries(table, shares, [agent])
    if shares:  # Only a row with no item may lack its share.
        held = ~table.labels(item, allow_empty=True).among([""])
        if held.any():
            table.take(held).floats(shares[0], "Each item held", "refuse")
    columns = _column(table, agent), _column(table, item), amounts(table).tolist()
    holdings = list(zip(*columns, strict=True))
    for row, (who, what, _) in enumerate(holdings):
        if who is None and what is not None:
            remedy = "Fill in who holds it, or remove the row if nobody does."
            raise table.error(row, agent, f"{quote(what)} has no agent. {remedy}")
    return [holding for holding in holdings if holding[0] is not None]


def _holds_decisions(table: Table, column: str) -> bool:
    """Tell a solver's variable, which runs from 0 to 1, from a coordinate or a date."""
    try:
        values = table.floats(column, missing="skip")
    except InputError:
        return False
    return bool((np.abs(values - 0.5) < 0.501).all())


def _column(table: Table, column: str) -> list[Hashable]:
    names, codes = names_in(table, column, allow_empty=True)
    return [names[code] for code in codes]
