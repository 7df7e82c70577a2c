import numpy as np
import pytest

from fairmetrics.envs.warehouse import Warehouse, congestion_aware, nearest
from studies.warehouse import report, tuning
from studies.warehouse.contest import even_policy, run
from studies.warehouse.credit import PromptCredit
from studies.warehouse.training import Budget
from studies.warehouse.trials import Shifts, run_shifts

TINY = Budget(
    rule_tuning=(1, 8),
    linear_tuning=(1, 80),
    imitation_steps=32,
    run_steps=32,
    n_envs=2,
    short_episode=4,
    final_episodes=1,
    picks=20,
    test_seeds=range(2, 5),
    larger_seeds=range(2),
)


def shifts(rate, std):
    return Shifts(np.full(3, 3600 / rate), np.array([[-std, std]] * 3), picks=1)


@pytest.mark.filterwarnings("ignore:You have specified a mini-batch")
def test_the_study_runs_and_resumes_without_repeating_work(tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "_ENVS", 4)
    text = run(TINY, tmp_path, seeds=1)
    for row in ("| nearest", "| rule, strength 0.006", "| linear, ", "| seed 0, price", "Size M"):
        assert row in text
    assert (tmp_path / "warehouse.png").read_bytes().startswith(b"\x89PNG")
    for work in ("studies.common.write_text", "fairmetrics.learn.search.scalarised.Trainer.train"):
        monkeypatch.setattr(work, None)
    assert run(TINY, tmp_path, seeds=1) == text


def test_prompt_credit_adds_up_to_the_time_not_spent_picking():
    env = PromptCredit(Warehouse(picks=400))
    observation, _ = env.reset(seed=0)
    sim = env.unwrapped.simulation
    picking = sum(pick.seconds for picks in (*sim.runs, *sim.backlog) for pick in picks)
    returns, done, idle = 0, False, 0
    while not done:
        before = sim.time
        observation, reward, done, _, _ = env.step(nearest(observation))
        # Only near the end is anyone left with nowhere to go.
        returns, idle = returns + reward, idle + (len(sim.free) > 1) * (sim.time - before)
    assert -returns[1] == pytest.approx(sim.workloads.std())
    assert 0 < sim.time - picking / 10 + returns[0] < idle < sim.time / 5


@pytest.mark.parametrize(
    "tune", [lambda: tuning.cross_entropy(1, 200), lambda: tuning.policy_iteration({}, 1, 260)]
)
def test_a_little_tuning_beats_the_nearest_rule(tune, tmp_path, monkeypatch):
    # So few steps show only the nearest consequences above the noise.
    monkeypatch.setattr(tuning, "_HORIZON", 12)
    budget = Budget(picks=600, test_seeds=range(2))
    plain = run_shifts(tmp_path, "nearest", nearest, budget, "S")
    tuned = run_shifts(tmp_path, "tuned", tuning.linear(0, tune()), budget, "S")
    assert tuned.rate.mean() > 1.05 * plain.rate.mean()


def test_the_linear_policy_extends_the_shipped_rule():
    observation, _ = Warehouse().reset(seed=0)
    weights = dict(zip(tuning.RULE_TERMS, (2, -3, 5, -7), strict=True))
    costs = tuning.linear(0.1, weights).cost(observation)
    assert costs == pytest.approx(congestion_aware(0.1, **weights).cost(observation), abs=1e-3)


@pytest.mark.parametrize(("stds", "place"), [([100, 14, 5], 1), ([100, 16, 5], 2), ([9, 8], 1)])
def test_the_even_policy_is_the_fastest_that_makes_the_cut(stds, place):
    assert even_policy(stds) == place


def test_trade_offs_are_against_the_fastest_of_all():
    results = {"even": shifts(98, 10), "fast": shifts(99, 50), "fastest": shifts(100, 100)}
    text = report.trade_offs(results, ["even"], chosen=[])
    assert "Against fastest" in text
    assert "| even | -2.0% (-2.0 to -2.0) | -90.0% (-90.0 to -90.0) |" in text


def test_hypervolume_is_the_area_that_beats_the_reference():
    rule, ours = {"a": shifts(2300, 250)}, {"b": shifts(2500, 300), "c": shifts(2000, 100)}
    text = report.hypervolumes({"rule": rule}, {"ours": ours})
    assert "| rule | 200,000 |  |\n| ours | 300,000 | +50.0% (+50.0 to +50.0) |" in text
    assert "| rule | 15,000 |  |\n| ours | 30,000 | +100.0%" in text
