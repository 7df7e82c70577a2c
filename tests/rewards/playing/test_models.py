"""A model is scored as it was trained: with its normaliser, masks, memory and notion."""

import random

import gymnasium
import numpy as np
import pytest
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO, RecurrentPPO
from stable_baselines3 import DQN, PPO, SAC
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecFrameStack, VecNormalize

from fairmetrics import learn
from fairmetrics.errors import InputError
from fairmetrics.rewards import FairReward, evaluate
from tests.learn.quick import tiny

SMALL = {"n_steps": 16, "batch_size": 16, "n_epochs": 1, "seed": 0}


class Turns(gymnasium.Env):
    """Pays the agent whom the action names. It shows 1,000 and 1,001 by turns."""

    observation_space = spaces.Box(0, 2000, (1,))
    action_space = spaces.Discrete(2)
    reward_space = spaces.Box(0, 1, (2,))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.time = 0
        return np.float32([1000]), {}

    def step(self, action):
        self.time += 1
        return np.float32([1000 + self.time % 2]), np.eye(2)[action], self.time == 10, False, {}


class MaskedTurns(Turns):
    def action_masks(self):
        return np.arange(2) == (self.time < 3)


KINDS = {
    "single": lambda make: make(),
    "gymnasium": lambda make: gymnasium.vector.SyncVectorEnv(
        [lambda: FairReward(make(), observe=False)] * 2
    ),
    "sb3": lambda make: make_vec_env(make, 2),
    "adapted": lambda make: learn.as_vec_env(KINDS["gymnasium"](make)),
}


@pytest.fixture
def normalised():
    """A model that takes turns, by the sign of its normalised observation."""
    envs = VecNormalize(learn.as_vec_env(Turns()), clip_obs=0.5)
    model = tiny("FairPPO", envs, policy_kwargs={"net_arch": []}).learn(32)
    weights = {"weight": torch.tensor([[-99.0], [99.0]]), "bias": torch.zeros(2)}
    model.policy.action_net.load_state_dict(weights)
    return model


@pytest.mark.parametrize("kind", KINDS)
def test_the_normaliser_of_training_is_applied(normalised, kind):
    assert evaluate(KINDS[kind](Turns), normalised, episodes=2).returns.tolist() == [5, 5]


def test_a_normaliser_is_applied_once_and_left_as_it_was(normalised):
    own, new = normalised.get_env(), VecNormalize(make_vec_env(Turns, 2))
    counts = own.obs_rms.count, new.obs_rms.count
    for envs in (own, new):
        assert evaluate(envs, normalised, episodes=2).returns.tolist() == [5, 5]
        assert envs.training
    assert (own.obs_rms.count, new.obs_rms.count) == counts


def test_a_saved_model_brings_its_normaliser(normalised, tmp_path):
    normalised.save(tmp_path / "first")
    learn.FairPPO.load(tmp_path / "first").save(tmp_path / "second")
    model = learn.FairPPO.load(tmp_path / "second")
    assert evaluate(Turns(), model, episodes=2).returns.tolist() == [5, 5]
    assert model.get_vec_normalize_env().clip_obs == 0.5


def test_a_normaliser_without_statistics_is_refused():
    model = PPO("MlpPolicy", learn.as_vec_env(Turns()), **SMALL)
    with pytest.raises(InputError, match=r"VecNormalize\.load"):
        evaluate(VecNormalize(make_vec_env(Turns)), model)


def test_an_environment_without_the_wrappers_of_training_is_refused():
    with pytest.raises(InputError, match="Wrap it as in training"):
        evaluate(Turns(), PPO("MlpPolicy", FairReward(Turns()), **SMALL))


def test_a_policy_of_a_front_gets_the_masks():
    network = MaskablePPO("MlpPolicy", learn.as_vec_env(MaskedTurns()), **SMALL).policy
    policy = learn.FrontPolicy(None, None, 0, network)
    assert evaluate(MaskedTurns(), policy, episodes=1).returns.tolist() == [7, 3]


def test_gymnasiums_normaliser_is_held_still():
    env = gymnasium.wrappers.NormalizeObservation(Turns())
    env.reset()
    before = env.obs_rms.count
    evaluate(env, lambda observation: 0, episodes=2)
    assert (env.obs_rms.count, env.update_running_mean) == (before, True)


@pytest.mark.parametrize("kind", KINDS)
def test_masks_are_obeyed(kind):
    model = MaskablePPO("MlpPolicy", learn.as_vec_env(MaskedTurns()), **SMALL)
    found = evaluate(KINDS[kind](MaskedTurns), model, episodes=3)
    assert found.episode_returns.tolist() == [[7, 3]] * 3
    with pytest.raises(InputError, match="no action_masks"):
        evaluate(KINDS[kind](Turns), model)


@pytest.mark.parametrize("kind", KINDS)
def test_memory_lasts_for_one_episode(kind):
    options = {"policy_kwargs": {"lstm_hidden_size": 1, "net_arch": []}, **SMALL}
    model = RecurrentPPO("MlpLstmPolicy", learn.as_vec_env(Turns()), **options)
    # The cell adds 0.1 at each step, and the action changes once its output passes 0.35.
    with torch.no_grad():
        for weights in model.policy.parameters():
            weights.zero_()
        model.policy.lstm_actor.bias_ih_l0[:] = torch.tensor([99, 99, 0.1, 99])
        model.policy.action_net.weight[1], model.policy.action_net.bias[0] = 1, 0.35
    found = evaluate(KINDS[kind](Turns), model, episodes=3, deterministic=True)
    assert found.episode_returns.tolist() == [[3, 7]] * 3


def exploring(env):
    model = DQN("MlpPolicy", learn.as_vec_env(Turns()), buffer_size=1)
    model.exploration_rate = 0.5
    return model


@pytest.mark.parametrize(
    "make",
    [
        lambda env: tiny("FairPPO", Turns()),
        exploring,
        lambda env: lambda _: env.action_space.sample(),
        lambda env: lambda _: random.randrange(2),
        lambda env: lambda _: np.random.randint(2),
    ],
    ids=["torch", "dqn", "space", "random", "numpy"],
)
def test_a_seed_repeats_the_result_and_leaves_the_generators_alone(make):
    env = Turns()
    policy = make(env)

    def draws_after(job, seed):
        for set_seed in (random.seed, np.random.seed, torch.manual_seed, env.action_space.seed):
            set_seed(seed)
        found = job()
        space = env.action_space.np_random
        return found, (random.random(), np.random.rand(), torch.rand(1).item(), space.random())

    def play(seed=0):
        return evaluate(env, policy, episodes=6, seed=seed).episode_returns.tolist()

    (first, draws), (again, _) = draws_after(play, 1), draws_after(play, 2)
    assert first == again != play(seed=1)
    assert draws == draws_after(list, 1)[1]


def test_a_fair_learner_supplies_the_notion_and_its_sense_but_no_discount():
    model = tiny("FairPPO", Turns(), notion="maxmin", cost=True, gamma=0.5)
    found = evaluate(Turns(), model, episodes=4)
    assert found.notion.spec == "maxmin"
    assert found.expected_welfare == found.episode_returns.max(axis=1).mean()
    assert found.returns.sum() == 10
    benefits = evaluate(Turns(), model, cost=False, episodes=4)
    assert benefits.expected_welfare == benefits.episode_returns.min(axis=1).mean()
    assert evaluate(Turns(), model, "total", episodes=1).notion.spec == "total"
    wrapped = FairReward(Turns(), "nash", observe=False)
    assert evaluate(wrapped, model, episodes=1).notion.spec == "nash"


def test_a_method_stands_for_its_model(normalised):
    assert evaluate(Turns(), normalised.predict, episodes=2).returns.tolist() == [5, 5]


def test_a_new_normaliser_gets_the_saved_clipping(normalised, tmp_path):
    normalised.save(tmp_path / "model.zip")
    envs = VecNormalize(learn.as_vec_env(Turns()))
    learn.FairPPO.load(tmp_path / "model.zip", envs)
    assert envs.clip_obs == 0.5


def test_a_plain_model_that_lost_its_normaliser_warns(tmp_path):
    PPO("MlpPolicy", VecNormalize(learn.as_vec_env(Turns())), **SMALL).learn(16).save(
        tmp_path / "m"
    )
    with pytest.warns(UserWarning, match="VecNormalize.load"):
        evaluate(Turns(), PPO.load(tmp_path / "m"), episodes=1)


def test_a_normaliser_in_another_place_is_refused():
    model = tiny("FairPPO", VecFrameStack(VecNormalize(learn.as_vec_env(Turns())), 2))
    with pytest.raises(InputError, match="where training had it"):
        evaluate(VecFrameStack(learn.as_vec_env(Turns()), 2), model)


@pytest.mark.parametrize("kind", KINDS)
def test_a_new_normaliser_of_gymnasiums_takes_the_statistics_of_training(kind):
    def make():
        return gymnasium.wrappers.NormalizeObservation(Turns())

    model = tiny("FairPPO", env := make(), policy_kwargs={"net_arch": []}).learn(16)
    weights = {"weight": torch.tensor([[-99.0], [99.0]]), "bias": torch.zeros(2)}
    model.policy.action_net.load_state_dict(weights)
    env.obs_rms.mean[:], count = 0, env.obs_rms.count  # Every observation now looks high.
    assert evaluate(KINDS[kind](make), model, episodes=2).returns.tolist() == [0, 10]
    assert env.obs_rms.count == count


class Dial(Turns):
    action_space = spaces.Box(-1, 1, (1,))

    def step(self, action):
        observation, _, *rest = super().step(0)
        return observation / 1000, np.array([1 + action[0], 1 - action[0]]), *rest

    def reset(self, **options):
        return super().reset(**options)[0] / 1000, {}


@pytest.mark.parametrize("algorithm", [PPO, SAC])
def test_state_dependent_noise_is_seeded_and_given_back(algorithm):
    options = {"buffer_size": 9} if algorithm is SAC else {}
    settings = {"use_sde": True, "policy_kwargs": {"net_arch": [8], "log_std_init": -3}, "seed": 0}
    model = algorithm("MlpPolicy", learn.as_vec_env(Dial()), **settings, **options)
    first = evaluate(Dial(), model, episodes=3).episode_returns
    model.policy.reset_noise()
    noise = getattr(model.policy, "actor", model.policy).action_dist
    before = noise.exploration_mat
    assert evaluate(Dial(), model, episodes=3).episode_returns.tolist() == first.tolist()
    assert len(set(first[:, 0])) == 3
    assert noise.exploration_mat is before
    assert model.policy.training


@pytest.mark.parametrize("normalised", [False, True])
def test_an_off_policy_model_warns_only_if_it_lost_a_normaliser(tmp_path, recwarn, normalised):
    envs = learn.as_vec_env(Turns())
    model = DQN("MlpPolicy", VecNormalize(envs) if normalised else envs, buffer_size=50, seed=0)
    model.learn(16).save(tmp_path / "m")
    evaluate(Turns(), DQN.load(tmp_path / "m"), episodes=1)
    assert any("VecNormalize.load" in str(each.message) for each in recwarn) == normalised
