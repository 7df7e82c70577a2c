"""Allocate jobs among bidding companies, as at Rotterdam's port (Ye, Zhang and Dekker 2017)."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from fairmetrics.display import Columns, displayed, per_agent
from fairmetrics.errors import InputError, suggest
from fairmetrics.items.sources import READING, reading_options, unfiltered
from fairmetrics.optimize.price import price_of_fairness
from fairmetrics.optimize.problems.flows import Integers
from fairmetrics.optimize.problems.matching import Market
from fairmetrics.tables import (
    Labels,
    Table,
    TableOptions,
    announce,
    keep_rows,
    read_table,
    without_summaries,
)
from fairmetrics.text import count

MOST_BIDS = 10_000_000
_BIDS = ("job", "company", "period", "cost")
_CAPACITY = ("company", "period", "capacity")


@displayed
@dataclass(frozen=True)
class TaskAllocation:
    """The fair matching of jobs to companies, beside the myopic one that ignores fairness.

    Attributes:
        jobs: How many jobs are allocated. No matching allocates more.
        cost: The sum of the winning bids.
        myopic_cost: The least cost of allocating as many jobs.
        price_of_fairness: cost / myopic_cost − 1, or None if the myopic cost is 0.
        jobs_per_company: Every company's number of jobs.
        myopic_jobs_per_company: The same for the myopic matching.
        assignments: The winning bids, each with its job, company, period and cost.
        unassigned: The jobs that are left over.
    """

    jobs: int
    cost: float
    myopic_cost: float
    price_of_fairness: float | None
    jobs_per_company: dict[Any, int]
    myopic_jobs_per_company: dict[Any, int] = field(repr=False)
    assignments: list[dict[str, Any]] = field(repr=False)
    unassigned: list[Any] = field(repr=False)

    def _table(self) -> Columns:
        return per_agent(jobs=self.jobs_per_company, myopic_jobs=self.myopic_jobs_per_company)


class _Slots(NamedTuple):
    """The rows of the capacity table."""

    companies: Labels
    periods: Labels
    capacities: Integers


def allocate_tasks(bids: Any, capacity: Any, **reading: Any) -> TaskAllocation:
    """Allocate the most jobs, then leximin-best among the companies, then at the least cost.

    Args:
        bids: A table or file with the columns job, company, period and cost.
        capacity: One with the columns company, period and capacity, or a mapping from
            `(company, period)` to the capacity. A pair that it leaves out has none.
        **reading: `where` keeps some bids, and `keep_totals` a row that adds up the others.
            sheet, encoding, sep, decimal and header override how the files are read.

    >>> bids = [("a", "Big", 1, 10), ("b", "Big", 1, 10), ("b", "Small", 1, 12)]
    >>> result = allocate_tasks(bids, {("Big", 1): 2, ("Small", 1): 1})
    >>> result.jobs_per_company, result.cost, result.price_of_fairness
    ({'Big': 1, 'Small': 1}, 22.0, 0.1)
    """
    if isinstance(capacity, Mapping) and all(isinstance(key, tuple) for key in capacity):
        capacity = [(*key, value) for key, value in capacity.items()]
    options = reading_options(reading, ("where", *READING))
    offers = _counted(_table(bids, "bids", _BIDS, options), "job", "cost", options)
    if len(offers) > MOST_BIDS:
        raise InputError(
            f"There are {len(offers):,} bids, and the limit is {MOST_BIDS:,}. "
            "Allocate one stretch of periods at a time."
        )
    with unfiltered():
        capacities = _table(capacity, "capacities", _CAPACITY, options)
        slots = _read_slots(_counted(capacities, "company", "capacity", replace(options, where=())))
    jobs, costs = offers.labels("job", "job"), offers.floats("cost", "cost", "refuse")
    if np.abs(costs).max() > np.finfo(float).max / len(jobs.names):
        raise InputError("The costs are too large to add up. Give them in a larger unit.")
    slot = _slot_of_each_bid(offers, slots)
    announce(offers.notes + capacities.notes)
    usable = np.flatnonzero(slot >= 0)
    market = Market(
        jobs.codes[usable], slot[usable], costs[usable], slots.companies.codes, slots.capacities
    )
    fair, myopic = usable[market.fair()], usable[market.myopic()]
    fair = fair[np.argsort(jobs.codes[fair])]
    cost, myopic_cost = math.fsum(costs[fair]), math.fsum(costs[myopic])
    winning = (
        jobs.typed[jobs.codes[fair]],
        slots.companies.typed[slots.companies.codes[slot[fair]]],
        slots.periods.typed[slots.periods.codes[slot[fair]]],
        costs[fair],
    )
    rows = zip(*(column.tolist() for column in winning), strict=True)
    return TaskAllocation(
        jobs=len(fair),
        cost=cost,
        myopic_cost=myopic_cost,
        price_of_fairness=price_of_fairness(cost, myopic_cost, cost=True),
        jobs_per_company=_loads(slots.companies, slot[fair]),
        myopic_jobs_per_company=_loads(slots.companies, slot[myopic]),
        assignments=[dict(zip(_BIDS, row, strict=True)) for row in rows],
        unassigned=np.delete(jobs.typed, jobs.codes[fair]).tolist(),
    )


def _table(source: Any, what: str, columns: tuple[str, ...], options: TableOptions) -> Table:
    if isinstance(source, list | tuple) and source and isinstance(source[0], list | tuple):
        if any(len(row) != len(columns) for row in source):
            raise InputError(f"Each row of the {what} needs its {', '.join(columns)}.")
        source = dict(zip(columns, map(list, zip(*source, strict=True)), strict=True))
    table = read_table(source, options, expect=columns)
    if missing := [name for name in columns if not table.has(name)]:
        raise InputError(
            f"The {what} have no column {missing[0]!r}.{suggest(missing[0], table.columns)} "
            f"They need the columns {', '.join(columns)}."
        )
    return table


def _counted(table: Table, names: str, values: str, options: TableOptions) -> Table:
    chosen = keep_rows(table, options.where) if options.where else None
    if options.keep_totals:
        return chosen.table if chosen else table
    return without_summaries(table, [table.find(values)], [table.find(names)], chosen=chosen)[0]


def _read_slots(table: Table) -> _Slots:
    companies, periods = table.labels("company", "company"), table.labels("period", "period")
    capacities = table.floats("capacity", "capacity", "refuse")
    if (wrong := np.flatnonzero((capacities < 0) | (capacities % 1 != 0))).size:
        problem = f"the capacity is {capacities[wrong[0]]:g}."
        raise table.error(
            wrong[0], "capacity", f"{problem} Give a whole number of jobs, 0 or more."
        )
    if (row := table.first_repeat("company", "period")) is not None:
        raise table.error(
            row,
            "capacity",
            f"{companies.name(companies.codes[row])!r} has a second capacity for period "
            f"{periods.name(periods.codes[row])!r}. Keep one row for each.",
        )
    return _Slots(companies, periods, np.minimum(capacities, MOST_BIDS).astype(np.int64))


def _slot_of_each_bid(bids: Table, slots: _Slots) -> Integers:
    """Return each bid's row in the capacity table, or -1 if it has none."""
    import pandas as pd

    width = len(slots.periods.names)
    companies = _codes_among(bids, "company", slots.companies)
    periods = _codes_among(bids, "period", slots.periods)
    known = pd.Index(slots.companies.codes.astype(np.int64) * width + slots.periods.codes)
    found = np.asarray(known.get_indexer(companies * width + periods), dtype=np.int64)
    if (lost := np.flatnonzero(found < 0)).size:
        name = slots.companies.names[companies[lost[0]]]
        twins = [
            other for other in slots.companies.names if _alphanumeric(other) == _alphanumeric(name)
        ]
        if len(twins) > 1:
            raise bids.error(
                lost[0],
                "company",
                f"{name!r} lists no capacity for this bid, and the capacities spell it as "
                f"{twins[0]!r} and {twins[1]!r}. Spell it in one way.",
            )
        bids.notes.append(
            f"{count(len(lost), 'bid')} cannot win, since the company lists no capacity for that "
            f"period. The first is at {bids.place(lost[0])}."
        )
    return found


def _codes_among(bids: Table, column: str, known: Labels) -> Integers:
    labels = bids.labels(column, column)
    codes = {name: code for code, name in enumerate(known.names)}
    if column == "period":  # One file may write 1.0 where the other has 1.
        by_value = {_as_number(name): code for name, code in codes.items()}
        codes = {
            n: by_value[_as_number(n)] for n in labels.names if _as_number(n) in by_value
        } | codes
    for position, name in enumerate(labels.names):
        if name not in codes:
            raise bids.error(
                int(np.argmax(labels.codes == position)),
                column,
                f"the {column} {name!r} has bids but is not in the capacities."
                f"{suggest(name, known.names)} Give it a row there, with 0 if it has no capacity.",
            )
    return np.array([codes[name] for name in labels.names], dtype=np.int64)[labels.codes]


def _alphanumeric(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _as_number(name: str) -> float | str:
    try:
        return float(name)
    except ValueError:
        return name


def _loads(companies: Labels, slots: Integers) -> dict[Any, int]:
    loads = np.bincount(companies.codes[slots], minlength=len(companies.names))
    return dict(zip(companies.typed.tolist(), loads.tolist(), strict=True))
