"""`fairmetrics allocate items`."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from fairmetrics.text import percent

from ...command import Command, F, format_option, notion_option, option
from ...item_options import (
    PROBLEM,
    READING,
    item_options,
    named_numbers,
    table_keywords,
    time_limit_option,
)
from ...rendering.output import note, progress, show
from ...table_options import table_options
from ...views.items import left_over, searching, show_items

if TYPE_CHECKING:
    from fairmetrics.items import Instance
    from fairmetrics.optimize import ItemAllocation
    from fairmetrics.tables import TableOptions

EXAMPLE = "fairmetrics allocate items examples/estate.csv -m nash"


def _counts(flag: str, kind: str, meaning: str) -> Callable[[F], F]:
    metavar = f"N|{kind}=N,..."
    return option(flag, metavar=metavar, callback=named_numbers, group=PROBLEM, help=meaning)


@click.command(
    cls=Command,
    examples=[
        "# Divide an estate by Nash welfare",
        EXAMPLE,
        "# Make the worst-off as well off as can be, in a form that `envy` and `score` read",
        "fairmetrics allocate items examples/estate.csv -m leximin --format json",
        "# Give each paper two reviewers, from bids in words",
        "fairmetrics allocate items examples/reviews.csv --map yes=2,maybe=1,no=0,coi=conflict "
        "--seats 2 --max-items 2 --cover",
    ],
)
@click.argument("valuations", type=click.Path(readable=False))
@notion_option(
    "spec",
    group=PROBLEM,
    help="A welfare notion, leximin or ef1.  [default: nash; for chores, leximin]",
)
@item_options
@_counts("--seats", "ITEM", "Copies of each item, of which an agent may hold one.")
@_counts("--min-items", "AGENT", "The fewest items that each agent gets.")
@_counts("--max-items", "AGENT", "The most items that each agent gets.")
@option("--cover", is_flag=True, group=PROBLEM, help="Require every copy to be given out.")
@option(
    "--absent",
    metavar="N|conflict",
    group=PROBLEM,
    help="The value of a pair that has none, or conflict to forbid those pairs.  [default: 0]",
)
@time_limit_option
@table_options(only=("map", *READING))
@format_option
def items(
    valuations: str,
    spec: str | None,
    cost: bool,
    time_limit: float,
    options: TableOptions,
    output_format: str,
    **limits: Any,
) -> None:
    """Divide indivisible goods or chores so that a notion is at its best.

    VALUATIONS is a table of agents by items, JSON such as {agent: {item: value}}, or a fairpyx
    instance; - is standard input. Values add up, and negative ones are chores.

    If not everyone can get something, Nash welfare first serves as many agents as it can.
    """
    from fairmetrics.items import read_instance
    from fairmetrics.optimize import allocate_items

    with progress("Reading"):
        instance = read_instance(valuations, cost=cost, **limits, **table_keywords(options, "map"))
    start = time.monotonic()
    with searching(time_limit) as show_gap:
        result = allocate_items(instance, spec, cost=cost, time_limit=time_limit, progress=show_gap)
    timed_out = time.monotonic() - start > time_limit / 2
    rows = _item_rows(result, instance)
    show(output_format, rows, document=vars(result), view=lambda: show_items(result, cost))
    if not result.optimal:
        advice = " More --time-limit may help." * timed_out
        note(f"This is the best allocation found, with a gap of {percent(result.gap)}.{advice}")
    elif result.price_of_fairness is None:
        note("There is no price of fairness: the best total is 0, or is not proven.")
    if result.unassigned and output_format not in ("table", "json"):
        note(left_over(result))


def _item_rows(result: ItemAllocation, instance: Instance) -> list[dict[str, Any]]:
    """Return a row for each item held, and one with no item for an agent who gets nothing."""
    sign = -1 if instance.cost else 1
    places = {item: place for place, item in enumerate(instance.items)}
    return [
        {
            "agent": agent,
            "item": item,
            "utility": 0.0 if item is None else sign * row.item(places[item]) + 0.0,
        }
        for (agent, bundle), row in zip(result.allocation.items(), instance.values, strict=True)
        for item in bundle or [None]
    ]
