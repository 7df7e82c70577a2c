from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import stats

from studies.port import __main__ as study
from studies.port.behaviour import FIRST, SECOND, Adding, Fading
from studies.port.markets import Scenario
from studies.port.rounds import Runs, simulate


def two_rules(extra_jobs, extra_costs):
    """One round for each seed, in which myopic matching allocates 100 jobs for 4,000."""
    jobs, costs = (
        base + np.array([extra, np.zeros(len(extra))])[..., np.newaxis]
        for base, extra in ((100, extra_jobs), (4000, extra_costs))
    )
    return Runs(None, None, jobs, costs)


def test_a_shortfall_weighs_more_than_a_surplus():
    expected = pytest.approx([-2.25 * 0.5**0.88, 0, 0.5**0.88])
    assert FIRST.feelings(np.array([2, 4, 6]), equal_share=4) == expected
    assert SECOND.feelings(np.array([10, 20, 30]), equal_share=4) == expected


@pytest.mark.parametrize("participants", [0, 3])
def test_a_round_without_jobs_leaves_nobody_behind_the_others(participants):
    assert SECOND.feelings(np.zeros(participants), 5).tolist() == [0] * participants


def test_feelings_add_up_within_the_bounds_of_a_chance():
    memory, mood, chances = Adding(), 0.0, []
    for feeling in (-2, -2, -9, 1, 20, -1):
        mood = memory.after(mood, feeling)
        chances.append(memory.chance(mood))
    assert chances == pytest.approx([0.7, 0.5, 0.02, 0.12, 1, 0.9])


@pytest.mark.parametrize("memory", [Fading(sensitivity=0), Adding(step=0)])
def test_where_nobody_reacts_fairness_only_costs(memory):
    found = simulate(Scenario("high", "two ranges"), replace(FIRST, memory=memory), 3, seed=0)
    fair, myopic = found.swapaxes(0, 1)
    assert fair[:3].tolist() == myopic[:3].tolist()
    assert (fair[3] > myopic[3]).all()


def test_only_the_trucks_of_participants_count():
    found = Runs(*simulate(Scenario("high", "two ranges", 0.02), SECOND, 12, seed=0))
    assert (found.jobs <= found.trucks).all()
    scarce = found.trucks < 200
    assert scarce.any()
    assert found.jobs[scarce].tolist() == found.trucks[scarce].tolist()


def test_the_gain_changes_sign_at_the_break_even_value():
    runs = two_rules([10, 10], [600, 600])
    assert runs.break_even() == pytest.approx((60, 60, 60))
    assert [runs.gain(value)[0] for value in (50, 60, 80)] == pytest.approx([-10, 0, 5])


def test_the_break_even_interval_ends_where_a_t_test_begins_to_reject():
    jobs, costs = np.array([[10, 14, 9, 12, 17], [700, 790, 720, 650, 1000]])
    value, low, high = two_rules(jobs, costs).break_even()
    assert value == pytest.approx(3860 / 62)
    assert low < value < high
    tests = [stats.ttest_1samp(end * jobs - costs, 0).pvalue for end in (low, high)]
    assert tests == pytest.approx([0.05, 0.05])


@pytest.mark.parametrize("jobs", [[0, 0, 0], [0, 0, 3], [-5, -6, -5]])
def test_nothing_breaks_even_without_clearly_more_jobs(jobs):
    assert two_rules(jobs, [50, 60, 70]).break_even() is None


def test_the_command_writes_its_tables_and_figure(tmp_path, monkeypatch):
    monkeypatch.setattr(study, "MARKETS_PER_SEED", 1)
    result = CliRunner().invoke(study.main, ["--out", str(tmp_path), "--seeds=2", "--rounds=2"])
    assert result.exit_code == 0, result.output
    results = (tmp_path / "results.md").read_text()
    assert "| high, two ranges, 3%: second |" in results
    assert "| second, loss aversion 4 |" in results
    assert (tmp_path / "port.png").read_bytes().startswith(b"\x89PNG")
