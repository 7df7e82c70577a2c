"""Play episodes in each kind of environment, and yield every step's gains.

A vector plays in rounds of one episode for each copy, and a round waits for its longest episode.
Taking the first episodes to end would favour short ones.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv

from fairmetrics.errors import InputError
from fairmetrics.rewards.checks import Floats, Mask, floats
from fairmetrics.rewards.gains import (
    VECTOR_REWARD,
    Roster,
    Utilities,
    check_utilities,
    read_agents_gains,
    read_gains,
)
from fairmetrics.rewards.playing.actor import Actor
from fairmetrics.rewards.playing.holding import hold_networks, hold_normalisers, normaliser_of
from fairmetrics.rewards.playing.lost_normaliser import Watch
from fairmetrics.rewards.wrappers.kinds import Pool, chain, copies_have, is_supersuit, is_vec_env
from fairmetrics.rewards.wrappers.vector_infos import (
    autoreset_mode,
    keep_fractions,
    step_gains,
    stepped,
)


class Player(NamedTuple):
    """Plays a round from a seed, for so many episodes. Gains have a row for each."""

    play: Callable[[int, int], Iterator[Floats]]
    copies: int
    action_spaces: list[Any]
    watch: Watch


def player(
    env: Any, policy: Any, deterministic: bool, utilities: Utilities, undo: ExitStack
) -> Player:
    """Return the player for this kind of environment. `undo` takes back what it changes there."""
    if is_supersuit(env):
        raise InputError(
            "The rows of SuperSuit's vector are agents. Pass the PettingZoo environment inside it."
        )
    is_parallel = not is_vec_env(env) and hasattr(env, "possible_agents")
    utilities = check_utilities(utilities, by_agent=is_parallel)
    if not is_parallel:
        _require_same_observations(env, policy)
    normalised = hold_normalisers(env, policy, undo)
    hold_networks(policy, undo)
    watch = Watch(None if normalised or normaliser_of(policy) else policy)
    actor = partial(Actor, deterministic=deterministic, watch=watch, normalise=not normalised)
    if isinstance(env, gymnasium.Env):
        play = partial(_play, env, actor(policy), utilities, _roster(env))
        return Player(play, 1, [env.action_space], watch)
    if isinstance(env, VectorEnv):
        if utilities is not None:
            keep_fractions(env)
        play = partial(_play_vector, env, actor(policy), utilities, _roster(env))
        return Player(play, env.num_envs, [env.action_space, env.single_action_space], watch)
    if is_vec_env(env):
        from fairmetrics.rewards.sb3.vec_env import as_vec_env

        play = partial(_play_vec_env, as_vec_env(env), actor(policy), utilities, Roster())
        return Player(play, env.num_envs, [env.action_space], watch)
    if not is_parallel or hasattr(env, "agent_iter"):
        raise InputError(
            "evaluate runs a Gymnasium environment, a vector of them or a PettingZoo parallel "
            f"environment, not {type(env).__name__}."
        )
    policies = policy if isinstance(policy, Mapping) else dict.fromkeys(env.possible_agents, policy)
    actors = {agent: actor(policies.get(agent)) for agent in env.possible_agents}
    play = partial(_play_parallel, env, actors, utilities)
    return Player(play, 1, [env.action_space(agent) for agent in actors], watch)


def _require_same_observations(env: Any, policy: Any) -> None:
    space = getattr(
        env, "single_observation_space" if isinstance(env, VectorEnv) else "observation_space", None
    )
    given = getattr(space, "shape", None)
    trained = getattr(getattr(policy, "observation_space", None), "shape", None)
    # Sorted, since Stable-Baselines3 moves an image's channels first.
    if hasattr(policy, "get_env") and given and trained and sorted(given) != sorted(trained):
        raise InputError(
            f"The model was trained on observations of shape {trained}, but the environment's have "
            f"{given}. Wrap it as in training: a fair wrapper adds to the observation too."
        )


def _roster(env: Any) -> Roster:
    """Return the agents' order in a fair wrapper, or a new one."""
    ledgers = (vars(layer)["ledger"] for layer in chain(env) if "ledger" in vars(layer))
    return getattr(next(ledgers, None), "roster", Roster())


def _source(utilities: Utilities, reward: Any, info: Any, axes: int = 0) -> Utilities:
    """Where the reward has been made one number, the gains are beside it in the info."""
    is_summed = utilities is None and VECTOR_REWARD in info and np.ndim(reward) == axes
    return VECTOR_REWARD if is_summed else utilities


def _play(
    env: Any, act: Actor, utilities: Utilities, roster: Roster, seed: int, _: int
) -> Iterator[Floats]:
    def masks() -> Any:
        has_method = env.has_wrapper_attr("action_masks")
        return env.get_wrapper_attr("action_masks")() if has_method else info.get("action_mask")

    observation, info = env.reset(seed=seed)
    act.restart()
    terminated = truncated = False
    while not (terminated or truncated):
        observation, reward, terminated, truncated, info = env.step(act(observation, masks))
        source = _source(utilities, reward, info)
        yield read_gains(source, observation, reward, info, roster)[np.newaxis]


def _play_parallel(
    env: Any, actors: dict[Any, Actor], utilities: Utilities, seed: int, _: int
) -> Iterator[Floats]:
    def masks(agent: Any) -> Any:
        holders = observations[agent], infos.get(agent)
        found = (h["action_mask"] for h in holders if isinstance(h, Mapping) and "action_mask" in h)
        return next(found, None)

    is_wrapped = utilities is None and any("ledger" in vars(layer) for layer in chain(env))
    observations, infos = env.reset(seed=seed)
    for actor in actors.values():
        actor.restart()
    while env.agents:
        actions = {
            each: actors[each](observations[each], partial(masks, each)) for each in env.agents
        }
        observations, rewards, _, _, infos = env.step(actions)
        if is_wrapped:
            gains = floats(infos[next(iter(rewards))][VECTOR_REWARD])
        else:
            gains = read_agents_gains(utilities, actors, observations, rewards, infos)
        yield gains[np.newaxis]


def _play_vector(
    env: Any, act: Actor, utilities: Utilities, roster: Roster, seed: int, episodes: int
) -> Iterator[Floats]:
    def masks() -> Any:
        for layer in chain(env):
            if hasattr(layer, "action_masks"):
                return layer.action_masks()
        if isinstance(layer, Pool) and copies_have(layer, "action_masks"):
            return np.stack(layer.call("action_masks"))
        return infos.get("action_mask")

    mode, live = autoreset_mode(env), np.arange(env.num_envs) < episodes
    observations, infos = env.reset(seed=seed)
    act.restart(env.num_envs)
    while live.any():
        actions = _one_each(act(observations, masks), env.num_envs, env.single_action_space)
        observations, rewards, terminated, truncated, infos = stepped(env, actions)
        done = np.logical_or(terminated, truncated)
        source = _source(utilities, rewards, infos | infos.get("final_info", {}), axes=1)
        gains = step_gains(env, mode, source, (observations, rewards, infos), done, live, roster)
        yield _of_live(gains, live)[:episodes]
        live &= ~done
        if mode is AutoresetMode.DISABLED and live.any() and done.any():
            observations, infos = env.reset(options={"reset_mask": done})


def _play_vec_env(
    env: Any, act: Actor, utilities: Utilities, roster: Roster, seed: int, episodes: int
) -> Iterator[Floats]:
    def masks() -> Any:
        return np.stack(env.env_method("action_masks")) if env.has_attr("action_masks") else None

    def gains_of(row: int) -> Any:
        info = infos[row]
        if utilities is None:
            return info.get(VECTOR_REWARD, rewards[row])
        seen = info.get("terminal_observation", _row(observations, row))
        if normaliser:
            seen = normaliser.unnormalize_obs(seen)
        reward = rewards[row] if is_wrapped else info.get(VECTOR_REWARD, rewards[row])
        return read_gains(utilities, seen, reward, info, roster)

    is_wrapped = env.has_attr("ledger")
    normaliser = next((layer for layer in chain(env) if "norm_obs" in vars(layer)), None)
    live = np.arange(env.num_envs) < episodes
    env.seed(seed)
    observations = env.reset()
    act.restart(env.num_envs)
    while live.any():
        actions = _one_each(act(observations, masks), env.num_envs, env.action_space)
        observations, rewards, dones, infos = env.step(actions)
        yield _of_live(floats([gains_of(row) for row in range(env.num_envs)]), live)[:episodes]
        live &= ~dones


def _row(batch: Any, row: int) -> Any:
    return (
        {key: part[row] for key, part in batch.items()} if isinstance(batch, dict) else batch[row]
    )


def _one_each(actions: Any, copies: int, space: Any) -> Any:
    if space.shape is None:
        return actions
    if np.shape(actions) != (copies, *space.shape):
        raise InputError(
            f"On a vector environment, the policy gets all {copies} observations at once and must "
            f"return actions of shape {(copies, *space.shape)}, not {np.shape(actions)}."
        )
    return np.asarray(actions)


def _of_live(gains: Floats, live: Mask) -> Floats:
    """Clear the rows of the copies whose episode is over."""
    if gains.shape[:1] != live.shape:
        raise InputError(
            f"A step gave gains of shape {gains.shape}, not a row for each of the {len(live)} "
            "copies. A function in utilities= gets the whole batch."
        )
    gains[~live] = 0.0
    return gains
