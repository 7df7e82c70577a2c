"""Gymnasium's vector of environments, behind Stable-Baselines3's interface."""

from typing import Any, cast

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import iterate
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from fairmetrics.errors import InputError
from fairmetrics.rewards.gains import VECTOR_REWARD
from fairmetrics.rewards.wrappers.kinds import Pool, copies_have
from fairmetrics.rewards.wrappers.vector_infos import autoreset_mode, splice, stepped


class FromGymnasium(VecEnv):
    """Resets within the step that ends an episode, whichever autoreset mode the vector has."""

    def __init__(self, envs: VectorEnv[Any, Any, Any]) -> None:
        self.env = envs
        self._resets_itself = autoreset_mode(envs) is AutoresetMode.SAME_STEP
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Any:
        observations, _ = self.env.reset(seed=self._seeds[0], options=self._options[0] or None)
        self._reset_seeds()
        self._reset_options()
        return _copy(observations)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, info = stepped(self.env, self._actions)
        observations, rewards, dones = (
            _copy(observations),
            np.array(rewards),
            terminated | truncated,
        )
        infos = self._by_copy(
            splice(info, info["final_info"], dones) if "final_info" in info else info
        )
        if dones.any():
            if self._resets_itself:
                last = info["final_obs"]
            else:
                last = list(iterate(self.env.observation_space, observations))
                observations = _copy(observations, self._restart(dones), dones)
            for row in np.flatnonzero(dones):
                infos[row]["terminal_observation"] = last[row]
                infos[row]["TimeLimit.truncated"] = not terminated[row]
        return observations, rewards, dones, infos

    def _by_copy(self, info: dict[str, Any]) -> list[dict[str, Any]]:
        """Pass on only a fair wrapper's gains and flat figures. Splitting all the rest is slow."""
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for key, column in info.items():
            if key == VECTOR_REWARD or str(key).startswith("fairness/"):
                for row in np.flatnonzero(info.get(f"_{key}", [True] * self.num_envs)).tolist():
                    infos[row][key] = column[row]
        return infos

    def _restart(self, dones: NDArray[np.bool_]) -> Any:
        if dones.all():
            return self.env.reset()[0]
        if not isinstance(self.env.unwrapped, Pool):
            raise InputError(
                f"{type(self.env.unwrapped).__name__} ended only some of its episodes, and may "
                "not be able to reset those alone. Give it the autoreset mode SAME_STEP."
            )
        return self.env.reset(options={"reset_mask": dones.copy()})[0]

    def close(self) -> None:
        self.env.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        holder = self.env if hasattr(self.env, attr_name) else self.env.unwrapped
        return [getattr(holder, attr_name) for _ in self._get_indices(indices)]

    def has_attr(self, attr_name: str) -> bool:
        base = self.env.unwrapped
        if hasattr(self.env, attr_name) or hasattr(base, attr_name):
            return True
        return (
            attr_name == "action_masks" and isinstance(base, Pool) and copies_have(base, attr_name)
        )

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        setattr(self.env.unwrapped, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if hasattr(self.env.unwrapped, "call"):
            results = self.get_attr("call")[0](method_name, *args, **kwargs)
        else:
            results = self.get_attr(method_name)[0](*args, **kwargs)
        return [results[row] for row in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: Any, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


class FromSuperSuit(FromGymnasium):
    """SuperSuit's vector of agents. Its own adapter takes no seed, and finds no attribute."""

    def __init__(self, envs: Any) -> None:
        self.env = envs
        VecEnv.__init__(self, envs.num_envs, envs.observation_space, envs.action_space)

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, listed = self.env.step(self._actions)
        dones, infos = np.logical_or(terminated, truncated), list(map(dict, cast(Any, listed)))
        for row in np.flatnonzero(dones):
            infos[row]["TimeLimit.truncated"] = not terminated[row]
        return _copy(observations), np.array(rewards), dones, infos


def _copy(batch: Any, other: Any = None, rows: NDArray[np.bool_] | None = None) -> Any:
    """Copy a batch of observations, taking some `rows` from an `other`."""
    if isinstance(batch, dict):
        return {key: _copy(part, other and other[key], rows) for key, part in batch.items()}
    copied = np.array(batch)
    if rows is not None:
        copied[rows] = other[rows]
    return copied
