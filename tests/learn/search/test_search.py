import gymnasium as gym
import mo_gymnasium
import numpy as np
import pytest

from fairmetrics.errors import InputError
from fairmetrics.learn import pareto_search
from fairmetrics.learn.search import episodes, forecast
from fairmetrics.learn.search.archive import Archive, Trial
from fairmetrics.learn.search.scalarised import Trainer
from tests.learn.search.problems import ARC, MaskedMenu, Menu

QUICK = {"progress": False, "eval_episodes": 1, "learning_rate": 0.02, "n_envs": 16}
TINY = QUICK | {"total_steps": 192, "population": 3, "generations": 2, "n_epochs": 1}


def found(front):
    return set(map(tuple, front.returns))


def test_it_finds_an_exact_front_with_more_points_than_the_population_has_weights():
    front = pareto_search(lambda: Menu(ARC), 6_000, population=3, generations=5, n_steps=8, **QUICK)
    assert found(front) == Menu(ARC).exact_front()
    assert front.hypervolume([0, 0]) == 5 * 9 + 3 * 7


@pytest.mark.parametrize("adapt", [True, False])
def test_weights_adapt_on_request_but_an_end_of_the_front_keeps_training(tmp_path, adapt):
    options = TINY | {"adapt": adapt, "generations": 3, "total_steps": 288}
    pareto_search(lambda: Menu(ARC), checkpoint=tmp_path / "search.zip", **options)
    trials = Archive.read(tmp_path / "search.zip").trials
    assert (trials[6].parent, trials[6].weights.tolist()) == (3, [1, 0])
    assert (len({tuple(trial.weights) for trial in trials}) > 3) == adapt


def test_it_finds_the_exact_front_of_three_objectives_under_masks():
    allowed = [[9, 0, 0], [0, 9, 0], [0, 0, 9], [5, 5, 5], [4, 4, 1]]
    front = pareto_search(
        lambda: MaskedMenu([*allowed, [99, 99, 99]]), 3_072, generations=2, n_steps=4, **QUICK
    )
    assert found(front) == Menu(allowed).exact_front()


def test_objectives_in_very_different_units_and_several_steps():
    menus = np.array([[[4, 0], [3, 3], [0, 4]], [[0, 0], [-1, -1], [1, 1]]]) * [1e6, 1 / 1024]
    front = pareto_search(
        lambda: Menu(*menus), 3_072, population=4, generations=2, n_steps=4, **QUICK
    )
    assert found(front) == Menu(*menus).exact_front()


def test_one_objective_gives_its_best_policy():
    front = pareto_search(lambda: Menu(ARC[:, :1]), 512, population=1, n_steps=4, **QUICK)
    assert front.returns.tolist() == [[10]]


@pytest.mark.parametrize(
    "name",
    ["fruit-tree-v0", "breakable-bottles-v0", "mo-mountaincarcontinuous-v0", "water-reservoir-v0"],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_it_runs_on_mo_gymnasium_and_reports_what_its_policies_earn(name, monkeypatch):
    def make_env():
        return mo_gymnasium.make(name, max_episode_steps=8)

    rounds, draw = [], episodes.draw_seeds
    monkeypatch.setattr(episodes, "draw_seeds", lambda *key: rounds.append(key) or draw(*key))
    front = pareto_search(make_env, final_episodes=8, **TINY)
    seeds = draw(*[key for key in rounds if key[0] > 1][-1])[:8]
    played = [policy.evaluate(make_env, seeds).mean(axis=0) for policy in front]
    np.testing.assert_allclose(played, front.returns, rtol=1e-12)
    assert front[0].predict(make_env().reset(seed=0)[0])[0] in make_env().action_space


def test_a_reward_space_is_not_needed():
    def make_env():
        env = Menu(ARC)
        del env.reward_space
        return env

    assert pareto_search(make_env, **TINY).returns.shape[1] == 2


@pytest.mark.parametrize("total_steps", [192, 1_000, 13_001])
def test_training_stays_within_the_budget_and_off_small_seeds(monkeypatch, total_steps):
    envs, trained, train = [], [], Trainer.train

    def counted(trainer, *arguments):
        played = train(trainer, *arguments)
        trained.append(trainer.model.num_timesteps)
        return played

    monkeypatch.setattr(Trainer, "train", counted)
    options = TINY | {"total_steps": total_steps}
    pareto_search(lambda: envs.append(Menu(ARC)) or envs[-1], **options)
    assert 0.9 * total_steps <= sum(trained) <= total_steps
    assert min(seed for env in envs for seed in env.seeds if seed is not None) >= 2**30


def test_progress_goes_to_standard_error(capsys):
    pareto_search(lambda: Menu(ARC), **TINY | {"progress": True})
    output = capsys.readouterr()
    assert not output.out
    assert "Run 6 of 6" in output.err


def test_a_warm_start_is_where_each_policy_begins():
    def prefer(policy, weights):
        policy.action_net.bias.data[np.argmax(ARC @ weights)] = 50

    front = pareto_search(lambda: Menu(ARC), warm_start=prefer, **TINY)
    assert found(front) == {(10, 0), (8, 7), (0, 10)}
    assert [policy.steps for policy in front] == [0, 0, 0]


def test_the_forecast_picks_the_weights_that_fill_the_gap():
    def outcome(share):
        return np.array([np.cos(share * np.pi / 2), np.sin(share * np.pi / 2)])

    trials = [Trial(None, np.ones(2) / 2, 0, np.zeros(2))]
    trials += [
        Trial(0, np.array([1 - s, s]), 1, outcome(s)) for s in (0, 0.1, 0.2, 0.3, 0.4, 0.9, 1)
    ]
    _, weights = forecast.choose(Archive({}, {}, np.ones(2), trials), [0], np.random.default_rng(0))
    assert 0.5 < weights[1] < 0.8


@pytest.mark.parametrize(("count", "objectives"), [(6, 2), (2, 3), (7, 3), (12, 6)])
def test_first_weights_are_spread_out(count, objectives):
    weights = forecast.spread_weights(count, objectives)
    gaps = np.linalg.norm(weights[:, None] - weights, axis=2) + np.eye(count)
    assert weights.sum(axis=1) == pytest.approx(np.ones(count))
    assert gaps.min() > 0.25
    assert (weights == 1).sum() == min(count, objectives)


def test_a_count_may_be_a_whole_float():
    floats = {name: float(TINY[name]) for name in ("total_steps", "population", "n_envs")}
    fronts = [pareto_search(lambda: Menu(ARC), **TINY | given) for given in ({}, floats)]
    np.testing.assert_equal(fronts[0].returns, fronts[1].returns)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"total_steps": 100}, "at least 192"),
        ({"total_steps": 0.5}, "total_steps cannot be 0.5. Give a whole number"),
        ({"generations": 0}, "generations cannot be 0"),
        ({"seed": -1}, "seed cannot be -1"),
        ({"n_envs": True}, "n_envs cannot be True"),
        ({"population": True}, "population cannot be True"),
        ({"population": 10**9}, "from 1 to 100"),
        ({"population": [[1, -1]]}, "none negative"),
        ({"population": [[1, 0, 0]]}, "2 weights"),
        ({"scale": [1, 0]}, "2 positive numbers"),
        ({"method": "ppo"}, "method cannot be 'ppo'"),
        ({"final_episodes": 0}, "final_episodes cannot be 0"),
        ({"eval_env": Menu(ARC)}, "eval_env must be a function"),
        ({"eval_env": lambda: Menu(ARC[:3])}, "eval_env must have the observations, actions"),
        ({"checkpoint": "no/such/folder.zip"}, "folder does not exist"),
        ({"make_env": Menu(ARC)}, "must be a function"),
        ({"make_env": lambda same=Menu(ARC): same}, "new Gymnasium environment"),  # noqa: B008
        ({"make_env": lambda: gym.make("CartPole-v1")}, "needs a vector reward"),
        ({"make_env": lambda: gym.wrappers.TransformReward(Menu(ARC), sum)}, "Remove any wrapper"),
        ({"make_env": lambda: Menu(ARC * np.nan)}, "2 finite numbers"),
    ],
)
def test_bad_arguments_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        pareto_search(**{"make_env": lambda: Menu(ARC)} | TINY | options)


def test_a_misspelt_keyword_is_named():
    with pytest.raises(InputError, match="Did you mean 'generations'"):
        pareto_search(lambda: Menu(ARC), generation=2)


def test_an_endless_episode_is_refused(monkeypatch):
    monkeypatch.setattr(episodes, "LONGEST_EPISODE", 3)
    with pytest.raises(InputError, match="TimeLimit"):
        pareto_search(lambda: Menu(*[ARC] * 5), **TINY)
