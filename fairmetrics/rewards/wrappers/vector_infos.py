"""Edit some environments' rows in what a Gymnasium vector environment returns."""

from functools import partial
from traceback import walk_tb
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import concatenate, create_empty_array, iterate

from fairmetrics.errors import InputError
from fairmetrics.rewards.checks import Floats, Mask, floats
from fairmetrics.rewards.gains import Roster, Utilities, find_gains

Infos = dict[str, Any]


def splice(base: Any, top: Any, rows: Mask) -> Any:
    """Return batched infos or observations that have `rows` from `top`, and the rest from `base`.

    Where one side lacks a key its rows are blank, which also clears them in the `_key` mask.
    """
    either = base if top is None else top
    if isinstance(either, dict):
        base, top = base or {}, top or {}
        return {key: splice(base.get(key), top.get(key), rows) for key in base | top}
    if isinstance(either, tuple) and all(isinstance(part, str) for part in either):
        return tuple(top[i] if row else base[i] for i, row in enumerate(rows))
    if isinstance(either, tuple):
        return tuple(splice(*parts, rows) for parts in zip(base or top, top or base, strict=True))
    if not isinstance(either, np.ndarray) or either.shape[:1] != rows.shape:
        return either
    blank = np.full_like(either, None) if either.dtype == object else np.zeros_like(either)
    chosen = rows.reshape(-1, *[1] * (either.ndim - 1))
    return np.where(chosen, blank if top is None else top, blank if base is None else base)


def entry(key: str, value: Any, rows: Mask) -> Infos:
    """Return a key of the infos, with the mask that says which environments have it."""
    return {key: value, f"_{key}": rows.copy()}


def scatter(values: Any, rows: Mask) -> Any:
    """Return one row for each environment: `values` at `rows`, and 0 elsewhere."""
    full = np.zeros((len(rows), *values.shape[1:]))
    full[rows] = values
    return full


def batched_gains(column: Any, live: Mask, roster: Roster) -> Floats:
    """Return a row of gains for each environment, however Gymnasium has batched them."""
    if isinstance(column, dict):
        masks = {f"_{name}" for name in column}
        named = {name: gains for name, gains in column.items() if name not in masks}
        return floats(roster.listed(named, np.zeros(len(live)))).T
    # Lists are batched as objects, with None for an environment that has just reset.
    if isinstance(column, np.ndarray) and column.dtype.hasobject:
        return floats(scatter(floats(column[live].tolist()), live))
    return floats(column)


def autoreset_mode(env: Any) -> AutoresetMode:
    """Return a vector's own mode. Gymnasium 1.2.0 shares `metadata` between all vectors."""
    declared = env.metadata.get("autoreset_mode", AutoresetMode.NEXT_STEP)
    return AutoresetMode(getattr(env.unwrapped, "autoreset_mode", declared))


def stepped(env: Any, actions: Any) -> Any:
    """Step a vector, and say why if it has no room for its copies' rewards."""
    try:
        return env.step(actions)
    except ValueError as error:
        *_, (frame, _) = walk_tb(error.__traceback__)
        in_pool = frame.f_globals.get("__name__", "").endswith("sync_vector_env")
        if not (in_pool and "with a sequence" in str(error)):
            raise
        raise InputError(
            "Gymnasium's own vectors hold one reward for each copy, but this environment pays one "
            "for each agent. Put the copies in MO-Gymnasium's MOSyncVectorEnv or "
            "MOAsyncVectorEnv, or wrap each in FairReward first."
        ) from error


def step_gains(
    env: Any,
    mode: AutoresetMode,
    utilities: Utilities,
    outcome: tuple[Any, Any, Infos],
    done: Mask,
    live: Mask,
    roster: Roster,
) -> Floats:
    """Return the gains in a step's observations, rewards and infos. Only `live` rows count."""
    observations, rewards, infos = outcome
    if mode is AutoresetMode.SAME_STEP and utilities is not None and done.any():
        if callable(utilities):
            observations = _last_observations(env, observations, infos, done)
        infos = splice(infos, infos.get("final_info", infos), done)
    found = find_gains(utilities, observations, rewards, infos)
    if isinstance(utilities, str) and (lacks := live & ~infos.get(f"_{utilities}", live)).any():
        raise InputError(
            f"utilities={utilities!r} must be a key of every step's info, "
            f"but environment {lacks.argmax()} left it out."
        )
    return batched_gains(found, live, roster)


def _last_observations(env: Any, observations: Any, infos: Infos, done: Mask) -> Any:
    """Return what each environment saw after its action, before any reset in the same step."""
    rows = iterate(env.observation_space, observations)
    last = [infos["final_obs"][i] if done[i] else row for i, row in enumerate(rows)]
    empty: Any = create_empty_array(env.single_observation_space, env.num_envs)
    return concatenate(env.single_observation_space, last, empty)


def keep_fractions(env: Any) -> None:
    """Stop a vector environment from truncating its infos to the first environment's integers."""
    env.unwrapped._add_info = partial(_add_info, env.unwrapped)


def _add_info(env: Any, infos: Infos, info: Infos, row: int) -> Any:
    for key, value in info.items():
        column = infos.get(key)
        if isinstance(column, np.ndarray) and column.dtype.kind in "biu":
            given = np.asarray(value).dtype
            if given.kind in "iuf":
                infos[key] = column.astype(np.promote_types(column.dtype, given), copy=False)
    return type(env)._add_info(env, infos, info, row)
