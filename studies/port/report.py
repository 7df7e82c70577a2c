"""The study's tables and its figure."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes

import fairmetrics as fm
from fairmetrics.intervals import estimate
from fairmetrics.optimize.price import price_of_fairness
from fairmetrics.optimize.problems.flows import Floats
from fairmetrics.reports import style
from studies.common import markdown_table

from .markets import Scenario, loads
from .rounds import RULES, Runs

LATE_ROUNDS = 10
JOB_VALUES = (70, 150)


def with_margin(samples: Floats, digits: int = 1, sign: str = "") -> str:
    found = estimate(samples)
    return f"{found.mean:{sign}z.{digits}f} ± {found.margin():.{digits}f}"


def one_round(scenario: Scenario, seed: int) -> tuple[float, ...]:
    """Return the allocated jobs, the price in percent, and each rule's Gini index of the loads."""
    rng = np.random.default_rng(seed)
    market = scenario.draw_market(scenario.draw_companies(rng), rng)
    fair, myopic = market.fair(), market.myopic()
    price = price_of_fairness(market.costs[fair].sum(), market.costs[myopic].sum(), cost=True)
    return len(fair), 100 * (price or 0.0), *(fm.gini(loads(market, won)) for won in (fair, myopic))


def price_table(results: Mapping[Scenario, Floats]) -> str:
    header = ["Market", "Jobs", "Price of fairness (%)", "Gini, fair", "Gini, myopic"]
    rows = [
        [
            str(scenario),
            f"{runs[:, 0].mean():.1f}",
            with_margin(runs[:, 1], 2),
            *(f"{gini:.2f}" for gini in runs[:, 2:].mean(axis=0)),
        ]
        for scenario, runs in results.items()
    ]
    return markdown_table(header, rows)


def rounds_table(heading: str, results: Mapping[str, Runs]) -> str:
    header = [heading, "Participants", "Trucks", "Extra jobs"]
    header += [*(f"Gain at {value} (%)" for value in JOB_VALUES), "Break-even value"]
    rows = []
    for name, runs in results.items():
        participants, trucks, jobs, _ = np.array(runs)[..., -LATE_ROUNDS:].mean(axis=-1)
        even = runs.break_even()
        rows.append(
            [
                name,
                " / ".join(with_margin(rule, 0) for rule in participants),
                " / ".join(with_margin(rule, 0) for rule in trucks),
                with_margin(jobs[0] - jobs[1], sign="+"),
                *(with_margin(runs.gain(value), sign="+") for value in JOB_VALUES),
                "{:.0f} ({:.0f} to {:.0f})".format(*even) if even else "–",
            ]
        )
    return markdown_table(header, rows)


def draw(results: Mapping[Scenario, Mapping[str, Runs]], path: Path) -> None:
    """Draw each market's trucks by round and gain by job value, for each model of behaviour."""
    values = np.linspace(60, 200, 57)
    with style.figure(9, 5.4) as figure:
        grid = figure.subplots(2, len(results), sharex="row", sharey="row", squeeze=False)
        for column, (scenario, models) in zip(grid.T, results.items(), strict=True):
            top, bottom = map(style.axis, column)
            top.axhline(scenario.jobs, c=style.GREY, lw=1, label=f"{scenario.jobs} jobs on offer")
            bottom.axhline(0, c=style.GREY, lw=1)
            for (model, runs), colour in zip(models.items(), style.COLOURS, strict=False):
                for rule, trucks, dash in zip(RULES, runs.trucks, style.DASHES, strict=False):
                    rounds = np.arange(1.0, trucks.shape[-1] + 1)
                    _band(top, rounds, trucks, colour, ls=dash, label=f"{model} model, {rule}")
                _band(bottom, values, np.column_stack(list(map(runs.gain, values))), colour)
            top.set(title=str(scenario), xlabel="Round")
            bottom.set_xlabel("Value of a job")
        grid[0, 0].set(ylabel="Participants' trucks", yscale="log")
        grid[0, 0].set_yticks(ticks := (125, 250, 500, 1000), map(str, ticks))
        grid[0, 0].minorticks_off()
        grid[1, 0].set_ylabel("Gain in welfare (%)")
        entries = grid[0, 0].get_legend_handles_labels()
        figure.legend(*entries, loc="outside upper center", ncols=5, frameon=False)
        style.save(figure, path)


def _band(ax: Axes, x: Floats, seeds: Floats, colour: str, **look: Any) -> None:
    found = estimate(seeds)
    ax.plot(x, found.mean, c=colour, **look)
    ax.fill_between(x, *found.interval(), color=colour, alpha=0.2, lw=0)
