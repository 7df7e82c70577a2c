"""Let the networks play environments whose spaces Stable-Baselines3 misreads or refuses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces, wrappers
from gymnasium.vector.utils import batch_space, iterate
from stable_baselines3.common.preprocessing import is_image_space

from fairmetrics.errors import InputError
from fairmetrics.learn.search.episodes import Env

_ACTION, _OBSERVATION = "action", "observation"
_SMALLEST_IMAGE = 36  # the default convolutions leave nothing of a shorter side


def parts_to_translate(env: Env, own_network: bool) -> list[str]:
    """Name the action and the parts of the observation that a network cannot take as they are."""
    actions, observations = env.action_space, env.observation_space
    if not (isinstance(actions, spaces.Box) or _is_discrete(actions)):
        raise InputError(
            f"The search cannot choose actions from {actions!r:.80}. Offer it a Box, or a flat "
            "Discrete, MultiDiscrete or MultiBinary, through gymnasium.wrappers.TransformAction."
        )
    if not observations.is_np_flattenable:
        raise InputError(
            f"The search needs observations of a fixed size, not {observations!r:.80}. "
            "Pad them in gymnasium.wrappers.TransformObservation."
        )

    def is_readable(space: spaces.Space[Any]) -> bool:
        if not isinstance(space, spaces.Box):
            return isinstance(space, spaces.MultiBinary) or (_is_discrete(space) and _at_0(space))
        if is_image_space(space) and not own_network:
            return sorted(space.shape)[1] >= _SMALLEST_IMAGE
        return bool(space.shape)

    named = {_OBSERVATION: observations}
    if isinstance(observations, spaces.Dict):
        named = {_entry(key): space for key, space in observations.items()}
    parts = [name for name, space in named.items() if not is_readable(space)]
    is_whole = isinstance(actions, spaces.Box) and np.issubdtype(actions.dtype, np.integer)
    return [*parts, _ACTION] if is_whole or not _at_0(actions) else parts


@dataclass(frozen=True)
class Translation:
    """Flattens the named parts of an observation, and shifts or rounds a network's actions."""

    parts: Sequence[str] = ()
    observations: Any = None
    actions: Any = None

    def wrap(self, env: Env) -> Env:
        """Return the environment as the network sees it."""
        if set(self.parts) - {_ACTION}:
            space = self._change(self.observations, lambda space, _: spaces.flatten_space(space))
            space = spaces.Dict(list(space.items())) if isinstance(space, dict) else space
            flatten = partial(self._change, change=spaces.flatten)
            env = wrappers.TransformObservation(env, flatten, space)
        if _ACTION in self.parts:
            env = wrappers.TransformAction(env, self.action, _network_actions(self.actions))
        return env

    def observation(self, observation: Any) -> Any:
        """Translate one observation, or a batch of them."""
        return self._change(observation, _flatten_any)

    def action(self, action: Any) -> Any:
        if _ACTION not in self.parts:
            return action
        start = getattr(self.actions, "start", 0)
        return (np.rint(action) + start).astype(self.actions.dtype)

    def _change(self, whole: Any, change: Any) -> Any:
        """Apply `change(space, part)` to each named part of an observation."""
        if _OBSERVATION in self.parts:
            return change(self.observations, whole)
        if not (isinstance(self.observations, spaces.Dict) and self.parts):
            return whole
        return {
            key: change(space, whole[key]) if _entry(key) in self.parts else whole[key]
            for key, space in self.observations.items()
        }


def _entry(key: str) -> str:
    return f"{_OBSERVATION}[{key}]"


def _is_discrete(space: spaces.Space[Any]) -> bool:
    kinds = spaces.Discrete | spaces.MultiDiscrete | spaces.MultiBinary
    return isinstance(space, kinds) and len(space.shape or ()) <= 1


def _at_0(space: spaces.Space[Any]) -> bool:
    return not np.any(getattr(space, "start", 0))


def _network_actions(space: Any) -> spaces.Space[Any]:
    if isinstance(space, spaces.Box):
        return spaces.Box(space.low.astype(np.float32), space.high.astype(np.float32))
    return spaces.MultiDiscrete(space.nvec) if space.shape else spaces.Discrete(space.n)


def _flatten_any(space: Any, value: Any) -> Any:
    leaf, sample = space, value
    while isinstance(leaf, spaces.Dict | spaces.Tuple):
        key: Any = next(iter(leaf)) if isinstance(leaf, spaces.Dict) else 0
        leaf, sample = leaf[key], sample[key]
    if np.ndim(sample) == len(leaf.shape or ()):
        return spaces.flatten(space, value)
    return np.array([spaces.flatten(space, one) for one in iterate(batch_space(space), value)])
