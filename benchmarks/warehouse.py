"""The warehouse's simulation and features, against the rest of a training step in the same run."""

import time
from typing import Any

import gymnasium as gym
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from benchmarks.timing import report
from fairmetrics.envs.warehouse import Warehouse
from fairmetrics.learn import LocationPolicy

# Environments and PPO's arguments: as in pareto_search, and leaner ones.
SETTINGS = {"default": (8, {"n_epochs": 4}), "lean": (16, {"n_epochs": 2})}


class Timed(gym.Wrapper):
    seconds = 0.0

    def step(self, action: Any) -> Any:
        start = time.process_time()
        observation, reward, terminated, truncated, _ = self.env.step(action)
        Timed.seconds += time.process_time() - start
        return observation, float(reward.sum()), terminated, truncated, {}


def main() -> None:
    torch.set_num_threads(1)
    for size, settings, steps in [
        ("S", "default", 16_384),
        ("S", "lean", 16_384),
        ("M", "default", 8_192),
        ("XL", "default", 4_096),
    ]:
        n_envs, ppo = SETTINGS[settings]
        envs = DummyVecEnv([lambda size=size: Timed(Warehouse(size))] * n_envs)
        model = MaskablePPO(LocationPolicy, envs, n_steps=128, batch_size=256, seed=0, **ppo)
        model.learn(1)
        Timed.seconds, start = 0.0, time.process_time()
        model.learn(steps, reset_num_timesteps=False)
        learning = time.process_time() - start - Timed.seconds
        work = f"Warehouse {size}, one step under the {settings} settings"
        report(work, Timed.seconds / steps, "the rest of training", learning / steps)


if __name__ == "__main__":
    main()
