import numpy as np
import pandas as pd
import pytest
from scipy import stats

import fairmetrics as fm
from fairmetrics.bootstrap import studentised
from fairmetrics.comparing import comparison
from fairmetrics.reports import verdict
from tests.cli.running import records, refusal, run

pytestmark = pytest.mark.filterwarnings("ignore::fairmetrics.tables.InputNote")
X = np.random.default_rng(0).lognormal(0, 0.7, 120)
Y = X * np.random.default_rng(1).lognormal(0, 0.1, 120)


def ends(found, key, row=0):
    return np.array([found[f"{key}_low"][row], found[f"{key}_high"][row]])


def scored(values, metrics, bootstrap=999, **options):
    table = pd.DataFrame({"v": values} | options.pop("columns", {}))
    return fm.score(table, value="v", metrics=metrics, bootstrap=bootstrap, **options)


def plans(old, new, names=None):
    who = [f"a{i}" for i in range(len(old))]
    rows = {"who": who + (names or who), "v": np.r_[old, new]}
    return pd.DataFrame({"plan": ["old"] * len(old) + ["new"] * len(new), **rows})


def gini_and_error(x):
    """Gini's index, and its standard error from the textbook influence function."""
    mean, distance = x.mean(), np.abs(x[:, None] - x).mean(axis=1)
    gini = distance.mean() / (2 * mean)
    return gini, ((distance - gini * x) / mean).std() / np.sqrt(len(x))


def test_it_is_the_studentised_bootstrap_of_a_literal_loop():
    x, rng = np.sort(X), np.random.default_rng(7)
    gini, error = gini_and_error(x)
    again = np.array([gini_and_error(x[drawn]) for drawn in rng.integers(120, size=(199, 120))])
    pivots = np.sort((again[:, 0] - gini) / again[:, 1])
    found = scored(X, "gini", 199, seed=7)
    assert ends(found, "gini") == pytest.approx(gini - pivots[[-5, 4]] * error, rel=1e-9)


def test_a_mean_of_normal_values_gets_students_interval():
    x = np.random.default_rng(2).normal(10, 2, 200)
    expected = stats.ttest_1samp(x, 0).confidence_interval()
    assert ends(scored(x, "mean", 9999), "mean") == pytest.approx(expected, abs=0.015)


def test_weights_travel_with_their_rows_as_in_scipy():
    rng = np.random.default_rng(3)
    x, w = rng.gamma(9, size=600), rng.uniform(0.1, 3, 600)
    expected = stats.bootstrap(
        (x, w), lambda x, w, axis: fm.gini(x, sample_weight=w), paired=True, n_resamples=1999, rng=0
    ).confidence_interval
    for unit in (1, 1e6):
        found = scored(x, "gini", 1999, weight="w", columns={"w": w * unit})
        assert ends(found, "gini") == pytest.approx(expected, abs=0.002)


def test_the_seed_decides_and_the_order_of_rows_does_not():
    first = scored(X, "gini")
    assert first.equals(scored(X[::-1], "gini", seed=0))
    assert not first.equals(scored(X, "gini", seed=1))


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_unit_does_not_matter(unit):
    usual, scaled = (scored(X * each, ["gini", "theil", "nash"], 99) for each in (1, unit))
    for spec, degree in (("gini", 0), ("theil", 0), ("nash", 1)):
        assert ends(scaled, spec) / unit**degree == pytest.approx(ends(usual, spec))


def test_pools_give_the_interval_that_single_agents_do(monkeypatch):
    x, specs = np.random.default_rng(4).pareto(3, 2500), ["gini", "theil", "nash", "palma"]
    pooled = scored(x, specs, 3999)
    monkeypatch.setattr(studentised, "_MANY", np.inf)
    single = scored(x, specs, 3999)
    assert not pooled.equals(single)
    for spec in specs:
        width = np.ptp(ends(single, spec))
        assert ends(pooled, spec) == pytest.approx(ends(single, spec), abs=0.06 * width)


@pytest.mark.parametrize("tail", ["pareto", "lognormal", "zeros"])
def test_on_the_same_draws_pools_hardly_move_an_end(tail, monkeypatch):
    rng, specs = np.random.default_rng(5), ["gini", "theil", "jain", "atkinson:0.5", "palma"]
    x = rng.pareto(1.2, 2000) if tail == "pareto" else rng.lognormal(0, 3, 2000)
    x[: 700 * (tail == "zeros")] = 0

    def draw(rng, rows, sizes, one_by_one=studentised._draw):
        counts = one_by_one(rng, rows, np.ones(len(x)))
        return np.add.reduceat(counts, (sizes.cumsum() - sizes).astype(int), axis=1)

    monkeypatch.setattr(studentised, "_draw", draw)
    pooled = scored(x, specs)
    monkeypatch.setattr(studentised, "_MANY", np.inf)
    single = scored(x, specs)
    assert not pooled.equals(single)
    for spec in specs:
        width = np.ptp(ends(single, spec))
        assert ends(pooled, spec) == pytest.approx(ends(single, spec), abs=0.01 * width)


@pytest.mark.parametrize(
    ("spec", "values", "reason"),
    [
        *((spec, X, "most extreme") for spec in ("maxmin", "spread", "ggf", "worst:0.01")),
        ("mean-0.1*spread", X, "most extreme"),
        ("smooth_min:0.001", X, "most extreme"),
        ("nash", [0, *X], "who has 0"),
        ("palma", [0] * 100 + [*X], "is infinite"),
        ("gini", [1, 2], "at least 3 agents"),
    ],
)
def test_where_the_bootstrap_fails_there_is_no_interval_but_a_note(spec, values, reason):
    found = scored(values, spec)
    assert np.isnan(ends(found, spec)).all()
    assert any(spec in note and reason in note for note in found.attrs["notes"])


@pytest.mark.parametrize("values", [[0.1] * 9, [0] * 9, [0] * 8 + [1], [1, 2, 3], [-3, 1, 2, 8]])
def test_degenerate_samples_stay_around_the_score_and_within_its_range(values):
    found = scored(values, None, 99)
    for spec in ("mean", "std") + ("gini", "jain") * (min(values) >= 0):
        low, high = ends(found, spec)
        assert low <= found[spec][0] <= high
        assert spec not in ("gini", "jain") or 0 <= low <= high <= 1


@pytest.mark.parametrize("paired", [True, False])
def test_a_difference_matches_scipy(paired):
    table = plans(X, Y, None if paired else [f"b{i}" for i in range(120)])
    table = table.sample(frac=1, random_state=0).sort_values("plan", ascending=False)
    found = fm.compare(table, by="plan", metrics="gini", baseline="old", bootstrap=1999)
    expected = stats.bootstrap(
        (Y, X), lambda y, x, axis: fm.gini(y) - fm.gini(x), paired=paired, n_resamples=1999, rng=0
    ).confidence_interval
    width = np.ptp(expected)
    assert ends(found, "gini_difference", 1) == pytest.approx(expected, abs=0.12 * width)
    assert ends(found, "gini_difference", 0).tolist() == [0, 0]
    assert ends(found, "gini").tolist() == ends(scored(X, "gini", 1999), "gini").tolist()


def test_the_verdict_names_a_fairest_only_where_the_data_can_tell():
    alike = comparison(plans(X, Y), by="plan", bootstrap=499)
    assert "cannot tell old and new apart" in verdict.headline(alike)
    assert "is best" not in " ".join(verdict.findings(alike)).replace("which is best", "")
    clear = comparison(plans(X, X + 1), by="plan", bootstrap=499)
    assert "new is both the most efficient and the fairest" in verdict.headline(clear)


def test_the_commands_give_the_keys_and_show_the_intervals():
    table = plans(X, Y).to_csv(index=False)
    (old, _) = records("score - --by plan -m gini -m maxmin --bootstrap 99", input=table)
    assert old["gini_low"] < old["gini"] < old["gini_high"]
    assert old["maxmin_low"] is None
    for command in ("score", "compare"):
        for output_format in ("table", "latex"):
            text = run(command, "- --by plan --bootstrap 99 --format", output_format, input=table)
            assert f"{old['gini_low']:.3f}, {old['gini_high']:.3f}" in text.stdout
            assert "No interval for maxmin" in text.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--bootstrap 5", "from 40"),
        ("--seed 3", "--replicate"),
        ("--bootstrap 99 --seed -1", "--seed cannot be -1"),
        ("--bootstrap 99 --replicate who", "over replicates"),
    ],
)
def test_bad_options_are_refused(options, message):
    assert message in refusal("compare - --by plan", options, input="plan,who,v\na,x,1\nb,x,2\n")


def test_each_point_of_a_curve_is_resampled_as_it_is_alone():
    table = pd.concat([plans(X, Y).assign(year=1), plans(Y + 1, X).assign(year=2)])
    options = {"by": "plan", "value": "v", "agent": "who", "baseline": "old", "bootstrap": 99}
    found = fm.compare(table, curve="year", metrics="gini", **options)
    alone = fm.compare(table[table.year == 1], metrics="gini", **options)
    assert ends(found, "gini_difference", 2).tolist() == ends(alone, "gini_difference", 1).tolist()


def test_agents_who_are_in_both_samples_are_paired_though_others_are_not():
    table = plans(X, Y).drop([0, 1, 2, 200, 201])
    options = {"by": "plan", "agent": "who", "absent": "skip", "baseline": "old"}
    found = fm.compare(table, metrics="gini", bootstrap=1999, **options)
    wide = table.pivot(index="who", columns="plan", values="v")[["old", "new"]].to_numpy().T

    def difference(old, new):
        return fm.gini(new[~np.isnan(new)]) - fm.gini(old[~np.isnan(old)])

    drawn = np.random.default_rng(0).integers(120, size=(999, 120))
    expected = np.quantile([difference(*wide[:, each]) for each in drawn], [0.025, 0.975])
    assert ends(found, "gini_difference", 1) == pytest.approx(expected, abs=0.15 * np.ptp(expected))


def test_rounding_gives_an_interval_no_width():
    assert np.ptp(ends(scored([3.0] * 20, "alpha:2", 499), "alpha:2")) == 0
    found = fm.compare(plans(X, X * 1.1), by="plan", metrics="gini", bootstrap=99)
    assert ends(found, "gini_difference").tolist() == [0, 0]


def test_a_score_at_its_peak_still_gets_an_interval():
    # 5 ones in 20, or 15, lie at the edge of what 95% of resamples hold.
    low, high = ends(scored([0, 1] * 10, "variance"), "variance")
    assert (0.1875 - 1e-9 <= low <= 0.21 + 1e-9, high) == (True, 0.25)


def test_a_difference_stays_within_what_the_notion_allows():
    found = fm.compare(plans([1, 2, 9], [4, 4, 4]), by="plan", metrics="gini", bootstrap=499)
    assert ends(found, "gini_difference", 1)[0] == -1


@pytest.mark.parametrize("command", ["score", "compare"])
def test_whole_weights_must_say_whether_they_are_counts(command):
    options = "- --by plan --value v --weight w -m gini --bootstrap 99"
    whole, fractional = (plans(X, Y).assign(w=w).to_csv(index=False) for w in (100, 7.5))
    assert "--no-counts" in refusal(command, options, input=whole)
    assert "must be whole" in refusal(command, f"{options} --counts", input=fractional)
    survey, said, counted = (
        records(command, options + flag, input=table)[0]
        for flag, table in (("", fractional), (" --no-counts", whole), (" --counts", whole))
    )
    assert said["gini_low"] == pytest.approx(survey["gini_low"])
    widths = [each["gini_high"] - each["gini_low"] for each in (survey, counted)]
    assert widths[0] / widths[1] == pytest.approx(10, rel=0.35)


@pytest.mark.parametrize("agent", ["who", None])
@pytest.mark.parametrize("spec", ["gini", "jain", "nash", "worst:0.25", "total"])
def test_counts_give_the_intervals_of_repeated_rows(spec, agent):
    tally = plans(X[:4], Y[:4] + 0.3).assign(w=[40, 90, 25, 60] * 2)
    rows = tally.loc[tally.index.repeat(tally.w)]
    rows = rows.assign(who=rows.who + rows.groupby(level=0).cumcount().astype(str).values)
    if agent is None:
        tally, rows = tally.drop(columns="who"), rows.drop(columns="who")
    flags = {"by": "plan", "value": "v", "agent": agent, "metrics": spec, "bootstrap": 1999}
    ours = fm.compare(tally, weight="w", counts=True, **flags)
    theirs = fm.compare(rows, **flags)
    for key in (spec, f"{spec}_difference"):
        expected = ends(theirs, key)
        assert ends(ours, key) == pytest.approx(expected, abs=0.1 * np.ptp(expected) + 1e-9)
