import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

from fairmetrics import reports
from fairmetrics.comparing import comparison
from fairmetrics.errors import InputError
from fairmetrics.reports.periods import least_fair_period
from fairmetrics.scoring import score_allocations
from fairmetrics.tables import TableOptions, read_allocations
from tests.cli.running import EXAMPLES, run

LOG = {
    "day": ["2026-03-05"] * 2 + ["2026-03-02"] * 2 + ["2026-03-03"] * 2,
    "who": ["ann", "bo"] * 3,
    "v": [30, 10, 1, 1, 1, 7],
}


def scored(log=LOG, metrics=(), by="day:1d", **flags):
    return score_allocations(read_allocations(log, TableOptions(by=by, **flags)), metrics)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ({}, "2026-03-03, where gini is 0.375. Worst off in it: ann, with 1 against a mean of 4."),
        ({"cost": True}, "2026-03-03, where gini is 0.375. Worst off in it: bo, with 7"),
        ({"metrics": ["total", "std"]}, "2026-03-05, where std is 10. Worst off in it: bo"),
        ({"metrics": ["nash"]}, "2026-03-02, where nash is 1. Each agent had 1."),
        ({"window": 2, "agg": "sum"}, "the window that ends with 2026-03-04, where gini is 0.375"),
    ],
)
def test_the_least_fair_period(flags, expected):
    assert least_fair_period(scored(**flags)).startswith(f"Least fair period: {expected}")


def test_no_period_is_named_without_a_difference_or_without_time():
    assert least_fair_period(scored(LOG | {"v": [1] * 6})) == "Every period has the same gini, 0."
    ages = {"age": [20, 20, 30, 30], "v": [1, 2, 3, 9]}
    assert least_fair_period(scored(ages, by="age:10")) is None
    with pytest.raises(InputError, match="no scores over time"):
        reports.plot_over_time(scored(ages, by="age:10"), Figure().subplots())


def test_a_line_breaks_where_no_row_is_and_the_worst_is_ringed():
    line, ring = reports.plot_over_time(scored(), Figure().subplots()).lines
    np.testing.assert_array_equal(line.get_ydata(), [0, 0.375, np.nan, 0.25])
    assert list(ring.get_xdata()) == [np.datetime64("2026-03-03")]


def test_replicates_are_averaged_into_a_line_for_each_policy():
    rows = [
        {"policy": policy, "seed": seed, "t": t, "who": who, "v": size * (1 + t + seed)}
        for policy, size in (("small", 1), ("large", 10))
        for seed in (0, 2)
        for t in (1, 0)
        for who in "ab"
    ]
    found = comparison(rows, by=["policy", "t:1"], replicate="seed", metrics=["gini", "mean"])
    ax = reports.plot_over_time(found, Figure().subplots(), "mean")
    assert [line.get_ydata().tolist() for line in ax.lines] == [[2, 3], [20, 30]]
    assert [text.get_text() for text in ax.get_legend().texts] == ["small", "large"]


@pytest.mark.parametrize("command", ["score", "compare"])
def test_the_terminal_the_plot_and_the_report(command, tmp_path):
    flags = "--agent User --value AllocCPUS --by Start:1w --until End --agg sum -m jain -m gini"
    flags += f" --missing skip --absent zero --plot {tmp_path}/a.svg --html {tmp_path}/a.html"
    assert "Least fair period: 2026-02-02" in run(command, EXAMPLES / "sacct.txt", flags).stdout
    page = (tmp_path / "a.html").read_text("utf-8")
    assert page.count("score in each period") == 2
    assert "Worst off in it: bram" in page
    assert (tmp_path / "a.svg").read_text("utf-8").count('id="axes_') == 2


def turns(start, stop, step="1h", run="x"):
    """Ann and Bo get 1 at each step, but Ann gets 5 at the log's ends and 2 all through 4 March."""
    times = pd.date_range(start, stop, freq=step)
    ann = np.where(times.day == 4, 2, 1)
    ann[[0, -1]] = 5
    both = {"t": [*times] * 2, "who": np.repeat(["ann", "bo"], len(times)), "run": run}
    return pd.DataFrame(both | {"v": [*ann, *[1] * len(times)]})


def verdict(log, by="t:1d", **flags):
    return least_fair_period(scored(log, by=by, agent="who", value="v", agg="sum", **flags))


@pytest.mark.parametrize("flags", [{}, {"absent": "active"}, {"timezone": "Asia/Tokyo"}])
def test_partial_periods_are_not_named(flags):
    said = verdict(turns("2026-03-02 23:00", "2026-03-06 01:00"), **flags)
    assert said.startswith("Least fair period: 2026-03-04, where gini is 0.1667.")
    assert said.endswith("aside 2026-03-02 and 2026-03-06, which the rows cover only in part.")


def test_one_reading_in_each_period_covers_it():
    said = verdict(turns("2026-03-02 12:00", "2026-03-06 12:00", "24h"))
    assert said.startswith("Least fair period: 2026-03-02, tied with 1 other")
    assert "aside" not in said


def test_a_week_of_working_days_is_whole_from_monday_to_friday():
    assert "aside" not in verdict(turns("2026-03-09", "2026-03-27", "B"), "t:1w")
    assert "aside 2026-03-09, which" in verdict(turns("2026-03-11", "2026-03-27", "B"), "t:1w")


def test_each_run_has_its_own_ends():
    runs = [turns("2026-03-02", "2026-03-06 23:00"), turns("2026-03-02", "2026-03-05", run="y")]
    assert "aside run y, t 2026-03-05, which" in verdict(pd.concat(runs), ["run", "t:1d"])


def test_windows_and_spans_may_be_partial():
    log = turns("2026-03-02 23:00", "2026-03-07 23:00")
    assert "aside 2026-03-03, which" in verdict(log, window=2)
    assert "aside 2026-03-02, which" in verdict(log, window="all")
    assert "aside 2026-03-02, which" in verdict(
        log.assign(e=log.t + np.timedelta64(1, "h")), until="e"
    )
    assert verdict(turns("2026-03-02 22:00", "2026-03-03 01:00")).startswith("No period is named")
