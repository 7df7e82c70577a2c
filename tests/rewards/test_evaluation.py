import itertools
import warnings

import gymnasium
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import fairmetrics as fm
from fairmetrics.errors import InputError
from fairmetrics.rewards import FairReward, ParallelFairReward, evaluate, evaluation, summarise
from fairmetrics.rewards.resampling import score_interval
from tests.rewards.worlds import GAINS, Harvest, Script, Shift


class Prize(Script):
    """One step, in which the action says which of two agents gets 10."""

    def __init__(self):
        super().__init__([[10, 0]])

    def step(self, action):
        observation, gains, *rest = super().step(action)
        return observation, gains[::-1] if action else gains, *rest


def idle(observation):
    return 0


def test_a_coin_flip_is_fair_only_in_expectation():
    turns = itertools.cycle([0, 1])
    result = evaluate(Prize(), lambda observation: next(turns), episodes=50)
    assert result.returns.tolist() == [5, 5]
    assert result.expected_welfare == pytest.approx(10 / 3)
    assert result.expected_welfare_low == result.expected_welfare_high
    assert result.welfare_of_expected_low < result.welfare_of_expected == 5
    assert result.welfare_of_expected_high >= 5
    low, high = stats.t.interval(0.95, 49, 5, stats.sem([0, 10] * 25))
    assert [result.returns_low[0], result.returns_high[1]] == pytest.approx([low, high])
    assert "expected welfare 3.333 [3.333, 3.333]" in " ".join(str(result).split())


def test_a_wrapper_supplies_the_settings_and_can_be_overruled():
    inner = FairReward(Script(-np.array(GAINS)), "maxmin", negate=True, gamma=0.5, horizon=2)
    env = gymnasium.wrappers.RecordEpisodeStatistics(inner)
    result = evaluate(env, idle, episodes=2)
    assert (result.returns.tolist(), result.expected_welfare) == ([4, 1.5, 0], 4)
    assert evaluate(env, idle, "total", gamma=1, episodes=2).welfare_of_expected == 7


def test_a_model_and_gains_in_info():
    class Model:
        def predict(self, observation, deterministic=False):
            return np.array(2 if deterministic else 1), None

    options = {"utilities": "work", "horizon": 3, "episodes": 2}
    assert evaluate(Shift(), Model(), **options).returns.tolist() == [0, 6, 0]
    assert evaluate(Shift(), Model(), deterministic=True, **options).returns.tolist() == [0, 0, 6]


@pytest.mark.parametrize("wrap", [lambda env: env, ParallelFairReward])
@pytest.mark.parametrize("policy", [idle, dict.fromkeys("abc", idle)])
def test_pettingzoo(wrap, policy):
    assert evaluate(wrap(Harvest(leaves=1)), policy, episodes=2).returns.tolist() == [5, 4, 0]


def test_a_logarithm_needs_no_offset_here():
    assert evaluate(Script(), idle, "alpha:1").expected_welfare == pytest.approx(np.log(100))
    assert evaluate(Prize(), idle, "alpha:1").expected_welfare == -np.inf


def test_one_episode_has_no_interval():
    result = evaluate(Script(), idle, episodes=1)
    assert result.welfare_of_expected == pytest.approx(31 / 7)
    assert np.isnan([result.expected_welfare_low, result.welfare_of_expected_high]).all()


@pytest.mark.parametrize("means", [[5] * 8, [5, 5, 5, 9], [5, 7, 9]])
def test_the_interval_covers_the_truth_even_at_ties(means):
    rng, notion, hits = np.random.default_rng(7), fm.notion("maxmin"), 0
    for _ in range(60):
        _, low, high = score_interval(
            notion, False, rng.normal(means, 1, (30, len(means))), 0.95, 0
        )
        hits += low <= 5 <= high
        assert high - low < 1.8
    assert hits >= 54


@pytest.mark.parametrize(
    ("env", "policy", "options", "message"),
    [
        (Shift(), idle, {}, "Pass utilities="),
        (Script(), "model.zip", {}, "A policy is"),
        (Script(), idle, {"episodes": 0}, "episodes"),
        (Script(), idle, {"notion": "leximin"}, "ggf"),
        (Script([[-1, 0]]), idle, {"cost": True}, "negate=True"),
        (Script([[np.nan, 0]]), idle, {}, "must be finite"),
        (gymnasium.vector.SyncVectorEnv([Shift]), idle, {}, "all 1 observations at once"),
        (gymnasium.vector.SyncVectorEnv([Shift]), lambda _: [0], {}, "Pass utilities="),
        ("fishwood-v0", idle, {}, "not str"),
        (Shift(length=20), idle, {"utilities": "work"}, "horizon="),
    ],
)
def test_refusals(env, policy, options, message, monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_STEPS", 10)
    with pytest.raises(InputError, match=message):
        evaluate(env, policy, **options)


def test_a_team_reward_is_pointed_out():
    with pytest.warns(UserWarning, match="same gain at every step") as caught:
        evaluate(Script([[1, 1], [2, 2]]), idle, episodes=3)
    with pytest.warns(UserWarning, match="same gain at every step") as wrapped:
        evaluate(FairReward(Script([[1, 1], [2, 2]])), idle, episodes=3)
    assert len(caught) == len(wrapped) == 1
    with warnings.catch_warnings(action="error"):
        for gains in ([[1, 0], [0, 1]], [[0, 0]], [[3]]):
            evaluate(Script(gains), idle, episodes=3)


def test_summarise_gives_what_evaluate_gives():
    options = {"notion": "worst:0.5", "negate": True, "offset": 1, "seed": 3, "confidence": 0.9}
    env = gymnasium.make("fairmetrics.envs:fairmetrics/Traffic-v0", episode_steps=5)
    played = evaluate(env, idle, episodes=6, **options)
    table = played.frame(method="idle", seed=3)
    assert list(table.columns) == ["method", "seed", "episode", "agent", "return"]
    wide = table.pivot(index="episode", columns="agent", values="return")
    assert wide.to_numpy().tolist() == (-played.episode_returns).tolist()
    np.testing.assert_equal(vars(summarise(wide, **options)), vars(played))


@pytest.mark.parametrize("library", ["torch", "torch, tracked", "jax", "polars", "pandas"])
def test_summarise_takes_any_library(library):
    rows, module = (
        [[10.0, 0.0], [0.0, 10.0], [5.0, 5.0]],
        pytest.importorskip(library.split(",")[0]),
    )
    returns = {
        "torch": lambda: module.tensor(rows, dtype=module.bfloat16),
        "torch, tracked": lambda: module.tensor(rows, requires_grad=True),
        "jax": lambda: module.numpy.array(rows),
        "polars": lambda: module.DataFrame(rows, orient="row"),
        "pandas": lambda: pd.DataFrame(rows),
    }[library]()
    found = summarise(returns, "maxmin")
    assert (found.expected_welfare, found.welfare_of_expected) == (pytest.approx(5 / 3), 5)


@pytest.mark.parametrize(
    ("returns", "message"),
    [([1, 2], "row for each"), ([[]], "row for each"), ([[np.nan]], "finite")],
)
def test_summarise_refuses(returns, message):
    with pytest.raises(InputError, match=message):
        summarise(returns)


def test_a_label_cannot_replace_a_column():
    with pytest.raises(InputError, match="own column 'agent'"):
        summarise([[1, 2]]).frame(agent="ppo")


@pytest.mark.parametrize(
    "make",
    [
        lambda found: found.frame(method="ppo", seed=1)[::-1],
        lambda found: pytest.importorskip("polars").DataFrame(found.frame().to_dict("list")),
        lambda found: pytest.importorskip("pyarrow").table(found.frame()),
        lambda _: {"north": [10, 1], "south": [0, 5]},
        lambda _: [{"north": 10, "south": 0}, {"south": 5, "north": 1}],
    ],
)
def test_summarise_reads_long_tables_and_named_agents(make):
    rows = [[10, 0], [1, 5]]
    assert summarise(make(summarise(rows))).episode_returns.tolist() == rows


@pytest.mark.parametrize(
    ("returns", "message"),
    [
        (pd.DataFrame({"Episode": [0, 1], "a": [1, 2], "b": [3, 4]}), "'Episode' would count"),
        ({"episode": [0, 0], "agent": [0, 0], "return": [1, 2]}, "one run's rows"),
        ({"episode": [0, 0, 1], "agent": [0, 1, 0], "return": [1, 2, 3]}, "agent 1 in episode 1"),
        ({"a": 1, "b": 2}, "list of returns"),
    ],
)
def test_summarise_takes_no_label_for_a_return(returns, message):
    with pytest.raises(InputError, match=message):
        summarise(returns)


def test_the_repr_and_the_notebook_show_both_welfares():
    found = summarise(np.random.default_rng(0).random((3, 50)))
    assert f"welfare_of_expected={found.welfare_of_expected}" in repr(found)
    assert len(repr(found)) < 250
    assert "<th>welfare of expected returns</th>" in found._repr_html_()


@pytest.mark.parametrize("copies", [0, 2])
def test_steps_that_a_wrapper_hides_are_refused(copies):
    def make():
        return gymnasium.wrappers.MaxAndSkipObservation(FairReward(Script()), 2)

    env = gymnasium.vector.SyncVectorEnv([make] * copies) if copies else make()
    with pytest.raises(InputError, match="several steps at once"):
        evaluate(env, lambda _: np.zeros(copies or (), int))


@pytest.mark.parametrize("offset", [0, 1])
def test_the_summary_says_when_the_welfares_count_an_offset(offset):
    found = summarise([[1, 2], [3, 4]], "mean", offset=offset)
    assert found.expected_welfare == 2.5 + offset
    assert ("count the offset" in str(found)) == bool(offset)
