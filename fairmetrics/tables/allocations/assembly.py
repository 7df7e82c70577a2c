"""Turn a table into allocations, refusing each reading that could be a plausible mistake."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.settings import Sense
from fairmetrics.tables.allocations import factors
from fairmetrics.tables.allocations.absence import with_absent, with_empty_periods
from fairmetrics.tables.allocations.coverage import partial_periods
from fairmetrics.tables.allocations.entries import Entries
from fairmetrics.tables.allocations.gathering import gather
from fairmetrics.tables.allocations.groups import Groups, group_rows
from fairmetrics.tables.allocations.melting import plans_as_rows
from fairmetrics.tables.allocations.record import Allocations, Timeline, key_name
from fairmetrics.tables.allocations.roles import (
    Roles,
    assign_roles,
    by_columns,
    caption_column,
    repeating_column,
)
from fairmetrics.tables.allocations.selection import select
from fairmetrics.tables.allocations.spans import Pieces, into_bins
from fairmetrics.tables.formats.reading import read_table
from fairmetrics.tables.formats.sources import Progress, quiet
from fairmetrics.tables.messages import quote, quoted
from fairmetrics.tables.options import CONFLICT, NO_OPTIONS, TableOptions
from fairmetrics.tables.parsing.cells import Floats, is_dated
from fairmetrics.tables.parsing.spelling import fold
from fairmetrics.tables.parsing.units import base_unit
from fairmetrics.tables.table import Table
from fairmetrics.text import count

_MOST_COMPARED = 2000


def read_allocations(
    source: Any,
    options: TableOptions = NO_OPTIONS,
    *,
    claimed: Collection[str] = (),
    progress: Progress | None = None,
) -> Allocations:
    """Read the allocations in a path, several paths, a DataFrame or a Table.

    `claimed` names the columns that the caller has another use for, so that inference skips them.
    """
    if options.map and CONFLICT in options.map.values():
        raise InputError("a conflict has no score. Give each word a number.", option="--map")
    report = progress or quiet
    table = read_table(source, options, expect=claimed, progress=report)
    if table.columns == ["agent", "item", "utility"] and not (
        options.value or options.wide or options.dominant
    ):
        # This is what `allocate items` writes, so add up each agent's items.
        agent, agg = options.agent or "agent", options.agg or "sum"
        options = replace(options, agent=agent, value="utility", agg=agg, keep_totals=True)
    report("Reading the columns", 0, None)
    table, roles = select(table, assign_roles(table, options, claimed), options)
    report("Grouping the rows", 0, None)
    description, value_name = (
        _describe(table, roles, options),
        _value_name(roles, options),
    )
    captions = caption_column(table, roles)
    _note_doubts(table, roles, options)
    _check_unit_columns(table, roles)
    table.check_clock(roles.values)
    if roles.plans:
        table, roles = plans_as_rows(table, roles, options)
    pieces = into_bins(table, roles, options)
    table, groups, entries = gather(table, pieces, roles, options)
    if entries.roster and options.absent == "active" and groups.timeline and not options.window:
        groups, entries = with_empty_periods(entries, groups, roles)
    if entries.roster and (options.roster or options.absent == "active" or groups.count > 1):
        entries = with_absent(entries, groups, table, options)
    entries = entries.present()
    if not len(entries):
        raise InputError(f"Every value of {quoted(roles.values)} is missing.")
    sense = Sense.of(options.cost, options.negate)
    if sense.cost:
        entries = replace(entries, values=_as_costs(entries.values, table, sense))

    allocations = Allocations(
        starts=entries.starts,
        values=factors.shares(entries, table, options.per) if options.per else entries.values,
        amounts=entries.values,
        cost=sense.cost,
        weights=factors.weights(entries, groups, table, options.weight) if options.weight else None,
        agents=entries.agents if entries.roster else None,
        roster=entries.roster,
        keys=groups.keys,
        value_name=value_name,
        description=description,
        notes=table.notes,
        table=table,
        owners=None if options.window else groups.codes,
        timeline=_timeline(table, pieces, groups, roles, options),
        rows=None if entries.roster else entries.rows,
        captions=captions,
    )
    if len(allocations) < groups.count:
        return _without_emptied(allocations, entries, groups, table)
    return allocations


def empty_allocations(frame: Any, options: TableOptions) -> Allocations:
    """Return no allocations, with the --by columns that rows of this DataFrame would give."""
    from fairmetrics.tables.formats.arrays import from_object

    table = from_object(frame)
    table.respell(options.by)
    keys = {
        name: np.asarray(table.cells(name).to_pandas())
        if width is None
        else np.zeros(0, object if is_dated(table.cells(name)) else float)
        for name, width in by_columns(table, options).items()
    }
    return Allocations(np.zeros(1, np.int64), np.zeros(0), np.zeros(0), keys=keys)


def _timeline(
    table: Table, pieces: Pieces, groups: Groups, roles: Roles, options: TableOptions
) -> Timeline | None:
    if (timeline := groups.timeline) is None:
        return None
    others = [column for column, width in roles.by.items() if width is None]
    binned = pieces.binned[timeline.column]
    find = partial(partial_periods, table, binned, groups, others, options.window)
    return replace(timeline, window=options.window, find_partial=find)


def _check_unit_columns(table: Table, roles: Roles) -> None:
    for column in roles.values:
        if (units := table.unit_column(column)) and not table.unit(column):
            _refuse_mixed_units(
                table, column, units, group_rows(table, roles, {}, roles.columns_are_agents)
            )


def _refuse_mixed_units(table: Table, column: str, beside: str, groups: Groups) -> None:
    """Allocations may each have their own kind of unit, as with --by metric, but only one."""
    units = table.labels(beside, allow_empty=True)
    kinds = np.array([base_unit(unit, column)[0] for unit in units.names])[units.codes]
    rows = np.flatnonzero(np.nan_to_num(table.floats(column, missing="skip")))
    firsts = np.zeros(groups.count, np.intp)
    firsts[groups.codes[rows[::-1]]] = rows[::-1]
    for row in rows[kinds[rows] != kinds[firsts[groups.codes[rows]]]][:1]:
        ours, theirs = (quote(table.cell(beside, at)) for at in (row, firsts[groups.codes[row]]))
        raise table.error(
            row,
            column,
            f"{quote(column)} is in {ours}, but an earlier row is in {theirs}.",
            remedy="Write it in one unit, or score each unit apart{with_option}.",
            option="--by",
            argument=quote(beside),
        )


def _as_costs(values: Floats, table: Table, sense: Sense) -> Floats:
    if sense.contradicts(values):
        if not sense.negate:
            raise InputError(
                "--cost says that larger values are worse, but none is positive. If they are "
                "minus a burden, as RL returns often are, pass --negate instead."
            )
        table.note("--negate made the costs negative. For burdens as they stand, pass --cost.")
    costs: Floats = sense.apply(values)
    return costs


def _note_doubts(table: Table, roles: Roles, options: TableOptions) -> None:
    """Point out what is read as documented, but may not be what the user meant."""
    anonymous = roles.agent is None and not roles.wide and options.weight is None
    if anonymous and (column := repeating_column(table, roles)):
        table.note(f"Each row counts as one agent. If {quote(column)} names them, pass --agent.")
    for column in roles.label_columns:
        labels = table.labels(column, allow_empty=True)
        seen: dict[str, str] = {}
        for name in labels.names if len(labels.distinct) <= _MOST_COMPARED else ():
            if (other := seen.setdefault(fold(name), name)) != name:
                table.note(f"{quoted([other, name])} in {quote(column)} count as different names.")
                break


def _without_emptied(
    allocations: Allocations, entries: Entries, groups: Groups, table: Table
) -> Allocations:
    """Account for the groups that --missing skip has left with no value."""
    kept = entries.groups[entries.starts[:-1]]
    indices = np.full(groups.count, -1)
    indices[kept] = np.arange(len(kept))
    emptied = [key_name(groups.keys, group) for group in np.flatnonzero(indices < 0).tolist()]
    table.note(f"Left out {count(len(emptied), 'allocation')} with no value: {quoted(emptied)}.")
    keys = {column: keys[kept] for column, keys in groups.keys.items()}
    owners = None if allocations.owners is None else indices[allocations.owners]
    timeline = allocations.timeline and allocations.timeline.take(kept)
    return replace(allocations, keys=keys, owners=owners, emptied=emptied, timeline=timeline)


def _value_name(roles: Roles, options: TableOptions) -> str:
    name = "dominant share" if options.dominant else ", ".join(options.wide or roles.values)
    name = f"negated {name}" if name and options.negate else name
    return name + " × seconds" * bool(options.until and options.agg != "count") if name else "count"


def _describe(table: Table, roles: Roles, options: TableOptions) -> list[str]:
    values = "the rows"
    if roles.values:
        ends = f"{quote(roles.values[0])} to {quote(roles.values[-1])}"
        values = (
            quoted(roles.values)
            if len(roles.values) < 3
            else f"{len(roles.values):,} columns, {ends}"
        )
        with suppress(InputError):  # Columns that are scored apart may be of different kinds.
            if not options.dominant and (unit := table.unit(*roles.values)):
                values += f", in {'seconds' if unit == 's' else unit}"
    if options.until and options.agg != "count":
        values += f" times the seconds until {quote(table.find(options.until))}"
    if options.agg:
        values = f"the {options.agg} of {values}"
    if options.window == "all":
        values += " over all bins so far"
    elif options.window:
        values += " over the last " + ("bin" if options.window == 1 else f"{options.window:,} bins")
    if options.dominant:
        values = f"the largest share of capacity in {values}"
    if options.negate:
        values = f"minus {values}"
    if options.per:
        values += f", divided by {quote(table.find(options.per))}"
    if options.weight:
        values += f", weighted by {quote(table.find(options.weight))}"
    agents = quote(roles.agent) if roles.agent else f"one per {'column' if roles.wide else 'row'}"
    return [
        f"{table.name}: {table.description}, {count(len(table), 'row')}",
        f"Values: {values}. Agents: {agents}.",
    ]
