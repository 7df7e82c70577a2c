import copy
import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from mo_gymnasium.wrappers import LinearReward

import fairmetrics.envs  # noqa: F401
from fairmetrics.envs.warehouse import (
    EFFICIENCY,
    SIZES,
    WORKLOAD,
    Warehouse,
    column,
    congestion_aware,
    nearest,
    workload_aware,
)
from fairmetrics.errors import InputError


def finish(env, rule, seed=0):
    observation, done = env.reset(seed=seed)[0], False
    while not done:
        observation, _, done, _, _ = env.step(rule(observation))
    return env.simulation


@pytest.mark.filterwarnings("error", "ignore:.*reward returned by `step\\(\\)` must be a float")
def test_it_passes_gymnasiums_checks():
    check_env(gym.make("fairmetrics/Warehouse-v0").unwrapped)


@pytest.mark.filterwarnings("ignore:.*unconventional shape")
def test_it_passes_stable_baselines_checks_once_the_reward_is_a_number():
    checker = pytest.importorskip("stable_baselines3.common.env_checker")
    weighted = LinearReward(gym.make("fairmetrics/Warehouse-v0"), np.array([1.0, 1.0]))
    checker.check_env(gym.wrappers.TransformReward(weighted, float))


@pytest.mark.parametrize("size", SIZES)
def test_every_size_runs_under_a_random_agent(size):
    env = gym.make("fairmetrics/Warehouse-v0", size=size.lower())
    env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(100):
        observation, reward, _, _, info = env.step(env.action_space.sample())
        assert observation in env.observation_space
        assert reward in env.unwrapped.reward_space
        assert info["action_mask"].tolist() == env.unwrapped.action_masks().tolist()
    assert len(info["workload"]) == SIZES[size].pickers
    assert len(env.unwrapped.simulation.layout.stocked) == 2 * SIZES[size][0] * SIZES[size][1]


def test_a_masked_action_sends_the_picker_to_the_nearest_location():
    env, twin = Warehouse(), Warehouse()
    observation, _ = env.reset(seed=0)
    twin.reset(seed=0)
    for _ in range(50):
        *_, chosen = twin.step(nearest(observation))
        observation["efficiency"][:] = 0  # An agent may write into what it is given.
        observation, *_, fallen_back = env.step(np.argmin(env.action_masks()))
        assert (chosen["masked"], fallen_back["masked"]) == (False, True)
        assert env.simulation.time == twin.simulation.time


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alone_from_where_it_was_made(clone):
    env = Warehouse()
    env.reset(seed=0)
    for _ in range(30):
        env.step(0)
    twin = clone(env)
    assert [env.step(0)[1].tolist() for _ in range(30)] == [
        twin.step(0)[1].tolist() for _ in range(30)
    ]


def test_the_workload_rule_evens_out_what_the_nearest_rule_does_not():
    env = Warehouse(picks=1500)
    assert finish(env, workload_aware()).workloads.std() < finish(env, nearest).workloads.std() / 2


def test_the_congestion_rule_is_far_faster_and_still_even():
    env = Warehouse(picks=1500)
    plain, tuned = finish(env, nearest), finish(env, congestion_aware())
    assert tuned.time < 0.8 * plain.time
    assert tuned.workloads.std() < plain.workloads.std() / 2


@pytest.mark.parametrize(
    ("drive", "later", "wait"), [(15, 99, 6), (3, 99, 0), (0, 99, 0), (-10, 12, 8)]
)
def test_the_congestion_rule_charges_for_arriving_before_the_robot(drive, later, wait):
    row = dict.fromkeys(EFFICIENCY, 0.0) | {
        "picker_distance": 5,
        "robot_distance": drive,
        "robot_time_next_stop": later,
    }
    observation = {"efficiency": np.array([*row.values()]), "workload": np.zeros(len(WORKLOAD))}
    assert congestion_aware(wait=2).cost(observation) == 5 + 2 * wait


@pytest.mark.parametrize("rule", [workload_aware(), congestion_aware()])
def test_rules_take_a_batch(rule):
    observations = [Warehouse().reset(seed=seed)[0] for seed in range(4)]
    batch = {key: np.stack([one[key] for one in observations]) for key in observations[0]}
    assert rule(batch).tolist() == [rule(one) for one in observations]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "huge"}, "S, M, L, XL"),
        ({"robot": 3}, "no 'robot'"),
        ({"pickers": 0}, "pickers cannot be 0. Give a whole number from 3"),
        ({"picks": 2.5}, "picks cannot be 2.5. Give a whole number"),
        ({"picks": True}, "picks cannot be True"),
        ({"aisles": 10**6}, "from 2 to 50"),
        ({"render_mode": "human"}, "cannot be rendered"),
    ],
)
def test_bad_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        Warehouse(**options)


@pytest.mark.parametrize("action", [-1, 35, 0.5, "left", 10**30])
def test_an_action_outside_the_space_is_refused(action):
    env = Warehouse()
    env.reset(seed=0)
    with pytest.raises(InputError, match="a row from 0 to 34"):
        env.step(action)


def test_a_misspelt_feature_gets_a_suggestion():
    with pytest.raises(InputError, match="Did you mean 'picker_distance'"):
        column(Warehouse().reset(seed=0)[0], "picker_dist")


def test_a_step_needs_an_episode():
    env = Warehouse(picks=5)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)
    finish(env, nearest)
    with pytest.raises(gym.error.ResetNeeded):
        env.step(0)


def test_it_needs_no_torch():
    code = "import sys, fairmetrics.envs.warehouse as w; w.Warehouse().reset(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout
    assert b"torch" not in loaded.split()


def test_a_count_may_be_a_whole_float():
    assert repr(Warehouse(picks=1e2).size) == repr(Warehouse(picks=100).size)
