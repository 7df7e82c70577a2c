import gymnasium as gym
import numpy as np
import pytest
import torch

from fairmetrics.learn import Front, pareto_search
from fairmetrics.learn.search import episodes, evolution
from fairmetrics.learn.search.archive import Archive
from tests.learn.search.problems import ARC, Alternation, Menu, NoisyMenu

QUICK = {"method": "evolution", "progress": False, "n_epochs": 1, "n_envs": 16}


def always(choose):
    """Return a warm start whose policy is sure of the action that `choose` picks."""

    def warm_start(policy, weights):
        policy.action_net.bias.data[choose(weights)] = 50

    return warm_start


def test_a_policy_that_is_good_only_when_it_samples_is_recorded_and_played_so(tmp_path):
    found = pareto_search(Alternation, 1_024, population=1, generations=1, **QUICK)
    found.save(tmp_path / "front.zip")
    (policy,) = Front.load(tmp_path / "front.zip", Alternation())
    assert not policy.deterministic
    assert policy.returns == pytest.approx([5, 5], abs=1)
    played = policy.evaluate(Alternation, range(64))
    assert played.mean(axis=0) == pytest.approx([5, 5], abs=1)
    assert np.array_equal(played, found[0].evaluate(Alternation, range(64)))
    assert set(policy.predict(np.zeros(50, int))[0]) == {0, 1}
    assert len(set(policy.predict(np.zeros(50, int), deterministic=True)[0])) == 1


def test_a_rare_ruin_does_not_oust_a_sure_thing(monkeypatch):
    class Bet(Menu):
        def step(self, action):
            observation, reward, *rest = super().step(action)
            return observation, reward - 500 * (action and self.np_random.random() < 0.02), *rest

    # Only the final choice plays enough episodes to meet the ruin.
    monkeypatch.setattr(episodes, "_MOST_EPISODES", 8)
    options = {"population": 2, "generations": 1, "warm_start": always(np.argmax)}
    found = pareto_search(lambda: Bet([[5, 5], [6, 6]]), 3_200, **options, **QUICK)
    assert found.returns.tolist() == [[5, 5]]


def test_sampling_is_not_tried_after_runs_that_speak_against_it(monkeypatch):
    modes, estimate = [], evolution.estimate
    monkeypatch.setattr(evolution, "estimate", lambda *a: modes.append(a[3]) or estimate(*a))
    start = always(lambda weights: np.argmax(ARC @ weights))
    pareto_search(lambda: Menu(ARC), 192, population=2, generations=3, warm_start=start, **QUICK)
    assert modes == [True, False] * 2 + [True] * 6


@pytest.mark.parametrize("seed", [0, 1])
def test_the_scale_is_the_range_of_the_returns(seed):
    rows = np.array([[1000, 0, 7, 0], [1002, -30, 7, 0]])
    front = pareto_search(lambda: Menu(rows, rows), 64, population=2, seed=seed, **QUICK)
    assert front.scale.tolist() == [4, 60, 14, 1]


def test_no_run_goes_to_a_collapsed_policy(tmp_path):
    path = tmp_path / "search.zip"
    options = {"population": 2, "generations": 4, "warm_start": always(lambda weights: 4)}
    pareto_search(lambda: Menu(ARC), 256, checkpoint=path, **options, **QUICK)
    trials = Archive.read(path).trials
    assert all(trial.collapsed for trial in trials[2:])
    assert {trial.parent for trial in trials[2:]} == {0, 1}


def test_returns_are_not_flattered_by_selection():
    # Every row is worth nothing, so the best of twelve would seem to be worth 1.6.
    rows, returns = np.zeros((12, 1)), []
    for seed in range(8):
        start = always(lambda weights, turn=iter(range(12)): next(turn))  # noqa: B008
        options = {"population": 12, "warm_start": start, "eval_episodes": 1, "final_episodes": 1}
        options |= QUICK | {"n_envs": 1, "policy_kwargs": {"net_arch": []}}
        returns.append(pareto_search(lambda: NoisyMenu(rows), 24, seed=seed, **options)[0].returns)
    assert abs(np.mean(returns)) < 0.8


def test_the_front_is_chosen_on_whole_episodes_and_a_start_may_win_there():
    def whole():
        return Menu([[2, 2], [1, 1]], [[0, 0], [9, 9]])

    front = pareto_search(
        lambda: gym.wrappers.TimeLimit(whole(), 1),
        128,
        eval_env=whole,
        population=2,
        generations=2,
        warm_start=always(lambda weights: weights.argmax()),
        **QUICK,
    )
    assert front.returns.tolist() == [[10, 10]]
    assert front[0].steps == 0


def test_a_sampling_policy_that_only_mixes_two_others_is_left_out():
    def warm_start(policy, weights):
        policy.action_net.weight.data.zero_()
        policy.action_net.bias.data = torch.tensor(
            [0.01, 0] if weights.all() else 50.0 * weights
        ).float()

    options = {"population": [[1, 0], [0, 1], [1, 9]], "learning_rate": 0, "warm_start": warm_start}
    front = pareto_search(lambda: Menu(np.eye(2)), 1_536, **options, **QUICK)
    assert not front._archive.trials[2].deterministic
    assert front.returns.tolist() == [[1, 0], [0, 1]]
