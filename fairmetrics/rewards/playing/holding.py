"""Hold what training has measured still during an evaluation, and put everything back after it."""

from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.rewards.wrappers.kinds import chain

_SETTINGS = "norm_obs", "obs_rms", "norm_obs_keys", "clip_obs", "epsilon"


def normaliser_of(policy: Any) -> Any:
    """Return the VecNormalize that a model was trained in, or None."""
    return policy.get_vec_normalize_env() if hasattr(policy, "get_vec_normalize_env") else None


def hold_normalisers(env: Any, policy: Any, undo: ExitStack) -> bool:
    """Hold the statistics of training still, and say whether a VecNormalize applies them."""
    _hold_gymnasiums(env, policy, undo)
    trained = normaliser_of(policy)
    layers = [layer for layer in chain(env) if "norm_obs" in getattr(layer, "__dict__", {})]
    if trained and trained.norm_obs:
        _require_same_place(trained, layers[0] if layers else env)
    for layer in layers:
        _hold(undo, layer, training=False, norm_reward=False)
        if trained:
            _hold(undo, layer, **{x: vars(trained)[x] for x in vars(trained).keys() & _SETTINGS})
        elif layer.norm_obs and hasattr(policy, "get_env") and _is_new(layer):
            raise InputError(
                "This VecNormalize has measured nothing, and the model holds no statistics. Open "
                "those of training with VecNormalize.load, or leave it out if training had none."
            )
    return bool(layers)


def hold_networks(policy: Any, undo: ExitStack) -> None:
    """Arrange to give a model's networks their training mode and exploration noise back."""
    for model in policy.values() if isinstance(policy, Mapping) else [policy]:
        network: Any = getattr(model, "policy", model)
        for module in network.modules() if hasattr(network, "set_training_mode") else ():
            _hold(undo, module, training=module.training)
            if getattr(module, "use_sde", False) and hasattr(module, "action_dist"):
                _hold(undo, module.action_dist, **vars(module.action_dist))


def _hold(undo: ExitStack, holder: Any, /, **values: Any) -> None:
    for name, value in values.items():
        undo.callback(setattr, holder, name, vars(holder).get(name))
        setattr(holder, name, value)


def _hold_gymnasiums(env: Any, policy: Any, undo: ExitStack) -> None:
    """Hold each NormalizeObservation still. A new one takes the statistics of training."""
    trained = _running(getattr(policy, "env", None) if hasattr(policy, "get_env") else None)
    for layer in _running(env):
        measured = (
            each
            for each in (layer, *trained)
            if not _is_new(each) and each.obs_rms.mean.shape == layer.obs_rms.mean.shape
        )
        if (source := next(measured, None)) is not None:
            _hold(undo, layer, obs_rms=source.obs_rms, _update_running_mean=False)


def _running(env: Any) -> list[Any]:
    """Return Gymnasium's normalisers of observations around an environment and its local copies."""
    found = []
    for layer in chain(env):
        own = getattr(layer, "__dict__", {})
        if "_update_running_mean" in own and "obs_rms" in own:
            found.append(layer)
        if isinstance(copies := own.get("envs"), list):
            found += [each for copy in copies for each in _running(copy)]
    return found


def _require_same_place(trained: Any, env: Any) -> None:
    space = getattr(env, "single_observation_space", getattr(env, "observation_space", None))
    given, measured = getattr(space, "shape", None), trained.observation_space.shape
    if given and measured and given != measured:
        raise InputError(
            f"The model's VecNormalize measured observations of shape {measured}, but would get "
            f"{given}. Put a VecNormalize where training had it among the wrappers."
        )


def _is_new(normaliser: Any) -> bool:
    seen = normaliser.obs_rms
    parts = seen.values() if isinstance(seen, dict) else [seen]
    return all(np.all(part.count < 1) for part in parts)
