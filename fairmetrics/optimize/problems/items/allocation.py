"""Divide indivisible goods or chores so that a notion is at its best."""

import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fairmetrics import notions
from fairmetrics.display import Columns, displayed, per_agent
from fairmetrics.errors import InputError
from fairmetrics.items import Bundles, Instance, read_instance
from fairmetrics.items.instance import Integers
from fairmetrics.notions import Notion
from fairmetrics.optimize.price import price_of_fairness
from fairmetrics.optimize.problems.items.ef1 import envy_free_up_to_one
from fairmetrics.optimize.problems.items.enumeration import best_of_all, is_small
from fairmetrics.optimize.problems.items.improving import Found, improved, suits_solver
from fairmetrics.optimize.problems.items.leftovers import with_leftovers
from fairmetrics.optimize.problems.items.picking import round_robin
from fairmetrics.optimize.problems.items.totals import (
    GRACE_SECONDS,
    has_time_for_flow,
    has_time_for_total,
    largest_total,
    most_valuable,
)
from fairmetrics.optimize.problems.items.welfare import Welfare, compare
from fairmetrics.optimize.rules import deadline_after, welfare_notion
from fairmetrics.tables.messages import announce

MOST_PAIRS, MOST_COPIES = 10_000_000, 10_000_000
EF1 = "ef1"


@displayed
@dataclass(frozen=True)
class ItemAllocation:
    """Who gets what.

    Attributes:
        allocation: Each agent's items, with a name for each copy.
        utilities: Each agent's value for their bundle, in the sign of the valuations.
        optimal, gap: As in `Solution`. An allocation that is ef1 meets that notion in full.
        price_of_fairness: The share of the best total that is given up. None if that total is 0,
            or if it or the allocation is not proven.
        notion: The spec of what was optimised.
        unassigned: The number of copies that nobody holds, for each item that has any.
    """

    allocation: dict[Hashable, Any]
    utilities: dict[Hashable, float]
    optimal: bool
    gap: float
    price_of_fairness: float | None
    notion: str
    unassigned: dict[Hashable, int] = field(default_factory=dict)

    def _table(self) -> Columns:
        return per_agent(utility=self.utilities, items=self.allocation)


def allocate_items(
    valuations: Any,
    spec: str | Notion | None = None,
    *,
    cost: bool = False,
    copies: Any = None,
    seats: Any = None,
    min_items: Any = None,
    max_items: Any = None,
    cover: bool = False,
    entitlements: Any = None,
    absent: Any = None,
    time_limit: float | None = 60.0,
    progress: Callable[[float], None] | None = None,
    **reading: Any,
) -> ItemAllocation:
    """Give out items so that a welfare notion or leximin is at its best, or ef1 holds.

    Args:
        valuations: Additive values, in any form that `fm.check_envy` takes. Negative values are
            chores. fairpyx's capacities and conflicts are respected.
        spec: By default nash, or leximin if there are chores.
        cost: Read positive values as chores.
        copies: How many there are of each item: by name, in order, or one number for all.
        seats: As `copies`, but an agent may hold only one copy of an item.
        min_items, max_items: How many items each agent may hold, given in the same ways.
        cover: Every copy must be given out, even at a loss of welfare.
        entitlements: Each agent's relative claim, by name or in order.
        absent: The value of each pair that has none, or "conflict" to forbid those pairs.
        time_limit: Seconds after which a search returns the best allocation found so far.
        progress: Called with the gap as a search narrows it.
        **reading: How to read a table of valuations, as in `fm.check_envy`.

    >>> values = {"Ada": {"desk": 6, "lamp": 3}, "Ben": {"desk": 6, "lamp": 1}}
    >>> allocate_items(values, "nash").allocation
    {'Ada': ['lamp'], 'Ben': ['desk']}
    """
    deadline = deadline_after(time_limit)
    limits = {"seats": seats, "min_items": min_items, "max_items": max_items, "cover": cover}
    instance = read_instance(
        valuations,
        cost=cost,
        copies=copies,
        entitlements=entitlements,
        absent=absent,
        **limits,
        **reading,
    )
    _require_manageable(instance)
    _question_free_chores(instance)
    starts = _feasible_starts(instance)
    if spec is None:
        spec = "leximin" if cost or instance.has_chores else "nash"
    if isinstance(spec, str) and spec.strip().lower() == EF1:
        found = Found(envy_free_up_to_one(instance, deadline))
        return _result(instance, found, _efficient(instance, deadline), EF1)
    notion = notions.notion(spec)
    # A notion that cannot take negative values scores chores as costs.
    burdens = cost or (notion.nonnegative and instance.has_chores and not instance.has_goods)
    welfare = Welfare(welfare_notion(notion, burdens), instance, burdens)
    found, efficient = _best(instance, welfare, starts, deadline, progress or (lambda gap: None))
    if welfare.needs_gains and instance.utilities(found.held).min() < 0:
        raise InputError(
            f"No allocation was found in which every utility is at least 0, as {notion} needs. "
            "Use a notion that takes negative values, such as ggf or leximin."
        )
    found = found._replace(held=with_leftovers(instance, found.held, deadline))
    return _result(instance, found, efficient, notion.spec)


def _require_manageable(instance: Instance) -> None:
    if instance.values.size > MOST_PAIRS:
        raise InputError(
            f"There are {instance.values.size:,} pairs of an agent and an item, and the limit is "
            f"{MOST_PAIRS:,}. Merge identical items into copies, or allocate in batches."
        )
    if (copies := instance.most_copies) > MOST_COPIES:
        raise InputError(
            f"There are {copies:,.0f} copies to give out, and the limit is {MOST_COPIES:,}. "
            "Count them in lots, or divide them with `allocate shares`."
        )


def _question_free_chores(instance: Instance) -> None:
    """Among costs, the 0 of an absent pair is the best there is, so such pairs get chosen."""
    if instance.absent is None or instance.has_goods or not instance.has_chores:
        return
    for agent, item in np.argwhere(instance.absent & instance.allowed)[:1]:
        pair = f"Agent {instance.agents[agent]!r} has no value for item {instance.items[item]!r}"
        remedy = "Forbid such pairs with --absent conflict, or give them a value with --absent N."
        if instance.has_places:
            raise InputError(f"{pair}, and as 0 it would be their first choice. {remedy}")
        announce([f"{pair}, so it costs them nothing. {remedy}"])


def _feasible_starts(instance: Instance) -> list[Integers]:
    """Refuse limits that cannot be met. Round-robin often shows that they can, and is kept."""
    if instance.unlimited or not (instance.restricted or instance.counted or instance.cover):
        return []
    if not instance.admits(turns := round_robin(instance)):
        from fairmetrics.optimize.problems.items.transport import require_feasible

        require_feasible(instance)
    return [turns]


def _best(
    instance: Instance,
    welfare: Welfare,
    starts: list[Integers],
    deadline: float,
    report: Callable[[float], None],
) -> tuple[Found, Integers | None]:
    """Return the best allocation found, and one with the largest total if that is known."""
    if is_small(instance):
        return Found(best_of_all(instance, welfare)), most_valuable(instance, instance.values)
    if (
        welfare.order == 1
        and has_time_for_total(instance, deadline)
        and instance.admits(held := largest_total(instance))
    ):
        return Found(held), held
    from fairmetrics.optimize.problems.items.exact import OutOfTime, solved_by_flow

    if has_time_for_flow(instance, deadline):
        try:
            exact = solved_by_flow(instance, welfare, deadline + GRACE_SECONDS / 2)
            if exact is not None:
                return Found(exact), _efficient(instance, deadline)
        except OutOfTime as unfinished:
            starts = [*(starts or [round_robin(instance, deadline)]), unfinished.held]
    efficient = _efficient(instance, deadline)
    found = improved(
        instance, welfare, starts or [round_robin(instance, deadline)], efficient, deadline, report
    )
    if not found.gap:
        found = Found(_fullest(instance, found.held, deadline))
        if efficient is not None and not instance.admits(efficient):
            efficient = _efficient_despite_conflicts(instance, efficient, deadline)
    return found, efficient


def _efficient(instance: Instance, deadline: float) -> Integers | None:
    """Return the allocation with the largest total, conflicts aside, if there is time."""
    in_time = has_time_for_total(instance, deadline)
    return most_valuable(instance, instance.values) if in_time else None


def _efficient_despite_conflicts(
    instance: Instance, unchecked: Integers, deadline: float
) -> Integers | None:
    """Return the largest total if it is proven in time. `unchecked` has it, conflicts aside."""
    total = Welfare(notions.notion("total"), instance, burdens=False)
    found = improved(
        instance, total, [round_robin(instance)], unchecked, deadline, lambda gap: None
    )
    return None if found.gap else found.held


def _fullest(instance: Instance, held: Integers, deadline: float) -> Integers:
    """Among the allocations with these utilities, return one that gives out the most."""
    held = with_leftovers(instance, held, deadline)
    if held.sum() < instance.most_copies and suits_solver(instance, deadline):
        from fairmetrics.optimize.problems.items.program import with_most_copies

        with suppress(InputError):
            fuller = with_most_copies(instance, held, deadline)
            same = not compare(instance.utilities(fuller), instance.utilities(held))
            if same and fuller.sum() > held.sum() and instance.admits(fuller):
                return fuller
    return held


def _result(
    instance: Instance, found: Found, efficient: Integers | None, notion: str
) -> ItemAllocation:
    bundles = Bundles.from_matrix(instance, found.held)
    worth = instance.values[bundles.owners, bundles.items] * bundles.amounts
    sign, price = -1 if instance.cost else 1, None
    if not found.gap and efficient is not None and instance.admits(efficient):
        terms = (instance.values * efficient)[efficient > 0]
        best = math.fsum(terms)
        if abs(best) > instance.precision * np.abs(terms).sum():
            price = price_of_fairness(math.fsum(worth), best, cost=False)
    left = instance.copies - bundles.given.astype(np.int64)
    return ItemAllocation(
        bundles.named(),
        {
            agent: sign * math.fsum(worth[bundles.entries(at)]) + 0.0
            for at, agent in enumerate(instance.agents)
        },
        not found.gap,
        found.gap,
        price,
        notion,
        {instance.items[item]: int(left[item]) for item in np.flatnonzero(left)},
    )
