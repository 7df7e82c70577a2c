"""What an environment says about itself, and what a trial step of a copy shows."""

import pickle
from contextlib import closing
from typing import Any

import numpy as np
from gymnasium.spaces import Box
from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import CloudpickleWrapper

from fairmetrics.errors import InputError
from fairmetrics.rewards.gains import Roster, Utilities, find_gains, read_gains
from fairmetrics.rewards.wrappers.vector_infos import batched_gains, stepped


def scalar_space() -> Box:
    """Return a wrapper's own `reward_space`, which hides the vector one inside it."""
    return Box(-np.inf, np.inf, ())


def declared_by(env: Any) -> tuple[Any, int | None]:
    """Return the reward space and time limit of a single or vector environment, if it has them."""
    base = env.unwrapped
    if isinstance(env, VectorEnv):
        space = getattr(env, "reward_space", getattr(base, "reward_space", None))
        pooled = isinstance(base, SyncVectorEnv | AsyncVectorEnv)
        spec = base.get_attr("spec")[0] if pooled else base.spec
    else:
        has_space = env.has_wrapper_attr("reward_space")
        space, spec = env.get_wrapper_attr("reward_space") if has_space else None, env.spec
    return space, getattr(spec, "max_episode_steps", None)


def count_agents(env: Any, utilities: Utilities) -> int:
    """Count the gains in one random step of a copy, which leaves the environment as it was."""
    try:
        # Unlike deepcopy, this builds nothing unless every part can be copied.
        twin = pickle.loads(pickle.dumps(CloudpickleWrapper(env))).fn
        with closing(twin):
            twin.reset()
            observation, reward, _, _, info = stepped(twin, twin.action_space.sample())
    except InputError:
        raise
    except Exception as error:
        raise InputError(
            "Pass n=, the number of agents. No reward_space gives it, and the environment could "
            "not be copied and stepped to count them."
        ) from error
    if isinstance(env, VectorEnv):
        found = find_gains(utilities, observation, reward, info)
        shape = batched_gains(found, np.ones(env.num_envs, bool), Roster()).shape[1:]
    else:
        shape = read_gains(utilities, observation, reward, info, Roster()).shape
    if len(shape) != 1:
        raise InputError(
            f"A step gave gains of shape {shape}, not one for each agent. "
            "If they are not in the environment's reward, pass utilities='KEY' for a key of info."
        )
    return int(shape[0])
