"""PPO on a weighted sum of a vector reward."""

from collections.abc import Callable, Sequence
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from gymnasium import spaces
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import ConvertCallback
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.preprocessing import is_image_space
from stable_baselines3.common.vec_env import DummyVecEnv

from fairmetrics.learn.sb3.location_policy import LocationPolicy
from fairmetrics.learn.search.episodes import (
    Env,
    Vector,
    checked_reward,
    count_objectives,
    draw_seeds,
    has_masks,
    play,
)
from fairmetrics.rewards.sb3.vec_env import as_vec_env

Parameters = dict[str, NDArray[Any]]
_SAMPLE_EPISODES, _SAMPLE_STEPS, _LONGEST_HORIZON = 8, 400, 1000
_CERTAIN = 0.95


def default_policy(env: Env) -> str:
    """Name the network that suits the environment's observation."""
    space = env.observation_space
    if LocationPolicy.fits(space) and has_masks(env):
        return "LocationPolicy"
    if isinstance(space, spaces.Dict):
        return "MultiInputPolicy"
    return "CnnPolicy" if is_image_space(space) else "MlpPolicy"


def new_network(env: Env, **ppo: Any) -> BasePolicy:
    """Return an untrained policy, just as PPO would build it for this environment."""
    return Trainer([env], n_steps=2, batch_size=2, **ppo).model.policy


def read_parameters(policy: BasePolicy) -> Parameters:
    return {name: value.cpu().numpy().copy() for name, value in policy.state_dict().items()}


def write_parameters(policy: BasePolicy, parameters: Parameters) -> None:
    policy.load_state_dict({name: torch.tensor(value) for name, value in parameters.items()})


class Trainer:
    """One PPO, or MaskablePPO where there are masks, that trains many policies in turn."""

    def __init__(self, envs: Sequence[Env], policy: str | type[BasePolicy], **ppo: Any) -> None:
        self._envs = [_WeightedSum(env) for env in envs]
        algorithm: Any = MaskablePPO if has_masks(envs[0]) else PPO
        batch = DummyVecEnv([lambda env=env: env for env in self._envs])  # type: ignore[misc]
        network = LocationPolicy if policy == "LocationPolicy" else policy
        self.model: PPO | MaskablePPO = algorithm(network, as_vec_env(batch), **ppo)
        self.model.set_logger(Logger(None, []))

    def typical_reward(self, seed: int) -> Vector:
        """Return the root mean square of each objective's non-zero rewards, or 0 if it has none."""
        rewards, _ = self._sample(seed)
        squares: Vector = (rewards**2).sum(axis=0) / np.count_nonzero(rewards, axis=0).clip(min=1)
        return np.sqrt(squares)

    def train(
        self, weights: Vector, steps: int, seed: int, on_step: Callable[[], object]
    ) -> list[Vector]:
        """Train the model's policy, and return the returns of the episodes that ended, in order.

        The result depends on nothing that was trained before.
        """
        rewards, ending = self._sample(seed)
        horizon = 1 / max(1 - self.model.gamma * (1 - ending), 1 / _LONGEST_HORIZON)
        played: list[Vector] = []
        for env in self._envs:
            env.weights, env.gamma, env.played = weights, self.model.gamma, played
            env.potential = horizon * float(weights @ rewards.mean(axis=0))
        self.model.policy.optimizer.state.clear()
        self.model.learn(steps, ConvertCallback(lambda *_: on_step() is not False))
        return played

    def is_certain(self) -> bool:
        """Say whether the policy all but always took its most likely action in the last rollout."""
        return bool(np.exp(self.model.rollout_buffer.log_probs).mean() > _CERTAIN)

    def _sample(self, seed: int) -> tuple[Vector, float]:
        """Seed the model. Return some rewards of its policy, and the chance that a step is last."""
        self.model.set_random_seed(seed)
        envs, seeds = [env.env for env in self._envs], draw_seeds(_SAMPLE_EPISODES, seed)
        steps = play(self.model.policy, envs, seeds, limit=_SAMPLE_STEPS, deterministic=False)
        _, _, rewards, terminated = zip(*steps, strict=True)
        return np.array(rewards), float(np.mean(terminated))


class _WeightedSum(gym.Wrapper[Any, Any, Any, Any]):
    """Pay the weighted reward, shaped by a constant potential.

    The shaping changes no optimal policy. It keeps the critic's targets near zero, so that the
    critic need not find a new level each time the weights change.
    """

    def __init__(self, env: Env) -> None:
        super().__init__(env)
        self.weights: Vector = np.zeros(count_objectives(env))
        self.potential, self.gamma = 0.0, 1.0
        self.played: list[Vector] = []

    def reset(self, **options: Any) -> tuple[Any, dict[str, Any]]:
        self._earned = np.zeros_like(self.weights)
        return self.env.reset(**options)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        observation, reward, terminated, truncated, _ = self.env.step(action)
        vector = checked_reward(reward, len(self.weights))
        self._earned += vector
        if terminated or truncated:
            self.played.append(self._earned)
        total = float(self.weights @ vector)
        shaping = self.potential * (self.gamma * (not terminated) - 1)
        return observation, total + shaping, terminated, truncated, {}
