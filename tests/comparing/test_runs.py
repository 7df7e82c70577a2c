"""Episodes within replicates, and learning curves."""

import itertools

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

import fairmetrics as fm
from fairmetrics import reports
from fairmetrics.comparing import comparison

pytestmark = pytest.mark.filterwarnings("ignore::fairmetrics.tables.InputNote")
READ = {"by": "method", "replicate": "seed", "agent": "agent", "value": "return"}
NESTED = READ | {"episode": "episode"}


def logs(episodes=12):
    """Three methods on three seeds, whose episodes end at different steps."""
    rng, rows = np.random.default_rng(0), []
    for (k, method), seed in itertools.product(enumerate(["a", "b", "c"]), range(3)):
        for episode in range(episodes):
            step = 100 * episode + int(rng.integers(100))
            rows += [(method, seed, step, episode, who, rng.gamma(2 + k)) for who in range(3)]
    return pd.DataFrame(rows, columns=["method", "seed", "step", "episode", "agent", "return"])


def literal(rows, spec):
    """Return each seed's expected welfare, and its welfare of the expected returns."""
    notion, found = fm.notion(spec), []
    for _, run in rows.groupby("seed"):
        scores = [notion(episode["return"].tolist()) for _, episode in run.groupby("episode")]
        found.append((np.mean(scores), notion(run.groupby("agent")["return"].mean().tolist())))
    return np.array(found).T


@pytest.mark.parametrize("share", [1, 0.9])
@pytest.mark.parametrize("spec", ["ggf", "gini", "alpha:2"])
def test_both_criteria_match_a_literal_loop_and_scipy(spec, share):
    table = logs().sample(frac=share, random_state=0)
    found = fm.compare(table, metrics=spec, baseline="a", absent="skip", **NESTED)
    a, b = (literal(table[table.method == method], spec) for method in "ab")
    record = found.set_index("method").loc["b"]
    for key, ours, theirs in zip([spec, f"{spec}_of_mean"], b, a, strict=True):
        assert record[key] == pytest.approx(ours.mean())
        for name, test in (
            (key, stats.ttest_1samp(ours, 0)),
            (f"{key}_difference", stats.ttest_rel(ours, theirs)),
        ):
            assert record[[f"{name}_low", f"{name}_high"]].tolist() == pytest.approx(
                test.confidence_interval()
            )
    assert record["episodes"] == 36


def lottery():
    returns = [10, 0, 0, 10, 4, 4, 4, 4]
    keys = {"method": np.repeat(["coin", "sure"], 4), "episode": [0, 0, 1, 1] * 2}
    return pd.DataFrame({**keys, "seed": 0, "agent": list("xy") * 4, "return": returns})


def test_the_front_and_the_gate_go_by_the_expected_welfare():
    found = fm.compare(lottery(), metrics="ggf", require="ggf>=3.9", **NESTED)
    assert found.ggf_of_mean.tolist() == [5, 4]
    assert found.on_front.tolist() == [True, True]
    assert found.passed.tolist() == [False, True]


def test_the_mean_of_returns_says_which_welfare_it_gives():
    (note,) = [x for x in comparison(lottery(), agg="mean", **READ).notes if "SER" in x]
    assert "--episode" in note
    assert fm.score(lottery(), by="method", value="return", agg="mean", agent="agent").attrs[
        "notes"
    ] == [note]
    with pytest.raises(fm.InputError, match="name their column with --episode"):
        comparison(lottery(), **READ)


@pytest.mark.parametrize("column", ["stp", "stp:10", "step:x", "step:1d", "STEP:1d"])
@pytest.mark.parametrize("option", ["by", "replicate", "curve"])
def test_an_error_about_a_column_opens_with_the_option_that_named_it(option, column):
    with pytest.raises(fm.InputError, match=f"^--{option}: "):
        comparison(logs(2), **READ | {option: column})


def test_rewards_add_up_within_each_episode():
    halves = pd.concat([lottery().assign(**{"return": lottery()["return"] / 2})] * 2)
    assert fm.compare(halves, agg="sum", **NESTED).equals(fm.compare(lottery(), **NESTED))


@pytest.mark.parametrize("options", [NESTED, READ | {"agg": "mean"}])
def test_each_point_of_a_curve_is_the_comparison_of_its_bin_alone(options):
    table = logs().sample(frac=1, random_state=1)
    options = options | {"metrics": ["ggf", "gini"], "baseline": "b"}
    found = fm.compare(table, curve="step:400", **options)
    assert found.step.tolist() == [0, 400, 800] * 3
    for step, points in found.groupby("step"):
        alone = fm.compare(table[table.step // 400 * 400 == step], **options)
        points, alone = (each.set_index("method").sort_index() for each in (points, alone))
        for key in ("pareto_dominated_by", "lorenz_dominated_by"):
            assert list(map(set, points.pop(key))) == list(map(set, alone.pop(key)))
        pd.testing.assert_frame_equal(points.drop(columns="step"), alone)


def test_episodes_that_restart_at_each_evaluation_stay_apart():
    table = logs()
    restarted = fm.compare(table.assign(episode=0), curve="step:400", **NESTED)
    assert restarted.equals(fm.compare(table, curve="step:400", **NESTED))


@pytest.mark.parametrize("curve", ["step", "step:1000"])
@pytest.mark.parametrize("steps", [("500", "1.500"), ("500", "1 500"), ("0500", "1500")])
def test_steps_are_read_as_the_file_spells_its_numbers(steps, curve, tmp_path):
    rows = [f"a;0;{step};0;{who};{i},5" for step in steps for i, who in enumerate("xy")]
    path = tmp_path / "runs.csv"
    path.write_text("\n".join(["method;seed;step;episode;agent;return", *rows]))
    found = fm.compare(path, curve=curve, decimal=",", **NESTED)
    assert found.step.tolist() == ([500, 1500] if curve == "step" else [0, 1000])


def test_a_step_that_the_baseline_lacks_has_no_difference():
    table = logs().query("method != 'a' or step < 800")
    found = comparison(table, curve="step:400", baseline="a", metrics="ggf", **NESTED)
    late = found.frame().query("step == 800")
    assert late[["ggf_difference", "price_of_fairness"]].isna().all(axis=None)
    assert late.ggf.notna().all()
    assert found.final.at == "step 400"


def test_the_ends_pass_over_a_last_bin_of_few_episodes():
    assert comparison(logs(13), curve="step:400", **NESTED).final.at == "step 800"


@pytest.mark.parametrize(("episodes", "last"), [(13, 800), (15, 1200)])
def test_the_curves_end_where_the_table_does(episodes, last):
    found = comparison(logs(episodes), curve="step:400", **NESTED)
    ax = reports.plot_curves(found, Figure().subplots())
    assert found.final.at == f"step {last}"
    assert [line.get_xdata()[-1] for line in ax.lines] == [last] * 3


def test_runs_without_common_steps_end_at_their_own_last():
    found = comparison(logs(), curve="step", **NESTED)
    assert "'step:WIDTH'" in found.notes[0]
    assert found.final.replicates.counts.tolist() == [3, 3, 3]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"curve": "seed"}, "both --curve and --replicate"),
        ({"curve": "seed:2"}, "both --curve and --replicate"),
        ({"curve": "method", "by": ()}, "not a number"),
        ({"curve": "step:0"}, "positive number"),
        ({"curve": "stop"}, "^--curve"),
        ({"curve": "step", "by": "model"}, "^--by"),
        ({"curve": "step:400", "agg": "sum"}, "nothing to combine"),
        ({"agent": None}, "agents' names"),
    ],
)
def test_bad_columns_are_refused(options, message):
    with pytest.raises(fm.InputError, match=message):
        comparison(logs(), **NESTED | options)


def test_the_plot_draws_each_mean_and_its_band(tmp_path):
    found = comparison(logs(), curve="step:400", metrics="ggf", **NESTED)
    ax = reports.plot_curves(found, Figure().subplots(), "ggf_of_mean")
    for line, band, (_, points) in zip(
        ax.lines, ax.collections, found.frame().groupby("method"), strict=True
    ):
        assert line.get_xydata().tolist() == points[["step", "ggf_of_mean"]].to_numpy().tolist()
        assert band.get_paths()[0].vertices[:, 1].max() == points.ggf_of_mean_high.max()
    reports.write_plot(found, tmp_path / "curves.svg")
    assert "GGF (SER)" in (tmp_path / "curves.svg").read_text()
    assert reports.html(found).count("curve of one score") == 3
