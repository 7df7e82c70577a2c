"""Gather a table's values into one for each allocation and agent."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa

from fairmetrics.errors import InputError, SecondValueError
from fairmetrics.tables.allocations import factors
from fairmetrics.tables.allocations.bins import CalendarBins
from fairmetrics.tables.allocations.dominant import capacities, dominant_shares
from fairmetrics.tables.allocations.entries import Entries
from fairmetrics.tables.allocations.groups import Groups, group_rows
from fairmetrics.tables.allocations.record import key_name
from fairmetrics.tables.allocations.roles import Roles
from fairmetrics.tables.allocations.spans import Binned, Pieces
from fairmetrics.tables.allocations.windows import Windows
from fairmetrics.tables.messages import quoted
from fairmetrics.tables.options import TableOptions
from fairmetrics.tables.parsing.cells import Floats, Integers
from fairmetrics.tables.parsing.labels import Labels
from fairmetrics.tables.table import Table


def gather(
    table: Table, pieces: Pieces, roles: Roles, options: TableOptions
) -> tuple[Table, Groups, Entries]:
    """Return the rows that count, their groups, and the sorted entries that refer to both."""
    if pieces.rows is not None:
        table = table.take(pieces.rows)
    sizes = capacities(table, options.dominant, options.missing) if options.dominant else None
    each_row = roles.columns_are_agents and not options.agg
    groups = group_rows(table, roles, {} if options.window else pieces.binned, each_row)
    resources = [
        _entries(table, roles, groups, values, pieces.seconds)
        for values in _values(table, roles, options)
    ]
    if options.window:
        groups, resources = _over_windows(resources, pieces, groups, table, roles, options)
    else:
        resources = [_combined(each.sorted(), table, groups, options) for each in resources]
    return table, groups, dominant_shares(resources, sizes) if sizes else resources[0]


def _values(table: Table, roles: Roles, options: TableOptions) -> list[Floats]:
    """Return a matrix with a row for each of the table's, or one for each --dominant resource."""
    if options.dominant:
        return [table.matrix([name], "--dominant", options.missing) for name in roles.values]
    if not roles.values:
        return [np.ones((len(table), 1))]
    return [table.matrix(roles.values, "--wide" if roles.wide else "--value", options.missing)]


def _entries(
    table: Table, roles: Roles, groups: Groups, values: Floats, seconds: Floats | None
) -> Entries:
    """List the values one by one, each with its group and its agent."""
    if seconds is not None:
        with np.errstate(over="ignore"):
            values = values * seconds[:, np.newaxis]
    width, owners = values.shape[1], groups.codes
    rows: Integers = np.arange(len(table), dtype=np.int32)
    roster = None if roles.agent is None else table.labels(roles.agent, "--agent")
    agents = roster.codes if roster else np.zeros(len(table), np.int32)
    if width > 1:
        owners, rows, agents = (each.repeat(width) for each in (owners, rows, agents))
    if roles.columns_are_agents:
        roster = Labels(np.arange(width, dtype=np.int32), pa.array(roles.values))
        agents = np.tile(roster.codes, len(table))
    return Entries(owners, agents, values.ravel(), rows, roster)


def _combined(entries: Entries, table: Table, groups: Groups, options: TableOptions) -> Entries:
    if not options.agg and (repeats := entries.repeats()).any():
        raise _repeated(entries, int(repeats.argmax()), table, groups)
    _check_factors(entries, table, options)
    return entries.combined(options.agg) if options.agg else entries


def _check_factors(entries: Entries, table: Table, options: TableOptions) -> None:
    for flag, column in (("--weight", options.weight), ("--per", options.per)):
        if column:
            factors.check_factor(entries, table, flag, column)


def _over_windows(
    resources: Sequence[Entries],
    pieces: Pieces,
    series: Groups,
    table: Table,
    roles: Roles,
    options: TableOptions,
) -> tuple[Groups, list[Entries]]:
    """Replace groups that leave time aside, the `series`, with one for each of their windows."""
    assert options.window is not None
    assert options.agg is not None
    [(bins, index, _)], continued, entries = pieces.binned.values(), pieces.continued, resources[0]
    if options.weight or options.per:
        _check_factors(entries.sorted(), table, options)
    if (width := len(entries) // len(table)) > 1:
        index = index.repeat(width)
        continued = None if continued is None else continued.repeat(width)
    windows = Windows(entries, index, options.window, shared=isinstance(bins, CalendarBins))
    if (short := np.flatnonzero(np.bincount(windows.series, minlength=series.count) == 0)).size:
        names = [key_name(series.keys, each) for each in short.tolist()]
        table.note(f"Left out for being shorter than the --window: {quoted(names)}.")
    columns: dict[str, Labels | Binned] = {
        column: replace(labels, codes=labels.codes[windows.series])
        if (labels := series.labels.get(column))
        else Binned(bins, windows.index)
        for column in roles.by
    }
    groups = Groups(columns, len(windows.index), roles)
    combined = (windows.combined(each.values, options.agg, continued) for each in resources)
    agents = windows.agents.astype(np.int32)
    return groups, [
        Entries(groups.codes, agents, values, entries.rows[lasts], entries.roster).sorted()
        for values, lasts in combined
    ]


def _repeated(entries: Entries, entry: int, table: Table, groups: Groups) -> InputError:
    first, second = entries.rows[entry - 1 : entry + 1]
    remedy = "Say how to combine them with --agg sum, mean, last or count"
    if first == second:
        return InputError(f"Each --agent has a value in each --wide column. {remedy}.")
    where = f" in {groups.name(entries.groups[entry])}" if groups.keys else ""
    earlier, later = table.place(first), table.place(second)
    return SecondValueError(
        f"{entries.agent(entry)} has a second value{where}, after {earlier.seen_from(later.file)}.",
        remedy=remedy + ", or tell the allocations apart{with_option}.",
        option="--by",
        argument="" if earlier.file == later.file else "file or --path",
    ).at(later)
