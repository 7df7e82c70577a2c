"""Choose actions as a model did in training: with its normaliser, its masks and its memory."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.rewards.playing.holding import normaliser_of
from fairmetrics.rewards.playing.lost_normaliser import Watch


class Actor:
    """A function or a model, for one agent or one batch of copies.

    `normalise` is False where the environment already normalises the observations.
    """

    def __init__(
        self, policy: Any, deterministic: bool, watch: Watch, normalise: bool = True
    ) -> None:
        self._policy, self._options, self._watch = policy, {}, watch
        self._is_model = hasattr(policy, "predict")
        if not (self._is_model or callable(policy)):
            raise InputError(
                "A policy is a function from an observation to an action, or a model with "
                f"predict(), not {type(policy).__name__}."
            )
        accepted = _keywords(policy) if self._is_model else {}
        self._takes_masks = "action_masks" in accepted
        self._remembers = "state" in accepted and "episode_start" in accepted
        self._normaliser = normaliser_of(policy) if normalise else None
        if deterministic:
            self._options["deterministic"] = True
        self.restart()

    def restart(self, copies: int = 1) -> None:
        """Forget the last episode."""
        self._state, self._starts, self._steps = None, np.ones(copies, dtype=bool), 0

    def __call__(self, observation: Any, find_masks: Callable[[], Any]) -> Any:
        if not self._is_model:
            return self._policy(observation)
        options: dict[str, Any] = dict(self._options)
        if self._takes_masks:
            options["action_masks"] = self._masks(find_masks())
        if self._remembers:
            options |= {"state": self._state, "episode_start": self._starts}
            self._starts = np.zeros_like(self._starts)
        self._renew_noise()
        self._watch.see(observation)
        if self._normaliser:
            observation = self._normaliser.normalize_obs(observation)
        action = self._policy.predict(observation, **options)
        if isinstance(action, tuple):
            action, self._state = action[0], action[-1]
        # A discrete action comes as an array, which an environment may not take as a key.
        return action[()] if isinstance(action, np.ndarray) else action

    def _renew_noise(self) -> None:
        """Under `use_sde` a model samples only when told to, and else keeps its last noise."""
        if getattr(model := self._policy, "use_sde", False):
            every = getattr(model, "sde_sample_freq", 0)
            if not self._steps or (every > 0 and not self._steps % every):
                getattr(model, "policy", model).reset_noise(len(self._starts))
            self._steps += 1

    def _masks(self, masks: Any) -> Any:
        kinds = type(self._policy).__mro__
        if masks is None and any(kind.__module__.startswith("sb3_contrib.") for kind in kinds):
            raise InputError(
                "The model takes action masks, but the environment has no action_masks(). Wrap it "
                "as in training, for example in ActionMasker. To play without masks, pass "
                "lambda observation: model.predict(observation)[0]."
            )
        return masks


def _keywords(model: Any) -> Mapping[str, Any]:
    """Return what `predict` takes. A policy of a Pareto front passes keywords on to its network."""
    own = inspect.signature(model.predict).parameters
    passes_on = any(each.kind is each.VAR_KEYWORD for each in own.values())
    network = getattr(model, "network", None)
    return _keywords(network) if passes_on and hasattr(network, "predict") else own
