"""Turn a matrix, a dict or a table of valuations into names and a checked array."""

from collections.abc import Hashable
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from fairmetrics import tables
from fairmetrics.errors import InputError
from fairmetrics.items.instance import DOUBLE_ROUNDING, Flags, Floats, Names, check_size
from fairmetrics.items.names import NameIndex, is_keyed, is_listed, twins
from fairmetrics.items.packing import stack_rows
from fairmetrics.items.sources import is_table
from fairmetrics.tables.options import CONFLICT, TableOptions
from fairmetrics.text import count

LARGEST_VALUE = 1e250
_SHAPES = "Give a matrix of agents by items, or {agent: {item: value}}."

# The agents, the items, the cells, and the pairs for which no value was given.
_Grid = tuple[Names, Names, Any, Flags | None]


class Valuations(NamedTuple):
    agents: Names
    items: Names
    values: Floats
    precision: float
    forbidden: Flags | None = None
    absent: Flags | None = None


def read_valuations(
    data: Any, options: TableOptions, more_items: Names = (), gaps: bool = False
) -> Valuations:
    """Read values. `more_items` are items that a dict may leave out, as nobody wants them.

    With `gaps`, a table of agents by items may have empty cells.
    """
    agents, items, cells, absent = _grid(data, options, more_items, gaps)
    return _checked(*_mapped(agents, items, cells, options))._replace(absent=absent)


def _grid(data: Any, options: TableOptions, more_items: Names, gaps: bool) -> _Grid:
    if is_table(data, "agent"):
        from fairmetrics.items.tabular import tabular_valuations

        return tabular_valuations(data, options, gaps)
    if not is_keyed(data) and not is_listed(data):
        raise InputError(f"The valuations are {data!r:.60}. {_SHAPES}")
    if hasattr(data, "shape") and not is_keyed(data):
        if len(data.shape) != 2:
            raise InputError(f"The valuations have shape {tuple(data.shape)}. {_SHAPES}")
        return tuple(range(data.shape[0])), tuple(range(data.shape[1])), data, None
    rows = dict(data.items() if is_keyed(data) else enumerate(data))
    if all(map(is_keyed, rows.values())):
        return _from_dicts(rows, more_items)
    return _from_lists(rows)


def _from_dicts(rows: dict[Hashable, Any], more_items: Names) -> _Grid:
    first = list(next(iter(rows.values()), {}).keys())
    unlike = [row.keys() for row in rows.values() if list(row.keys()) != first]
    items = tuple(dict.fromkeys(chain(first, *unlike, more_items)))
    check_size(len(rows), len(items))
    # Where all rows have the same keys, not looking each one up halves the time of a check.
    if not unlike and len(first) == len(items) and all(type(row) is dict for row in rows.values()):
        return tuple(rows), items, [row.values() for row in rows.values()], None
    places = {item: place for place, item in enumerate(items)}
    absent = np.full((len(rows), len(items)), [[len(row) < len(items)] for row in rows.values()])
    for row, lacking in zip(rows.values(), absent, strict=True):
        if len(row) < len(items):
            lacking[list(map(places.__getitem__, row.keys()))] = False
    return tuple(rows), items, [[row.get(i, 0) for i in items] for row in rows.values()], absent


def _from_lists(rows: dict[Hashable, Any]) -> _Grid:
    width = None
    for agent, row in rows.items():
        if is_keyed(row) or not is_listed(row) or not hasattr(row, "__len__"):
            raise InputError(f"The valuations of agent {agent!r} are {row!r:.60}. {_SHAPES}")
        if width not in (None, len(row)):
            raise InputError(
                f"Agent {agent!r} has {count(len(row), 'value')}, but the first agent has {width}. "
                "Give every agent a value for every item."
            )
        width = len(row)
    return tuple(rows), tuple(range(width or 0)), list(rows.values()), None


def _mapped(
    agents: Names, items: Names, cells: Any, options: TableOptions
) -> tuple[Names, Names, Any, Flags | None]:
    """Turn words into their numbers, and conflicts into pairs that are forbidden and worth 0."""
    if not (options.map and agents and items):
        return agents, items, cells, None
    if not isinstance(cells, np.ndarray) or cells.dtype.kind != "f":
        typed = [str(cell) for row in cells for cell in row]
        table = tables.read_table({"value": typed}, TableOptions(map=options.map))
        cells = table.floats("value", "A valuation", "skip").reshape(len(agents), -1)
    forbidden = cells == CONFLICT
    return agents, items, np.where(forbidden, 0, cells), forbidden if forbidden.any() else None


def _checked(agents: Names, items: Names, cells: Any, forbidden: Flags | None) -> Valuations:
    if not (agents and items):
        size = f"{count(len(agents), 'agent')} and {count(len(items), 'item')}"
        raise InputError(f"The valuations are empty: they have {size}. {_SHAPES}")
    check_size(len(agents), len(items))
    NameIndex("agent", agents), NameIndex("item", items)  # each refuses a repeated name
    if forbidden is not None:
        _refuse_twins_in_conflict("agent", agents, forbidden)
        _refuse_twins_in_conflict("item", items, forbidden.T)
    try:
        given = _array(cells)
        values = np.ascontiguousarray(given, np.float64) if given.dtype.kind != "c" else None
    except (TypeError, ValueError, OverflowError):
        values = None
    if values is None or values.ndim != 2 or not _in_range(values):
        _refuse_bad_cell(agents, items, cells)
    if values is None or values.ndim != 2:
        raise InputError(f"The valuations are not a table of numbers. {_SHAPES}")
    epsilon = float(np.finfo(given.dtype).eps) if given.dtype.kind == "f" else 0.0
    return Valuations(agents, items, values, max(DOUBLE_ROUNDING, epsilon), forbidden)


def _refuse_twins_in_conflict(kind: str, names: Names, forbidden: Flags) -> None:
    for one, other in twins(names):
        if (forbidden[one] != forbidden[other]).any():
            raise InputError(
                f"The {kind}s {names[one]!r} and {names[other]!r} are nearly one name, and a "
                "conflict of one would not bind the other. Spell them alike, or, if they are two "
                f"{kind}s, rename one."
            )


def _array(cells: Any) -> Any:
    if isinstance(cells, list):
        return stack_rows(cells)
    return np.ma.filled(cells * 1.0, np.nan) if np.ma.is_masked(cells) else np.asarray(cells)


def _in_range(values: Floats) -> bool:
    """NaN fails both comparisons."""
    return bool(values.min() >= -LARGEST_VALUE and values.max() <= LARGEST_VALUE)


def _refuse_bad_cell(agents: Names, items: Names, cells: Any) -> None:
    for agent, row in zip(agents, cells, strict=True):
        if _usable(list(row), ndim=1):
            continue
        for item, cell in zip(items, row, strict=True):
            if not _usable(cell, ndim=0):
                shown = cell.item() if isinstance(cell, np.generic) else cell
                what = "missing" if str(shown) in ("nan", "None", "<NA>") else f"{shown!r:.40}"
                raise InputError(
                    f"The value of agent {agent!r} for item {item!r} is {what}. Give a number of "
                    f"size up to {LARGEST_VALUE:g}, or 0 for an item that is worth nothing."
                )


def _usable(cells: Any, ndim: int) -> bool:
    try:
        if np.ndim(cells) != ndim or np.iscomplexobj(cells):
            return False
        return _in_range(np.asarray(cells, np.float64))
    except (TypeError, ValueError, OverflowError):
        return False
