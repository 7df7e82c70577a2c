"""Find the trade-offs between a reward's objectives, by the method that suits the environment."""

import inspect
import math
import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Literal

import gymnasium as gym
import numpy as np
from numpy.typing import ArrayLike
from stable_baselines3 import PPO
from stable_baselines3.common.policies import BasePolicy

from fairmetrics.errors import InputError, suggest
from fairmetrics.files import FilePath, check_outputs
from fairmetrics.learn.search.archive import Archive, comparable
from fairmetrics.learn.search.conditioned import Conditioned
from fairmetrics.learn.search.episodes import Env, Vector, count_objectives, has_masks, make_envs
from fairmetrics.learn.search.evolution import Evolution, Plan, WarmStart
from fairmetrics.learn.search.forecast import spread_weights
from fairmetrics.learn.search.front import Front
from fairmetrics.learn.search.scalarised import default_policy
from fairmetrics.learn.search.selection import choose_front
from fairmetrics.learn.search.translation import Translation, parts_to_translate
from fairmetrics.settings import whole

_POPULATION, _LARGEST_POPULATION, _GENERATIONS = 6, 100, 5
_ROLLOUT = 128  # the most steps of one environment in a rollout
_USEFUL_RUN = 2048  # the default number of generations leaves each run at least these steps
_PPO = {"learning_rate": 1e-3, "n_epochs": 4, "ent_coef": 0.01}
_NETWORK = ("policy", "policy_kwargs", "use_sde")
_FREE_TO_CHANGE = ("device", "verbose")


def pareto_search(
    make_env: Callable[[], Env],
    total_steps: int = 1_000_000,
    *,
    method: Literal["auto", "evolution", "conditioned"] = "auto",
    population: int | ArrayLike | None = None,
    generations: int | None = None,
    adapt: bool = True,
    scale: ArrayLike | None = None,
    warm_start: WarmStart | None = None,
    eval_episodes: int = 8,
    eval_env: Callable[[], Env] | None = None,
    final_episodes: int | None = None,
    n_envs: int = 8,
    seed: int = 0,
    checkpoint: FilePath | None = None,
    progress: bool = True,
    policy: str | type[BasePolicy] | None = None,
    **ppo: Any,
) -> Front:
    """Return the non-dominated policies that `total_steps` steps of training find.

    In a random environment, PPO trains a population on weighted sums, which adapt to add most to
    the hypervolume (Smit et al., 2024). In a deterministic one, a single network learns to repeat
    the non-dominated episodes, given their return as its target.

    Args:
        make_env: Returns a new environment with a `reward_space`. All objectives are maximised.
            If it has an `action_masks` method, MaskablePPO takes the place of PPO.
        total_steps: The most steps to train on, over all policies. Evaluation comes on top.
        method: "evolution" or "conditioned". By default, replays under other seeds decide. Only
            evolution has `population`, `generations`, `adapt`, `scale`, `warm_start`, `policy`
            and PPO's arguments, so any of them selects it.
        population: The policies trained in a generation, or their first weights, one row each.
        generations: 5, or fewer on a small budget.
        adapt: False keeps each policy on its first weights, as a baseline.
        scale: What each objective's reward is divided by before it is weighted. By default, the
            range of its returns so far.
        warm_start: Called with each new policy and its weights, to change the policy in place.
        eval_episodes: The episodes that measure a policy's returns, on the same seeds for all.
        eval_env: Makes the environment on which the final front is chosen and measured, such as
            one with whole episodes where `make_env` shortens them.
        final_episodes: The episodes for each policy in each round of that choice. By default,
            `eval_episodes`, or more if they are short.
        checkpoint: A file that is written after each run or round, and resumed if it exists.
        policy: The network. By default it follows from the observation space.
        **ppo: Further arguments of Stable-Baselines3's PPO.
    """
    total_steps, seed = whole(total_steps, "total_steps"), whole(seed, "seed", 0)
    eval_episodes, n_envs = whole(eval_episodes, "eval_episodes"), whole(n_envs, "n_envs")
    if final_episodes is not None:
        final_episodes = whole(final_episodes, "final_episodes")
    _check_keywords(ppo)
    device = ppo.get("device", "auto")
    own = dict[str, object](
        population=population,
        generations=generations,
        adapt=None if adapt else adapt,
        scale=scale,
        warm_start=warm_start,
        policy=policy,
    )
    given = [key for key, value in own.items() if value is not None]
    methods = _open_methods(method, given + [key for key in ppo if key != "device"])
    check_outputs([checkpoint])
    archive = Archive.read(checkpoint) if checkpoint and os.path.exists(checkpoint) else None
    with ExitStack() as stack:
        made = make_envs(make_env, n_envs, stack)
        others = made if eval_env is None else make_envs(eval_env, n_envs, stack, "eval_env")
        _check_alike(made[0], others[0])
        own_network = policy is not None or "policy_kwargs" in ppo
        # A resumed search goes on showing its networks what they were trained on.
        parts = archive.translated if archive else parts_to_translate(made[0], own_network)
        translation = Translation(parts, made[0].observation_space, made[0].action_space)
        envs = list(map(translation.wrap, made))
        judges = envs if eval_env is None else list(map(translation.wrap, others))
        objectives = count_objectives(envs[0])
        weights = _first_weights(population, objectives)
        divisors = None if scale is None else _checked_scale(scale, objectives)
        ppo = _PPO | ppo | {"policy": policy or default_policy(envs[0])}

        def make_plan(budget: int) -> tuple[Plan, dict[str, Any]]:
            affordable = min(max(budget // (len(weights) * _USEFUL_RUN), 1), _GENERATIONS)
            count = affordable if generations is None else whole(generations, "generations")
            steps, arguments = _fit_budget(budget, len(weights) * count, n_envs, ppo)
            return Plan(weights, count, steps, adapt, divisors, eval_episodes, seed), arguments

        plan, arguments = make_plan(total_steps)
        settings = comparable(
            environment=_identity(made[0]),
            total_steps=total_steps,
            n_envs=n_envs,
            eval_env=eval_env and _identity(others[0]),
            final_episodes=final_episodes,
            warm_start=warm_start is not None,
            **vars(plan),
            **{key: value for key, value in arguments.items() if key not in _FREE_TO_CHANGE},
        )
        if checkpoint and archive:
            _check_same_search(checkpoint, archive, settings, methods)
        handed_over: dict[str, Any] = {"spent": 0}
        if (archive.method if archive else methods[0]) == "conditioned":
            # Evolution takes over only with half the budget, and two steps a run in each of `envs`.
            latest = total_steps - max(math.ceil(total_steps / 2), 2 * n_envs * len(weights))
            patience = latest if "evolution" in methods else None
            search = Conditioned(envs, total_steps, seed, patience, device)
            archive = archive or search.begin(settings, parts)
            if archive and not search.run(archive, checkpoint, progress):
                handed_over = {"spent": archive.memory["steps"], "earlier": archive.bequest()}
                archive = None
        if archive is None:
            network = {key: ppo[key] for key in _NETWORK if key in ppo}
            first_scale = np.ones(objectives) if divisors is None else divisors
            archive = Archive(settings, network, first_scale, memory=handed_over, translated=parts)
        if archive.method == "evolution":
            plan, arguments = make_plan(total_steps - archive.memory.get("spent", 0))
            Evolution(plan, envs, arguments, warm_start, checkpoint).run(archive, progress)
        if not archive.final:
            fewest = final_episodes or eval_episodes
            spare = 0 if final_episodes else total_steps // 4
            archive.inherit(archive.memory.pop("earlier", []))
            archive.final = choose_front(archive, judges, fewest, spare, seed, device)
            if checkpoint is not None:
                archive.write(checkpoint)
        return Front(archive, made[0], device)


def _check_keywords(ppo: dict[str, Any]) -> None:
    known = [*inspect.signature(pareto_search).parameters, *inspect.signature(PPO).parameters]
    for name in ppo.keys() - known:
        raise InputError(f"Neither the search nor PPO takes {name!r}.{suggest(name, known)}")


def _open_methods(method: str, of_evolution: list[str]) -> list[str]:
    """Return the methods that the call allows, in the order to try, given evolution's arguments."""
    if method == "auto":
        return ["evolution"] if of_evolution else ["conditioned", "evolution"]
    if method not in ("conditioned", "evolution"):
        raise InputError(
            f'method cannot be {method!r:.60}. Give "auto", "evolution" or "conditioned".'
        )
    if method == "conditioned" and of_evolution:
        raise InputError(
            f'method="conditioned" has no use for {", ".join(of_evolution)}. '
            'Leave that out, or pass method="evolution".'
        )
    return [method]


def _check_alike(env: Env, judge: Env) -> None:
    """Refuse before any training an `eval_env` on which the policies could not play."""

    def outline(one: Env) -> object:
        sizes = map(gym.spaces.flatdim, (one.observation_space, one.action_space))
        return *sizes, count_objectives(one), has_masks(one)

    if judge is not env and outline(judge) != outline(env):
        raise InputError(
            "eval_env must have the observations, actions, masks and objectives of make_env. "
            "To try the policies on another environment, use Front.load and evaluate."
        )


def _first_weights(population: int | ArrayLike | None, objectives: int) -> Vector:
    if population is None:
        return spread_weights(max(_POPULATION, 2 * objectives), objectives)
    if np.isscalar(population):
        return spread_weights(whole(population, "population", 1, _LARGEST_POPULATION), objectives)
    weights = _finite_array(population)
    if (
        weights.shape[1:] != (objectives,)
        or not 1 <= len(weights) <= _LARGEST_POPULATION
        or not ((weights >= 0).all() and weights.any(axis=1).all())
    ):
        raise InputError(
            f"population must be a number of policies from 1 to {_LARGEST_POPULATION}, or a row of "
            f"{objectives} weights for each, none negative and not all zero. It is {population!r}."
        )
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def _checked_scale(scale: ArrayLike, objectives: int) -> Vector:
    divisors = _finite_array(scale)
    if divisors.shape != (objectives,) or not (divisors > 0).all():
        raise InputError(
            f"scale must be {objectives} positive numbers, one for each objective, not {scale!r}."
        )
    return divisors


def _finite_array(values: Any) -> Vector:
    """Return the values as an array, which is empty unless all are finite numbers."""
    try:
        return np.asarray_chkfinite(values, dtype=np.float64)
    except (TypeError, ValueError):
        return np.empty(0)


def _fit_budget(
    total_steps: int, runs: int, n_envs: int, ppo: dict[str, Any]
) -> tuple[int, dict[str, Any]]:
    """Return a run's steps and PPO's arguments, such that whole rollouts stay within the budget."""
    each = total_steps // (runs * n_envs)
    n_steps = ppo.get("n_steps", max(each // math.ceil(max(each, 1) / _ROLLOUT), 2))
    n_steps = whole(n_steps, "n_steps", 2)
    if each < n_steps:
        raise InputError(
            f"total_steps={total_steps:,} is too few for {runs} training runs. Give at least "
            f"{runs * n_envs * n_steps:,}, or lower population, generations, n_envs or n_steps."
        )
    default = {"batch_size": n_steps * n_envs // math.gcd(n_envs, 4)}
    return each // n_steps * n_steps * n_envs, default | ppo | {"n_steps": n_steps}


def _identity(env: Env) -> list[object]:
    spec = env.unwrapped.spec
    made_by = [spec.id, spec.kwargs] if spec else [type(env.unwrapped).__name__]
    limit = env.spec and env.spec.max_episode_steps
    return [*made_by, limit, gym.spaces.flatdim(env.observation_space)]


def _check_same_search(
    checkpoint: FilePath, archive: Archive, settings: dict[str, Any], methods: list[str]
) -> None:
    stored = archive.settings | {"method": archive.method}
    asked = settings | {"method": archive.method if archive.method in methods else methods[0]}
    for key in asked | stored:
        before, now = stored.get(key), asked.get(key)
        if before != now:
            raise InputError(
                f"{os.fspath(checkpoint)!r} holds a search with {key}={before!r}, not {now!r}. "
                "Repeat its arguments to resume it, or name another checkpoint."
            )
