"""A vector plays the same episodes as a single environment, however long each is."""

from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv
from mo_gymnasium.wrappers.vector import MOSyncVectorEnv
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv, VecNormalize
from supersuit import pettingzoo_env_to_vec_env_v1

import fairmetrics as fm
from fairmetrics import learn
from fairmetrics.envs.traffic import TrafficVector
from fairmetrics.errors import InputError
from fairmetrics.rewards import FairReward, VectorFairReward, evaluate
from tests.rewards.worlds import Harvest

FORKED = {"vec_env_cls": SubprocVecEnv, "vec_env_kwargs": {"start_method": "fork"}}


class Uneven(gymnasium.Env):
    """Lasts 1 to 9 steps. One agent gains 1 at each step, and the other gains the time."""

    observation_space = spaces.Box(0, 9, (1,))
    action_space = spaces.Discrete(2)
    reward_space = spaces.Box(0, 9, (2,))

    def __init__(self, scalar=False):
        self.scalar = scalar

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.time, self.length = 0, self.np_random.integers(1, 10)
        return np.float32([0]), {}

    def step(self, action):
        self.time += 1
        gains = np.float32([1, self.time])
        reward = 0.0 if self.scalar else gains
        return np.float32([self.time]), reward, self.time == self.length, False, {"gains": gains}


def idle(observations):
    return np.zeros(observations.shape[:-1], dtype=int)


def returns(env, **options):
    found = evaluate(env, idle, episodes=10, seed=5, **options)
    env.close()
    return found.notion.spec, found.episode_returns.tolist()


def wrapped():
    return FairReward(Uneven(), "nash", gamma=0.5, utilities=lambda _, reward, info: reward, n=2)


@pytest.mark.parametrize("options", [{}, {"horizon": 4, "gamma": 0.5}])
@pytest.mark.parametrize(
    "make",
    [
        lambda: MOSyncVectorEnv([Uneven] * 4),
        lambda: MOSyncVectorEnv([Uneven] * 16),
        lambda: VectorFairReward(MOSyncVectorEnv([Uneven] * 4)),
        lambda: learn.as_vec_env(VectorFairReward(MOSyncVectorEnv([Uneven] * 4))),
        lambda: make_vec_env(Uneven, 4),
        lambda: VecNormalize(make_vec_env(Uneven, 4)),
        lambda: make_vec_env(Uneven, 2, **FORKED),
    ],
)
def test_the_episodes_are_those_of_a_single_environment(make, options):
    assert returns(make(), **options) == returns(Uneven(), **options)


@pytest.mark.parametrize(
    "make",
    [
        *(partial(SyncVectorEnv, [wrapped] * 4, autoreset_mode=mode) for mode in AutoresetMode),
        lambda: learn.as_vec_env(SyncVectorEnv([wrapped] * 4, autoreset_mode="SameStep")),
        lambda: AsyncVectorEnv([wrapped] * 2, context="fork"),
        lambda: make_vec_env(wrapped, 4),
        lambda: make_vec_env(wrapped, 2, **FORKED),
    ],
)
def test_a_wrapper_in_each_copy_supplies_the_settings(make):
    assert returns(make()) == returns(wrapped())


@pytest.mark.parametrize(
    "vector", [partial(AsyncVectorEnv, context="fork"), partial(SubprocVecEnv, start_method="fork")]
)
def test_ones_own_notion_leaves_a_subprocess(vector):
    own = fm.define("remote_mean", lambda x: x.mean(), properties=["concave"])
    assert returns(vector([lambda: FairReward(Uneven(), own)]))[0] == "remote_mean"


def from_observation(observation, reward, info):
    return np.concatenate([np.ones_like(observation), observation], axis=-1)


@pytest.mark.parametrize("utilities", ["gains", from_observation])
@pytest.mark.parametrize("mode", [*AutoresetMode, None])
def test_gains_outside_the_reward(mode, utilities):
    make = partial(Uneven, scalar=True)
    envs = SyncVectorEnv([make] * 4, autoreset_mode=mode) if mode else make_vec_env(make, 4)
    assert returns(envs, utilities=utilities) == returns(Uneven())


def test_copies_in_one_array():
    found = evaluate(TrafficVector(8, episode_steps=5), idle, episodes=20, negate=True)
    assert len(np.unique(found.episode_returns, axis=0)) == 20


def test_supersuits_rows_are_not_copies():
    with pytest.raises(InputError, match="PettingZoo environment inside"):
        evaluate(pettingzoo_env_to_vec_env_v1(Harvest()), idle)


@pytest.mark.parametrize(
    "use",
    [
        lambda envs: evaluate(envs, lambda observations: [0, 0]),
        lambda envs: evaluate(VectorFairReward(envs, n=2), lambda observations: [0, 0]),
        VectorFairReward,
        lambda envs: learn.FairA2C("MlpPolicy", envs).learn(10),
    ],
)
def test_a_vector_with_no_room_for_each_agents_reward_is_named(use):
    with pytest.raises(InputError, match="MOSyncVectorEnv"):
        use(SyncVectorEnv([Uneven] * 2))
