"""The study's tables and its plot."""

from pathlib import Path

import moocore
import numpy as np
import pandas as pd
from matplotlib.ticker import LogFormatter

from fairmetrics.files import write_text
from fairmetrics.intervals import estimate
from fairmetrics.learn.search.episodes import Vector
from fairmetrics.reports import style
from studies.common import markdown_table

from .trials import Shifts

Results = dict[str, Shifts]
# Hypervolumes count the area that beats this pick rate (picks an hour) and this deviation (kg).
REFERENCES = ((1_500, 500), (2_200, 400))
_RESAMPLES = 2_000


def table(results: Results) -> str:
    rows = [
        [name, _mean(shifts.rate, ",.0f"), _mean(shifts.std, ".1f")]
        for name, shifts in results.items()
    ]
    return markdown_table(["Policy", "Picks an hour", "Standard deviation, kg"], rows)


def trade_offs(results: Results, names: list[str], chosen: list[str]) -> str:
    """Tabulate what policies give up and gain against the fastest of all, the `chosen` in bold."""
    fastest = max(results, key=lambda name: results[name].rate.mean())
    quick = results[fastest]
    draws = _draws(len(quick.rate))

    def change(ours: Vector, theirs: Vector) -> str:
        return _change(ours[draws].mean(axis=1) / theirs[draws].mean(axis=1))

    rows = [
        [
            f"**{name}**" if name in chosen else name,
            change(results[name].rate, quick.rate),
            change(results[name].std, quick.std),
        ]
        for name in names
    ]
    return markdown_table([f"Against {fastest}", "Pick rate", "Standard deviation"], rows)


def hypervolumes(rules: dict[str, Results], learned: dict[str, Results]) -> str:
    """Tabulate the fronts' areas, and how the learned ones compare with each of the rules'."""
    tables = []
    for rate, std in REFERENCES:
        areas = {
            name: _areas([*one.values()], rate, std) for name, one in (rules | learned).items()
        }
        rows = [[name, f"{areas[name][0]:,.0f}", *[""] * len(rules)] for name in rules]
        with np.errstate(all="ignore"):
            rows += [
                [name, f"{areas[name][0]:,.0f}", *(_change(areas[name] / areas[r]) for r in rules)]
                for name in learned
            ]
        header = [f"Beyond {rate:,} picks and {std} kg", "Area", *(f"Against {r}" for r in rules)]
        tables.append(markdown_table(header, rows))
    return "\n\n".join(tables)


def write_workloads(results: Results, path: Path) -> None:
    """Write each picker's kilograms, as a table that `fairmetrics compare` reads."""
    rows = [
        (name, episode, picker, kg, shifts.rate[episode])
        for name, shifts in results.items()
        for (episode, picker), kg in np.ndenumerate(shifts.kg)
    ]
    frame = pd.DataFrame(rows, columns=["policy", "episode", "picker", "kg", "picks an hour"])
    write_text(path, frame.to_csv(index=False))


def draw(rules: dict[str, Results], learned: dict[str, Results], path: Path) -> None:
    """Plot the rules' fronts in a colour each, and all the learned ones in another."""
    colours = dict(zip(rules, style.COLOURS[1:], strict=False))
    with style.figure(7.5, 4.4) as figure:
        axis = style.axis(figure.subplots())
        for place, (name, front) in enumerate((rules | learned).items()):
            means = sorted((shifts.std.mean(), shifts.rate.mean()) for shifts in front.values())
            axis.plot(
                *np.transpose(means),
                marker=style.MARKERS[place % len(style.MARKERS)],
                markersize=4.5,
                linewidth=1,
                linestyle="--" if name in rules else "-",
                color=colours.get(name, style.BLUE),
                label=name,
            )
        axis.set(xscale="log", ylabel="Picks an hour (higher is better)")
        axis.set_xlabel("Standard deviation of the pickers' workloads, kg (lower is better)")
        axis.xaxis.set_major_formatter("{x:g}")
        axis.xaxis.set_minor_formatter(LogFormatter(minor_thresholds=(2, 0.5)))
        axis.tick_params(which="both", length=3, pad=3, color=style.GREY)
        axis.grid(color=style.FAINT)
        axis.legend(edgecolor="none", loc="lower right")
        style.save(figure, path)


def _mean(values: Vector, form: str) -> str:
    found = estimate(values)
    return f"{found.mean:{form}} ± {found.margin():{form}}"


def _draws(episodes: int) -> Vector:
    """Return the episodes as they are, then resamples of them, the same for every policy."""
    resamples = np.random.default_rng(0).integers(episodes, size=(_RESAMPLES, episodes))
    return np.vstack([np.arange(episodes), resamples])


def _change(ratios: Vector) -> str:
    low, high = np.quantile(ratios[1:] - 1, [0.025, 0.975])
    return f"{ratios[0] - 1:+.1%} ({100 * low:+.1f} to {100 * high:+.1f})"


def _areas(front: list[Shifts], rate: float, std: float) -> Vector:
    points = np.array([[-shifts.rate, shifts.std] for shifts in front])
    means = (points[..., draw].mean(axis=-1) for draw in _draws(points.shape[-1]))
    return np.array([moocore.hypervolume(mean, ref=[-rate, std]) for mean in means])
