"""The budget, the tuned rules and the search. Each resumes from the files that it leaves."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

from fairmetrics import learn
from fairmetrics.envs.warehouse import Warehouse, congestion_aware
from fairmetrics.learn.search.episodes import Vector
from studies.common import remembered

from .credit import PromptCredit
from .tuning import Weights, cross_entropy, policy_iteration
from .warm_start import imitate

# What each policy would give, in seconds, for a kilogram less of standard deviation.
PRICES = (0, 0.2, 0.4, 1.2)
# The strength at which the teacher makes about the same trade, for each second of the price.
_STRENGTH = 0.02
_SECONDS_PER_UNIT = 3
_PPO = {
    "gamma": 0.995,
    "gae_lambda": 0.97,
    "learning_rate": lambda left: 3e-3 * left,
    # With no bonus, a policy only grows surer of its teacher's choices and stops exploring.
    "ent_coef": 0.04,
    "n_epochs": 2,
    "batch_size": 512,
}


@dataclass(frozen=True)
class Budget:
    # Rounds, and the steps of each of the 32 warehouses in a round.
    rule_tuning: tuple[int, int] = (30, 1_000)
    linear_tuning: tuple[int, int] = (2, 8_000)
    imitation_steps: int = 8_000
    run_steps: int = 393_216
    n_envs: int = 32
    short_episode: int = 2_000
    final_episodes: int = 8
    picks: int = 5_000
    test_seeds: range = range(1000, 1020)
    larger_seeds: range = range(2000, 2005)


def tuned_rule(budget: Budget, folder: Path) -> Weights:
    """Return the keywords of `congestion_aware`, tuned from the nearest rule."""
    job = partial(cross_entropy, *budget.rule_tuning)
    return remembered(folder, "rule", job.args, job)


def tuned_linear(budget: Budget, folder: Path) -> Weights:
    """Return a weight for every efficiency feature, tuned from the rule."""
    job = partial(policy_iteration, tuned_rule(budget, folder), *budget.linear_tuning)
    return remembered(folder, "linear", job.args, job)


def train(budget: Budget, folder: Path, seed: int) -> learn.Front:
    """Return the front that PPO reaches from the tuned rule."""
    rule = tuned_rule(budget, folder)

    def short_env() -> gym.Env[Any, Any]:
        env = PromptCredit(Warehouse(picks=budget.picks))
        return gym.wrappers.TimeLimit(env, budget.short_episode)

    def warm_start(policy: Any, weights: Vector) -> None:
        teacher = congestion_aware(_STRENGTH * weights[1] / weights[0], **rule)
        imitate(policy, teacher, short_env(), budget.imitation_steps, budget.imitation_steps // 8)

    return learn.pareto_search(
        short_env,
        len(PRICES) * budget.run_steps,
        method="evolution",
        population=[[1, price] for price in PRICES],
        generations=1,
        scale=np.full(2, _SECONDS_PER_UNIT),
        warm_start=warm_start,
        eval_episodes=1,
        eval_env=lambda: Warehouse(picks=budget.picks),
        final_episodes=budget.final_episodes,
        n_envs=budget.n_envs,
        seed=seed,
        checkpoint=folder / f"seed-{seed}.zip",
        progress=False,
        **_PPO,
    )
