"""Read who holds what: from lists, dicts, tables and files."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.items.instance import Bundles, Floats, Instance
from fairmetrics.items.names import LARGEST_AMOUNT, NameIndex, is_keyed, is_listed
from fairmetrics.items.sources import is_table, load
from fairmetrics.settings import real
from fairmetrics.tables.options import NO_OPTIONS
from fairmetrics.text import count, listing, number

# Shares that come from a solver or a spreadsheet add up to a whole only this closely.
SHARE_SLACK = 1e-9
# Gurobi and CPLEX take a value this near to a whole number for one.
_INTEGRALITY = 1e-5
_WHERE = "The allocation"
_SHAPES = (
    "Give a list of bundles, {agent: [items]}, a table with the columns agent and item, "
    "or shares with a column for every item."
)
_IF_AMOUNTS = " If the lists say how much of each item is held, write 1.0 and 0.0."

Entry = tuple[int, int, float]


def read_bundles(allocation: Any, instance: Instance) -> Bundles:
    """Read an allocation of the instance's items. An agent who is left out holds nothing.

    Args:
        allocation: A list of bundles, `{agent: [items]}`, `{agent: {item: share}}`, an array of
            shares, a table with the columns `agent` and `item`, a result that has one of these as
            its `allocation`, or the path of a file.
    """
    allocation = _unwrapped(load(allocation, NO_OPTIONS), instance)
    is_matrix = _is_share_matrix(allocation, *instance.values.shape)
    bundles = (_from_matrix if is_matrix else _from_entries)(allocation, instance)
    maybe_amounts = not is_matrix and _is_grid(allocation, *instance.values.shape)
    _refuse_oversupply(bundles, _IF_AMOUNTS if maybe_amounts else "")
    return bundles


def _from_matrix(allocation: Any, instance: Instance) -> Bundles:
    shares = _whole_if_near(np.asarray(allocation, np.float64))
    for agent, item in np.argwhere(~((shares >= -_INTEGRALITY) & (shares <= LARGEST_AMOUNT)))[:1]:
        _share(instance.agents[agent], instance.items[item], float(shares[agent, item]))
    return Bundles.from_matrix(instance, shares.clip(0))


def _from_entries(allocation: Any, instance: Instance) -> Bundles:
    agents, items = NameIndex("agent", instance.agents), NameIndex("item", instance.items)
    entries = np.array(list(_entries(allocation, agents, items)), np.float64).reshape(-1, 3)
    entries[:, 2] = _whole_if_near(entries[:, 2])
    owners, held, amounts = entries[entries[:, 2] > 0].T
    pairs, at = np.unique(owners * len(items.names) + held, return_inverse=True)
    totals = np.bincount(at, amounts).astype(np.float64)
    return Bundles(instance, *np.divmod(pairs.astype(np.int64), len(items.names)), totals)


def _share(agent: Any, item: Any, entry: Any) -> float:
    noise = isinstance(entry, float) and -_INTEGRALITY <= entry < 0
    name = f"The share of {item!r} that {agent!r} holds"
    return 0.0 if noise else real(entry, name, 0, LARGEST_AMOUNT)


def _whole_if_near(amounts: Floats) -> Floats:
    """Round a MILP solver's 0.9999999997 and -3e-10, if no amount is further from whole."""
    whole = amounts.round()
    return whole if np.allclose(amounts, whole, rtol=0, atol=_INTEGRALITY) else amounts


def _unwrapped(allocation: Any, instance: Instance) -> Any:
    if isinstance(allocation, Mapping):
        wrapped = "allocation" in allocation and "allocation" not in instance.agents
        return allocation["allocation"] if wrapped else allocation
    return allocation if is_keyed(allocation) else getattr(allocation, "allocation", allocation)


def _entries(allocation: Any, agents: NameIndex, items: NameIndex) -> Iterator[Entry]:
    if is_table(allocation, "agent", "item"):
        return _from_table(allocation, agents, items)
    if not is_keyed(allocation) and not is_listed(allocation):
        raise InputError(f"The allocation is {allocation!r:.60}. {_SHAPES}")
    return _from_bundles(allocation, agents, items)


def _is_share_matrix(allocation: Any, agents: int, items: int) -> bool:
    """Nested lists of integers are always bundles; with floats or flags they are shares."""
    if hasattr(allocation, "shape"):
        fits = not is_table(allocation) and tuple(allocation.shape) == (agents, items)
        return fits and np.asarray(allocation).dtype.kind in "biuf"
    if not _is_grid(allocation, agents, items):
        return False
    try:
        cells = np.array(allocation)
    except ValueError:
        return False
    return cells.ndim == 2 and cells.dtype.kind in "bf"


def _is_grid(allocation: Any, agents: int, items: int) -> bool:
    rows = allocation if isinstance(allocation, list | tuple) else ()
    return len(rows) == agents and all(
        isinstance(row, list | tuple | np.ndarray) and len(row) == items for row in rows
    )


def _from_bundles(allocation: Any, agents: NameIndex, items: NameIndex) -> Iterator[Entry]:
    for owner, bundle in agents.paired(allocation, _WHERE):
        name = agents.names[owner]
        if is_keyed(bundle):
            for item, share in bundle.items():
                yield owner, items.find(item, _WHERE), _share(name, item, share)
        elif is_listed(bundle):
            for item in bundle.tolist() if hasattr(bundle, "tolist") else bundle:
                yield owner, items.find(item, _WHERE), 1.0
        elif isinstance(bundle, str) and is_keyed(allocation):
            yield owner, items.find(bundle, _WHERE), 1.0
        elif bundle is not None:
            raise InputError(
                f"The bundle of agent {name!r} is {bundle!r:.40}, not a list. {_SHAPES}"
            )


def _from_table(allocation: Any, agents: NameIndex, items: NameIndex) -> Iterator[Entry]:
    from fairmetrics.items.tabular import tabular_holdings

    for agent, item, share in tabular_holdings(allocation, agents, items):
        owner = agents.find(agent, _WHERE)
        if item is not None:
            yield owner, items.find(item, _WHERE), _share(agent, item, share)


def _refuse_oversupply(bundles: Bundles, hint: str) -> None:
    instance, given = bundles.instance, bundles.given
    slack = SHARE_SLACK if bundles.fractional else 0.0
    if (over := np.flatnonzero(given > instance.copies * (1 + slack))).size:
        item = over[0]
        owners = [repr(instance.agents[owner]) for owner in bundles.owners[bundles.items == item]]
        copies = count(int(instance.copies[item]), "copy", "copies")
        raise InputError(
            f"The item {instance.items[item]!r} is given out {number(given[item])} times, to "
            f"{listing(owners)}, but has {copies}. Give it out less often, or say how many there "
            f"are with --copies (copies=).{hint}"
        )
