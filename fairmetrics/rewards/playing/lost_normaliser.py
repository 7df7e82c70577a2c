"""Warn of a model that was trained in a VecNormalize, and is evaluated without it.

Stable-Baselines3's files leave the normaliser out, but hold the last observation of training.
"""

import warnings
from typing import Any

import numpy as np
from gymnasium import spaces

from fairmetrics.rewards.checks import Floats

_ADVICE = "pass VecNormalize.load(path, envs) as the environment."
# One step may take an entry somewhere new, but seldom this share of them.
_MANY = 0.2


class Watch:
    """Sees the observations of an evaluation that applies no normaliser."""

    def __init__(self, model: Any) -> None:
        self._model, self._low, self._high = model, np.array(np.inf), np.array(-np.inf)
        has_original = getattr(model, "_last_original_obs", None) is not None
        # An on-policy model keeps that observation only if it was trained in a VecNormalize.
        self._is_lost = has_original and hasattr(model, "rollout_buffer")
        # An off-policy one always does: the last before normalising, or else the one before last.
        # `load` clears the last itself if it is given an environment.
        in_doubt = has_original and not self._is_lost and model._last_obs is not None
        self._boxes = _boxes(model.observation_space) if in_doubt and model.env is None else {}

    def see(self, observation: Any) -> None:
        if self._boxes:
            rows = self._rows(observation)
            self._low = np.minimum(self._low, rows.min(axis=0))
            self._high = np.maximum(self._high, rows.max(axis=0))

    def warn(self) -> None:
        if self._is_lost:
            warnings.warn(
                "The model was trained in a VecNormalize, and no longer has it. If that "
                f"normalised the observations, {_ADVICE}",
                stacklevel=3,
            )
        elif self._boxes and self._looks_normalised():
            warnings.warn(
                "The model's last observation in training is unlike any that this environment "
                f"gave. If it was trained in a VecNormalize, {_ADVICE}",
                stacklevel=3,
            )

    def _looks_normalised(self) -> bool:
        """Say whether the last observation leaves the space, or lies far from all seen."""
        boxes, low, high = self._boxes.values(), self._low, self._high
        last, original = map(self._rows, (self._model._last_obs, self._model._last_original_obs))

        def strays(floor: Floats, roof: Floats) -> Any:
            now, before = ((each < floor) | (each > roof) for each in (last, original))
            # A whole number is a flag or a count that did not come up.
            return now & ~before & (last % 1 != 0)

        least, most = np.hstack([[box.low.ravel(), box.high.ravel()] for box in boxes])
        # An environment that leaves its own space says nothing by it.
        outside = strays(least, most) & (least <= low) & (high <= most)
        return bool(outside.any() or strays(2 * low - high, 2 * high - low).mean() >= _MANY)

    def _rows(self, observation: Any) -> Floats:
        parts = (
            np.reshape(observation if key is None else observation[key], (-1, box.low.size))
            for key, box in self._boxes.items()
        )
        return np.hstack(list(parts), dtype=float)


def _boxes(space: Any) -> dict[str | None, spaces.Box]:
    """Return the parts that a VecNormalize may have changed, by key. Images are left out."""
    parts: dict[Any, Any] = space.spaces if isinstance(space, spaces.Dict) else {None: space}
    return {
        key: part
        for key, part in parts.items()
        if isinstance(part, spaces.Box) and 0 < len(part.shape) < 3
    }
