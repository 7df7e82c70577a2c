"""The wrapper for a Gymnasium vector environment."""

from contextlib import AbstractContextManager, nullcontext
from itertools import takewhile
from typing import Any, Unpack

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv, VectorWrapper
from gymnasium.vector.utils import batch_space
from gymnasium.wrappers.vector import ArrayConversion

from fairmetrics.errors import InputError
from fairmetrics.notions import Notion
from fairmetrics.rewards.checks import Floats, Mask, floats
from fairmetrics.rewards.gains import VECTOR_REWARD, wrong_shape
from fairmetrics.rewards.wrappers.declared import scalar_space
from fairmetrics.rewards.wrappers.horizon import VectorHorizon, beneath, layers
from fairmetrics.rewards.wrappers.ledger import Ledger, Options
from fairmetrics.rewards.wrappers.observation import Extension
from fairmetrics.rewards.wrappers.vector_infos import (
    Infos,
    autoreset_mode,
    entry,
    keep_fractions,
    scatter,
    splice,
    step_gains,
    stepped,
)


class VectorFairReward(VectorWrapper):
    """`FairReward` for a vector environment, in any of the three autoreset modes.

    It takes the same options. A function in `utilities` gets the whole batch, and returns one row
    of gains for each environment.

    >>> import mo_gymnasium
    >>> from mo_gymnasium.wrappers.vector import MOSyncVectorEnv
    >>> envs = MOSyncVectorEnv([lambda: mo_gymnasium.make("fruit-tree-v0")] * 3)
    >>> envs = VectorFairReward(envs, "nash")
    >>> _ = envs.reset(seed=0)
    >>> for _ in range(6):
    ...     observations, rewards, terminated, truncated, infos = envs.step([0, 1, 1])
    >>> rewards.shape, terminated.all(), np.allclose(rewards, infos["fairness"]["nash"])
    ((3,), np.True_, True)
    """

    def __init__(
        self,
        env: VectorEnv[Any, Any, Any],
        notion: str | Notion = "ggf",
        **options: Unpack[Options],
    ) -> None:
        if not isinstance(env, VectorEnv):
            raise InputError(
                f"VectorFairReward wraps a Gymnasium VectorEnv, not {type(env).__name__}. "
                "Wrap each single environment in FairReward instead."
            )
        super().__init__(env)
        self.ledger = Ledger(notion, options, env)
        self.ledger.require_incentive()
        self.stream = self.ledger.stream
        self.autoreset_mode = autoreset_mode(env)
        self.reward_space = scalar_space()
        # In next-step mode, the episodes that ended at the last step.
        self._ended = self._nobody = np.zeros(self.num_envs, dtype=bool)
        self.ledger.reset(~self._nobody)
        if self.ledger.utilities is not None:
            keep_fractions(env)
        self._horizon: VectorHorizon | None = None
        if self.ledger.horizon:
            # The horizon goes beneath the inner wrappers, which then see ordinary episodes.
            inner = takewhile(lambda each: not isinstance(each, ArrayConversion), layers(self))
            *_, self._innermost = inner
            self._horizon = VectorHorizon(
                self._innermost.env, self.ledger.horizon, self.autoreset_mode
            )
        self._extension = None
        if self.ledger.observe:
            self._extension = Extension(env.single_observation_space, self.ledger.width)
            self.single_observation_space = self._extension.space
            self.observation_space = batch_space(self._extension.space, self.num_envs)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Infos]:
        """Reset every environment, or those in `options["reset_mask"]`."""
        # Gymnasium pops the mask, so it gets a copy of the options.
        with self._timed():
            observations, infos = self.env.reset(seed=seed, options=options and dict(options))
        rows = (options or {}).get("reset_mask", ~self._nobody)
        self.ledger.reset(rows)
        self._ended = self._ended & ~rows
        return self._observe(observations), infos

    def step(self, actions: Any) -> tuple[Any, Floats, Mask, Mask, Infos]:
        """Step every environment, and pay each the improvement in its own episode."""
        with self._timed():
            observations, task, terminated, truncated, infos = stepped(self.env, actions)
        ended, live = np.logical_or(terminated, truncated), ~self._ended
        gains = self._read_gains(observations, task, infos, ended, live)
        rewards = self._pay(gains, task)
        added = entry(VECTOR_REWARD, gains, live)
        if np.count_nonzero(ended):
            added |= self._summary(ended)
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                added |= self._finish(infos, added, ended)
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            self._ended = ended
        return self._observe(observations), rewards, terminated, truncated, infos | added

    def _timed(self) -> AbstractContextManager[None]:
        return beneath(self._innermost, self._horizon) if self._horizon else nullcontext()

    def _read_gains(
        self, observations: Any, task: Any, infos: Infos, done: Mask, live: Mask
    ) -> Floats:
        utilities, shape = self.ledger.utilities, self.stream.totals.shape
        if not (playing := np.count_nonzero(live)):
            return np.zeros(shape)
        outcome, roster = (observations, task, infos), self.ledger.roster
        gains = step_gains(self.env, self.autoreset_mode, utilities, outcome, done, live, roster)
        if gains.shape != shape:
            raise wrong_shape(gains, shape)
        if playing < self.num_envs:
            gains[self._ended] = 0.0
        return gains

    def _pay(self, gains: Floats, task: Any) -> Floats:
        ledger = self.ledger
        rewards: Floats = ledger.pay(gains)
        if ledger.task_weight:
            rewards += ledger.task_weight * floats(task).reshape(self.num_envs, -1).sum(axis=1)
        if np.count_nonzero(self._ended):
            ledger.reset(self._ended)
            rewards[self._ended] = 0.0
        return rewards

    def _summary(self, ended: Mask) -> Infos:
        summary = entry("totals", scatter(self.stream.totals[ended], ended), ended)
        flat: Infos = {}
        for name, values in self.ledger.figures(ended).items():
            column = scatter(values, ended)
            flat |= entry(f"fairness/{name}", column, ended)
            if (defined := ended & ~np.isnan(column)).any():
                summary |= entry(name, np.where(defined, column, 0.0), defined)
        return entry("fairness", summary, ended) | flat

    def _finish(self, infos: Infos, added: Infos, ended: Mask) -> Infos:
        """Close the ended episodes within this step, as same-step mode does."""
        final_obs = infos["final_obs"].copy()
        if self._extension:
            features = self.ledger.reward.observe(self.stream.state)
            for row in np.flatnonzero(ended):
                final_obs[row] = self._extension.join(final_obs[row], [features[row]])
        final_info = infos.get("final_info", {}) | splice({}, added, ended)
        self.ledger.reset(ended)
        return entry("final_obs", final_obs, ended) | entry("final_info", final_info, ended)

    def _observe(self, observations: Any) -> Any:
        if self._extension is None:
            return observations
        return self._extension.join_batch(observations, self.ledger.features())
