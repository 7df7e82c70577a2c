import pickle
from functools import partial

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from fairmetrics.errors import InputError
from fairmetrics.rewards import FairEfficient, InequityAversion, ParallelFairReward
from tests.rewards.worlds import GAINS, Harvest

CREDITS = ["team", "marginal", "fair_efficient", "inequity_aversion"]


def play(env):
    env.reset()
    steps = []
    while env.agents:
        steps.append(env.step(dict.fromkeys(env.agents, 0)))
    return steps


def paid(env):
    return [list(step[1].values()) for step in play(env)]


@pytest.mark.parametrize(
    ("spec", "credit", "expected"),
    [
        ("maxmin", "team", [[1, 1, 1], [1, 1, 1]]),
        ("maxmin", "marginal", [[1, 1, 1], [1, 0, 0]]),
        ("total", "marginal", [[1, 2, 3], [3, 0, 0]]),
        ("ggf", "fair-efficient", [[2 / 0.6, 20, 2 / 0.6], [45 / 13, 45 / 13, 15]]),
        ("ggf", FairEfficient(epsilon=1, c=2), [[2 / 3, 1, 2 / 3], [9 / 16, 9 / 16, 0.75]]),
        ("ggf", InequityAversion(4, 2, decay=0.5), [[-5, -1, 0], [-1.5, -6, -4.5]]),
    ],
)
def test_known_credit(spec, credit, expected):
    env = ParallelFairReward(Harvest([[1, 2, 3], [3, 0, 0]]), spec, credit=credit)
    for _ in range(2):
        np.testing.assert_allclose(paid(env), expected)


@pytest.mark.parametrize("gamma", [0.5, 1e-20])
def test_marginal_credit_undoes_the_discount(gamma):
    env = ParallelFairReward(Harvest([[1, 5, 9], [1, 1, 1]]), credit="marginal", gamma=gamma)
    assert paid(env)[1] == pytest.approx([4 / 7, 2 / 7, 1 / 7])


def test_inequity_aversion_envies_those_with_less_cost():
    credit = InequityAversion(envy=2, guilt=0)
    assert paid(ParallelFairReward(Harvest([[3, 0, 0]]), cost=True, credit=credit)) == [[-9, 0, 0]]


def test_an_agent_who_leaves_keeps_their_total():
    env = ParallelFairReward(Harvest([[2, 2, 1], [5, 5, 5], [5, 5, 5]], leaves=1), "maxmin")
    assert paid(env) == [[1, 1, 1], [0, 0], [0, 0]]
    assert play(env)[-1][4]["a"]["fairness"]["totals"].tolist() == [12, 12, 1]


@pytest.mark.parametrize(
    "utilities", ["load", lambda observations, rewards, infos: {a: 2 * rewards[a] for a in "cab"}]
)
def test_gains_from_elsewhere_mix_with_each_agents_reward(utilities):
    groups = {"c": 0, "b": 1, "a": 0}
    env = ParallelFairReward(Harvest(), "spread", utilities=utilities, groups=groups, task_weight=1)
    assert paid(env)[:2] == [[0, -4, -4], [2, 5, 2]]


def test_a_horizon_terminates_everyone():
    *_, (_, _, terminated, truncated, infos) = play(ParallelFairReward(Harvest(), horizon=2))
    assert (terminated, truncated) == (dict.fromkeys("abc", True), dict.fromkeys("abc", False))
    assert infos["b"]["fairness"]["totals"].tolist() == [4, 3, 0]
    assert infos["b"]["vector_reward"].tolist() == GAINS[1]


def test_each_agent_sees_their_own_total_first():
    env = ParallelFairReward(Harvest([[3, 0, 0]]), horizon=1, scale=1e7)
    observations = play(env)[0][0]
    assert 1e7 * observations["a"][9:] == pytest.approx([2, 2, -1, -1, 1, 0])
    assert 1e7 * observations["c"][9:] == pytest.approx([-1, 2, -1, -1, 1, 0])
    assert env.state() == pytest.approx([1, 2e-7, -1e-7, -1e-7, 1e-7, 0])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("horizon", [None, 3])
@pytest.mark.parametrize("credit", CREDITS)
def test_conformance(credit, horizon):
    def make():
        return ParallelFairReward(Harvest(leaves=2), credit=credit, horizon=horizon)

    parallel_api_test(make())
    parallel_seed_test(make)
    env = make()
    for observations, rewards, *_ in play(env):
        assert all(observations[agent] in env.observation_space(agent) for agent in observations)
        assert {type(reward) for reward in rewards.values()} == {float}
    assert env.state() in env.state_space
    assert data_equivalence(play(pickle.loads(pickle.dumps(env))), play(env))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"credit": "teem"}, "Did you mean 'team'"),
        ({"notion": "gini"}, "concave"),
        ({"credit": "fair_efficient", "cost": True}, "neither costs"),
        ({"credit": "inequity_aversion", "groups": [0, 0, 1]}, "not groups"),
        ({"groups": {"a": 0, "b": 1}}, "lacks c"),
        ({"utilities": lambda *step: {"d": 1}}, "not a possible agent"),
        ({"negate": True}, "cost=True"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(InputError, match=message):
        play(ParallelFairReward(Harvest(), **options))


def test_a_turn_based_environment_is_told_how_to_convert():
    with pytest.raises(InputError, match="aec_to_parallel"):
        ParallelFairReward(parallel_to_aec(Harvest()))


def test_numbers_may_come_as_text():
    given = ParallelFairReward(Harvest(), credit=InequityAversion(envy="2"), n="3", gamma="0.5")
    plain = ParallelFairReward(Harvest(), credit=InequityAversion(envy=2), gamma=0.5)
    assert data_equivalence(play(given), play(plain))


def last_view(credit, observe, gains):
    env = ParallelFairReward(Harvest(gains), credit=credit, observe=observe, horizon=2)
    observations = play(env)[-1][0]
    assert observations["a"] in env.observation_space("a")
    return observations["a"].tolist()


@pytest.mark.parametrize("credit", CREDITS)
def test_an_agent_may_see_their_own_total_alone(credit):
    seen = partial(last_view, credit, "own")
    assert seen([[1, 2, 3]] * 2) == seen([[1, 90, 0]] * 2) != seen([[2, 2, 3]] * 2)


@pytest.mark.parametrize("credit", CREDITS)
def test_an_agent_may_see_their_own_gap_but_not_who_holds_the_rest(credit):
    seen = partial(last_view, credit, "gap")
    assert seen([[1, 2, 6]] * 2) == pytest.approx(seen([[1, 6, 2]] * 2))
    assert seen([[1, 2, 6]] * 2) != pytest.approx(seen([[1, 2, 0]] * 2))


def test_an_agent_who_joins_at_the_horizon_never_plays():
    class Late(Harvest):
        def reset(self, seed=None, options=None):
            super().reset()
            self.agents = ["a", "b"]
            return dict.fromkeys("ab", 0), {agent: {} for agent in "ab"}

        def step(self, actions):
            self.agents = list("abc") if self.time else self.agents
            return super().step(actions)

    env = parallel_to_aec(ParallelFairReward(Late(), horizon=2))
    env.reset()
    turns = []
    for agent in env.agent_iter():
        turns.append(agent)
        env.step(None if env.last()[2] else 0)
    assert turns == list("ababab")


@pytest.mark.parametrize(("utilities", "expected"), [(None, [3, 7, 11]), (0, [1, 3, 5])])
def test_vector_rewards_by_agent(utilities, expected):
    env = ParallelFairReward(Harvest(np.arange(1, 7).reshape(1, 3, 2)), utilities=utilities)
    assert play(env)[0][4]["a"]["vector_reward"].tolist() == expected
    assert env.reward_space("a").shape == ()


def test_gains_in_a_dictionary_that_every_info_holds():
    class Shared(Harvest):
        def step(self, actions):
            *outcome, infos = super().step(actions)
            return *outcome, {agent: {"load": {"c": 1, "a": 5}} for agent in infos}

    env = ParallelFairReward(Shared(), utilities="load")
    assert play(env)[0][4]["b"]["vector_reward"].tolist() == [5, 0, 1]


@pytest.mark.filterwarnings("error")
def test_a_shared_reward_is_pointed_out_once():
    env = ParallelFairReward(Harvest([[1, 1, 1], [2, 2, 2]]))
    with pytest.warns(UserWarning, match="same gain at every step"):
        play(env)
    play(env)
    for gains in (np.eye(3), np.zeros((2, 3))):
        play(ParallelFairReward(Harvest(gains)))
