"""The rewards that are compared, and how one shared policy is trained and tested on each."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np
import supersuit
from stable_baselines3 import PPO
from stable_baselines3.common.utils import LinearSchedule
from stable_baselines3.common.vec_env import VecEnv, VecNormalize

from fairmetrics import learn, rewards
from fairmetrics.envs import job_scheduling

PPO_SETTINGS: dict[str, Any] = {
    "learning_rate": LinearSchedule(2e-3, 0, 1),
    "n_steps": 32,
    "batch_size": 512,
    "n_epochs": 4,
    "gamma": 0.98,
    "ent_coef": 0.01,
}
# Copy k of a vector is reset with its seed plus k, so near seeds would share their episodes.
_SEED_SPACING = 1_000
_FIRST_TEST_SEED = 1_000_000


@dataclass(frozen=True)
class Budget:
    """Each of `copies` grids plays so many `episodes` in training, and one more in the test."""

    copies: int = 32
    episodes: int = 5
    episode_steps: int = 1_000


@dataclass(frozen=True)
class Method:
    """The options of `ParallelFairReward`, and whether PPO's rewards are normalised."""

    notion: str
    credit: str
    offset: float = 0.0
    observe: Any = True
    normalise: bool = False

    def vector(self, budget: Budget) -> VecEnv:
        """Return a vector with a row for each agent of each copy."""
        env = rewards.ParallelFairReward(
            job_scheduling.parallel_env(max_cycles=budget.episode_steps),
            self.notion,
            credit=self.credit,
            offset=self.offset,
            observe=self.observe,
            horizon=budget.episode_steps,
        )
        agents = supersuit.pettingzoo_env_to_vec_env_v1(env)
        return learn.as_vec_env(supersuit.concat_vec_envs_v1(agents, budget.copies))

    def train(self, budget: Budget, seed: int) -> PPO:
        envs = self.vector(budget)
        if self.normalise:
            envs = VecNormalize(envs, norm_obs=False, gamma=PPO_SETTINGS["gamma"])
        model = PPO("MlpPolicy", envs, seed=seed * _SEED_SPACING, device="cpu", **PPO_SETTINGS)
        return model.learn(envs.num_envs * budget.episodes * budget.episode_steps)

    def test(self, model: Any, budget: Budget, seed: int) -> list[list[float]]:
        """Return each agent's utility in each fresh episode, by the environment's own rewards."""
        envs = self.vector(budget)
        envs.seed(_FIRST_TEST_SEED + seed * _SEED_SPACING)
        observations, agents = envs.reset(), envs.num_envs // budget.copies
        totals = np.zeros((budget.copies, agents))
        for _ in range(budget.episode_steps):
            observations, _, _, infos = envs.step(model.predict(observations)[0])
            totals += [info["vector_reward"] for info in infos[::agents]]
        return (totals / budget.episode_steps).tolist()

    def run(self, budget: Budget, seed: int) -> dict[str, Any]:
        start = time.process_time()
        utilities = self.test(self.train(budget, seed), budget, seed)
        return {"utilities": utilities, "seconds": time.process_time() - start}


METHODS = {
    "Team credit, Nash welfare": Method("nash", "team", offset=1),
    "Team credit, Nash welfare, own gap only": Method("nash", "team", offset=1, observe="gap"),
    "Team credit, Nash welfare, own total only": Method("nash", "team", offset=1, observe="own"),
    "Team credit, GGF": Method("ggf", "team"),
    "Marginal credit, GGF": Method("ggf", "marginal"),
    # What an agent adds to the total is their own reward. The wrapper gives the same observation.
    "Selfish": Method("total", "marginal"),
    "Fair-efficient reward": Method("ggf", "fair_efficient"),
    # Envy makes these rewards up to 67 times the environment's.
    "Inequity aversion": Method("ggf", "inequity_aversion", normalise=True),
}
