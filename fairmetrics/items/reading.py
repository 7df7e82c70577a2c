"""Build an instance from valuations and the settings that come with them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from fairmetrics.errors import InputError, suggest
from fairmetrics.items.instance import Flags, Instance, Names
from fairmetrics.items.names import LARGEST_AMOUNT, NameIndex, is_keyed, is_listed
from fairmetrics.items.sources import READING, load, reading_options
from fairmetrics.items.valuations import LARGEST_VALUE, Valuations, read_valuations
from fairmetrics.settings import real
from fairmetrics.tables.options import TableOptions

_SETTINGS = (
    *("agents", "items", "copies", "entitlements", "agent_entitlements"),
    *("item_capacities", "agent_capacities", "agent_conflicts", "item_conflicts"),
)
_UNSUPPORTED = ("item_weights", "agent_target_weights", "item_categories", "category_capacities")


def read_instance(
    valuations: Any,
    *,
    cost: bool = False,
    entitlements: Any = None,
    copies: Any = None,
    seats: Any = None,
    min_items: Any = None,
    max_items: Any = None,
    cover: bool = False,
    absent: Any = None,
    **reading: Any,
) -> Instance:
    """Read an item-allocation problem.

    Args:
        valuations: A matrix of agents by items, a DataFrame, `{agent: {item: value}}`, a dict
            with these under `valuations` (such as fairpyx's JSON), or the path of a file.
        cost: Read positive values as chores.
        entitlements: Each agent's relative claim, by name or in order.
        copies: How many there are of each item: by name, in order, or one number for all.
        seats: As `copies`, but an agent may hold only one copy of an item.
        min_items, max_items: How many items each agent may hold, given in the same ways.
        cover: Every copy must be given out.
        absent: The value of each pair that has none, or "conflict" to forbid those pairs.
        **reading: The options in `READING` and `map`, which say how to read a table.

    >>> read_instance({"Ada": {"desk": 3}, "Bo": {"lamp": 1}}).values
    array([[3., 0.],
           [0., 1.]])
    """
    options = reading_options(reading, (*READING, "map"))
    data = load(valuations, options)
    instance = data if isinstance(data, Instance) else _build(data, options, absent is not None)
    instance = instance if absent is None else _with_absent(instance, absent)
    if cost and not instance.cost:
        if instance.has_chores and not instance.has_goods:
            raise InputError(
                "The valuations are negative, so they are chores already. Leave out --cost "
                "(cost=True), which is for chores written as positive numbers."
            )
        instance = replace(instance, values=0.0 - instance.values, cost=True)
    if seats is not None:
        if copies is not None:
            raise InputError(
                "Give --seats or --copies, not both. An agent may hold several copies of an item, "
                "but only one of its seats."
            )
        counts = NameIndex("item", instance.items).counts(seats, "The number of seats", 1)
        instance = replace(instance, copies=counts, one_each=True)
    instance = _with_loads(_with_settings(instance, entitlements, copies), min_items, max_items)
    return replace(instance, cover=True) if cover else instance


def _with_absent(instance: Instance, absent: Any) -> Instance:
    lacking = np.zeros(instance.values.shape, bool) if instance.absent is None else instance.absent
    if str(absent).strip().lower() == "conflict":
        forbidden = lacking if instance.forbidden is None else lacking | instance.forbidden
        return replace(instance, forbidden=forbidden if forbidden.any() else None, absent=None)
    advice = "Give the value of a pair that has none, or conflict to forbid those pairs."
    value = real(absent, "--absent", -LARGEST_VALUE, LARGEST_VALUE, advice=advice)
    return replace(instance, values=np.where(lacking, value, instance.values), absent=None)


def _with_loads(instance: Instance, min_items: Any, max_items: Any) -> Instance:
    """Add the fewest and the most items. An agent who is not named keeps their limit."""
    if min_items is None and max_items is None:
        return instance
    agents = NameIndex("agent", instance.agents)
    if max_items is not None:
        given = agents.counts(max_items, "--max-items", -1)
        before = int(LARGEST_AMOUNT) if instance.capacities is None else instance.capacities
        instance = replace(instance, capacities=np.where(given < 0, before, given))
    if min_items is not None and (fewest := agents.counts(min_items, "--min-items", 0)).any():
        instance = replace(instance, minimums=fewest)
    if (most := instance.capacities) is not None:
        for agent in np.flatnonzero(instance.fewest_items > most)[:1]:
            raise InputError(
                f"Agent {instance.agents[agent]!r} must hold at least "
                f"{instance.fewest_items[agent]:,} items, but may hold at most {most[agent]:,}. "
                "Lower --min-items or raise --max-items."
            )
    return instance


def _with_settings(instance: Instance, entitlements: Any, copies: Any) -> Instance:
    if copies is not None:
        counts = NameIndex("item", instance.items).counts(copies, "The number of copies", 1)
        instance = replace(instance, copies=counts)
    if entitlements is not None:
        agents = NameIndex("agent", instance.agents)
        weights = agents.amounts(entitlements, "The entitlement", np.nan)
        if (lacking := np.flatnonzero(~(weights >= 1e-15))).size:
            raise InputError(
                f"Agent {instance.agents[lacking[0]]!r} needs a positive entitlement. "
                "Give one for every agent."
            )
        instance = replace(instance, entitlements=weights)
    return instance


def _build(data: Any, options: TableOptions, gaps: bool) -> Instance:
    wrapped = isinstance(data, Mapping) and "valuations" in data
    settings = _settings(data) if wrapped else {}
    seats: Any = settings.get("item_capacities")
    offered = tuple(seats.keys()) if is_keyed(seats) else ()
    given = data["valuations"] if wrapped else data
    valuations = _renamed(read_valuations(given, options, offered, gaps), settings)
    instance = Instance(
        valuations.agents,
        valuations.items,
        valuations.values,
        copies=np.ones(len(valuations.items), dtype=np.int64),
        entitlements=np.ones(len(valuations.agents)),
        forbidden=valuations.forbidden,
        absent=valuations.absent,
        precision=valuations.precision,
    )
    if not settings:
        return instance
    entitlements = settings.get("entitlements", settings.get("agent_entitlements"))
    instance = _with_settings(instance, entitlements, settings.get("copies", seats))
    return _with_limits(instance, settings)


def _settings(data: Mapping[Any, Any]) -> dict[Any, Any]:
    """Return the settings that say something, and refuse those that would be lost."""
    settings = {
        key: entry
        for key, entry in data.items()
        if key != "valuations" and entry is not None and not _is_empty(entry)
    }
    for key in settings:
        if key in _UNSUPPORTED:
            raise InputError(f"{key} is not supported. Remove it to go on without that limit.")
        if key not in _SETTINGS and (hint := suggest(key, _SETTINGS)) and _is_setting(data[key]):
            raise InputError(f"The instance has the unknown key {key!r}.{hint}")
    for ours, theirs in (("copies", "item_capacities"), ("entitlements", "agent_entitlements")):
        if ours in settings and theirs in settings:
            raise InputError(f"The instance has both {ours} and {theirs}. Keep one of them.")
    return settings


def _is_empty(entry: Any) -> bool:
    return isinstance(entry, Mapping | list) and not entry


def _is_setting(entry: Any) -> bool:
    """Tell a misspelt setting from a remark such as "comment" or "num_items"."""
    return is_keyed(entry) or is_listed(entry)


def _renamed(valuations: Valuations, settings: Mapping[str, Any]) -> Valuations:
    """Name the rows and columns of a bare matrix after the `agents` and `items` lists."""

    def names(key: str, current: Names) -> Names:
        if key not in settings:
            return current
        given = tuple(settings[key]) if is_listed(settings[key]) else ()
        if len(given) == len(current) and all(isinstance(name, str | int) for name in given):
            if set(map(str, given)) == set(map(str, current)):
                return current
            if current == tuple(range(len(current))):
                return given
        raise InputError(f"{key!r} must list the names of the {len(current)} {key} valued.")

    return valuations._replace(
        agents=names("agents", valuations.agents), items=names("items", valuations.items)
    )


def _with_limits(instance: Instance, settings: Mapping[str, Any]) -> Instance:
    """Add fairpyx's capacities and conflicts."""
    agents, items = NameIndex("agent", instance.agents), NameIndex("item", instance.items)
    capacities = None
    if "agent_capacities" in settings:
        most = len(instance.items)
        capacities = agents.counts(settings["agent_capacities"], "The capacity", most)
    forbidden: Flags = np.zeros(instance.values.shape, dtype=bool)
    if instance.forbidden is not None:
        forbidden |= instance.forbidden
    for agent, item in _conflicts(settings, "agent_conflicts", agents, items):
        forbidden[agent, item] = True
    pairs = _conflicts(settings, "item_conflicts", items, items)
    limited = replace(
        instance,
        capacities=capacities,
        forbidden=forbidden if forbidden.any() else None,
        conflicts=tuple(sorted({(min(a, b), max(a, b)) for a, b in pairs if a != b})),
    )
    if limited.restricted and "copies" in settings:
        raise InputError(
            "Under capacities and conflicts an agent holds at most one copy of an item. "
            "Rename copies to item_capacities, which says so."
        )
    return replace(limited, one_each=limited.restricted or "item_capacities" in settings)


def _conflicts(
    settings: Mapping[str, Any], key: str, holders: NameIndex, items: NameIndex
) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    for holder, names in holders.paired(settings.get(key, {}), key):
        if not is_listed(names):
            raise InputError(f"{key} of {holders.names[holder]!r} must be a list of items.")
        pairs += [(holder, items.find(name, key)) for name in names]
    return pairs
