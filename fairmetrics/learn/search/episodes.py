"""Play a policy's episodes side by side, so that one pass of the network serves them all."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

import gymnasium as gym
import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from stable_baselines3.common.policies import BasePolicy

from fairmetrics.errors import InputError
from fairmetrics.rewards.sb3.vec_env import stack

Env = gym.Env[Any, Any]
Vector = NDArray[np.float64]
LONGEST_EPISODE = 200_000
# Smaller seeds are never drawn, so they are free for users to evaluate on.
FIRST_SEED = 2**30
TRIAL, EVALUATION, CHOICE, SETUP, FINAL = range(5)  # independent streams of seeds
# A policy that samples is random even where the environment is not, so it plays at least these.
_FEWEST_SAMPLED = 8
_MOST_EPISODES = 256


class Step(NamedTuple):
    episode: int
    number: int
    reward: Vector
    terminated: bool


def make_envs(
    make_env: Callable[[], Env], count: int, stack: ExitStack, name: str = "make_env"
) -> list[Env]:
    envs = [make_env() for _ in range(count)] if callable(make_env) else [make_env]
    fresh = {id(env.unwrapped) for env in envs if isinstance(env, gym.Env)}
    if not callable(make_env) or len(fresh) < count:
        raise InputError(
            f"{name} must be a function that returns a new Gymnasium environment on each call, "
            'such as lambda: gymnasium.make("fairmetrics/Warehouse-v0").'
        )
    return [stack.enter_context(env) for env in envs]


def has_masks(env: Env) -> bool:
    return env.has_wrapper_attr("action_masks")


def count_objectives(env: Env) -> int:
    """Return the length of the vector reward: as `reward_space` says, or as one step shows."""
    if env.has_wrapper_attr("reward_space"):
        shape = env.get_wrapper_attr("reward_space").shape
    else:
        env.reset(seed=FIRST_SEED)
        action = env.action_space.sample()
        if has_masks(env) and isinstance(env.action_space, gym.spaces.Discrete):
            action = env.action_space.start + np.argmax(env.get_wrapper_attr("action_masks")())
        shape = np.asarray(env.step(action)[1]).shape
    if len(shape) != 1:
        raise InputError(
            "The search needs a vector reward. Return one number for each objective from step(), "
            "and describe them in the environment's reward_space, as MO-Gymnasium does."
        )
    return int(shape[0])


def checked_reward(reward: Any, objectives: int) -> Vector:
    vector = np.asarray(reward, dtype=np.float64)
    if vector.shape != (objectives,) or not np.isfinite(vector).all():
        raise InputError(
            f"The environment gave the reward {reward!r}, where the search needs "
            f"{objectives} finite numbers. Remove any wrapper that combines them into one."
        )
    return vector


def draw_seeds(count: int, *key: int) -> list[int]:
    """Return seeds that depend on `key` alone. None is below `FIRST_SEED`."""
    seeds: list[int] = np.random.default_rng(key).integers(FIRST_SEED, 2**31, count).tolist()
    return seeds


def mean_return(returns: ArrayLike) -> Vector:
    """Return the mean of some episodes' returns, which is exact where they are all the same."""
    rows = np.asarray(returns)
    mean: Vector = rows[0] + (rows - rows[0]).mean(axis=0)
    return mean


def evaluate(
    policy: BasePolicy, envs: Sequence[Env], seeds: Sequence[int], deterministic: bool = True
) -> Vector:
    """Return the undiscounted return of one whole episode for each seed."""
    return _measure(policy, envs, seeds, deterministic)[0]


def estimate(
    policy: BasePolicy,
    envs: Sequence[Env],
    key: Sequence[int],
    deterministic: bool,
    fewest: int,
    steps: int,
    capped: bool = True,
) -> Vector:
    """Return the returns of `fewest` episodes, or of more if more fit in about `steps` steps.

    The same `key` gives every policy the same seeds. A `capped` estimate can miss rare outcomes.
    """
    fewest = fewest if deterministic else max(fewest, _FEWEST_SAMPLED)
    first, spent = _measure(policy, envs, draw_seeds(fewest, *key), deterministic)
    affordable = fewest * steps // spent
    more = draw_seeds(min(affordable, _MOST_EPISODES) if capped else affordable, *key)[fewest:]
    return np.vstack([first, evaluate(policy, envs, more, deterministic)]) if more else first


def _measure(
    policy: BasePolicy, envs: Sequence[Env], seeds: Sequence[int], deterministic: bool
) -> tuple[Vector, int]:
    """Return the episodes' returns and their total steps. The seeds fix sampled actions too."""
    returns, steps = np.zeros((len(seeds), count_objectives(envs[0]))), 0
    with torch.random.fork_rng([policy.device] if policy.device.type == "cuda" else []):
        torch.manual_seed(draw_seeds(1, *map(int, seeds))[0])
        for step in play(policy, envs, seeds, limit=None, deterministic=deterministic):
            returns[step.episode] += step.reward
            steps += 1
    return returns, steps


def play(
    policy: BasePolicy,
    envs: Sequence[Env],
    seeds: Sequence[int],
    *,
    limit: int | None,
    deterministic: bool,
) -> Iterator[Step]:
    """Yield up to `limit` steps of one episode for each seed, on all the environments at once."""
    objectives, masked = count_objectives(envs[0]), has_masks(envs[0])
    for first in range(0, len(seeds), len(envs)):
        env_of = dict(zip(range(first, len(seeds)), envs, strict=False))
        live = {i: env.reset(seed=int(seeds[i]))[0] for i, env in env_of.items()}
        for number in range(limit or LONGEST_EPISODE):
            masks = [env_of[i].get_wrapper_attr("action_masks")() for i in live if masked]
            options: dict[str, Any] = {"action_masks": np.stack(masks)} if masked else {}
            batch = stack(list(live.values()))
            actions, _ = policy.predict(batch, deterministic=deterministic, **options)
            for i, action in zip(list(live), actions, strict=True):
                live[i], reward, terminated, truncated, _ = env_of[i].step(action)
                yield Step(i, number, checked_reward(reward, objectives), bool(terminated))
                if terminated or truncated:
                    del live[i]
            if not live:
                break
        if live and not limit:
            raise endless()


def endless() -> InputError:
    return InputError(
        f"An episode did not end within {LONGEST_EPISODE:,} steps. "
        "Wrap the environment in gymnasium.wrappers.TimeLimit."
    )
