"""Log each agent's returns while any of Stable-Baselines3's learners trains."""

from typing import Any

import numpy as np
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import KVWriter
from stable_baselines3.common.on_policy_algorithm import OnPolicyAlgorithm

from fairmetrics import notions
from fairmetrics.errors import InputError
from fairmetrics.files import FilePath
from fairmetrics.learn.episodes import Episodes
from fairmetrics.learn.returns_file import ReturnsFile
from fairmetrics.rewards.playing.objective import objective
from fairmetrics.rewards.playing.skipping import require_one_step
from fairmetrics.rewards.welfare import Welfare
from fairmetrics.rewards.wrappers.kinds import is_supersuit, stream_of
from fairmetrics.rewards.wrappers.ledger import FIGURES
from fairmetrics.settings import Sense

# An off-policy learner dumps every few episodes, which is too often to score if they are short.
_LEAST_STEPS_BETWEEN_SCORES = 1000


class FairnessLogger(BaseCallback):
    """A callback that writes every episode's returns, and tells the learner's logger their scores.

    It works with the fair learners, and with a plain one on an environment that is in a fair
    wrapper or in `as_vec_env`. Returns are undiscounted, and signed as the environment pays.

    Args:
        path: A CSV file with the columns step, episode, agent and return. A resumed run continues
            it. Without one, only the learner's logger is told.
        notion, cost, negate: What to score by. Default: the wrapper's, or else the fair learner's.
    """

    def __init__(
        self,
        path: FilePath | None = None,
        notion: str | notions.Notion | None = None,
        *,
        cost: bool | None = None,
        negate: bool | None = None,
    ) -> None:
        super().__init__()
        self._file = None if path is None else ReturnsFile(path)
        self._given = {"notion": notion and notions.notion(notion), "cost": cost, "negate": negate}
        self._before_dump = _BeforeDump(self)

    def _on_training_start(self) -> None:
        model, envs = self.model, self.training_env
        stream = stream_of(envs)
        if stream is None and is_supersuit(envs) and not _says_what_to_score(model, self._given):
            raise InputError(
                "FairnessLogger finds no fair wrapper in SuperSuit's vector, whose subprocesses it "
                "cannot see into. Give it the wrapper's notion, and its cost or negate if any."
            )
        self._settings = objective(stream, model, **self._given)
        self._sense = Sense.of(self._settings["cost"], self._settings["negate"])
        if self._file:
            self._file.resume(model.num_timesteps, is_trained=model._n_updates > 0)
        self._unchecked = stream and (stream, np.array(stream.state.steps))
        self._episodes = Episodes.of(model)
        self._scores: dict[str, float] = {}
        self._scores_due, self._seen = 0, model.num_timesteps
        if self._before_dump not in (writers := self.logger.output_formats):
            # After those that an interrupted run has left, so that these figures stand.
            writers.insert(
                sum(isinstance(each, _BeforeDump) for each in writers), self._before_dump
            )

    def _on_step(self) -> bool:
        if self.num_timesteps - self._seen > self.model.n_envs:
            raise InputError(
                "FairnessLogger adds up every step, but was not called for some. Pass it to "
                "learn() itself or in a list, and not inside a callback such as EveryNTimesteps."
            )
        self._seen = self.num_timesteps
        if self._unchecked:
            (stream, before), self._unchecked = self._unchecked, None
            require_one_step(stream.state.steps - before)
        ended = self._episodes.add(self.locals["infos"], self.locals["dones"])
        if ended and self._file:
            self._file.append(self.num_timesteps, ended)
        return True

    def _on_training_end(self) -> None:
        if self._file:
            self._file.close()
        self._episodes.pause(self.model)
        self._scores_due = 0
        self._record()
        if self._before_dump in self.logger.output_formats:
            self.logger.output_formats.remove(self._before_dump)

    def _record(self) -> None:
        if self._episodes.recent and self.n_calls >= self._scores_due:
            self._scores = self._score()
            if not isinstance(self.model, OnPolicyAlgorithm):
                self._scores_due = self.n_calls + _LEAST_STEPS_BETWEEN_SCORES
        for name, score in self._scores.items():
            self.logger.record(f"fairness/{name}", score)

    def _score(self) -> dict[str, float]:
        settings, returns = self._settings, self._sense.apply(np.array(self._episodes.recent))
        welfare = Welfare(
            settings["notion"], returns.shape[1], self._sense.cost, settings["groups"]
        )
        shares, own = welfare.shares(settings["offset"] + returns), welfare.notion
        each = notions.population(shares, cost=welfare.cost)
        means = notions.population(shares.mean(axis=0, keepdims=True), cost=welfare.cost)
        scores = {one.spec: one.score(each) for one in (*map(notions.notion, FIGURES), own)}
        scores[f"{own.spec}_of_mean"] = own.score(means)
        return {name: float(values.mean()) for name, values in scores.items()}


def _says_what_to_score(model: Any, given: dict[str, Any]) -> bool:
    return hasattr(model, "notion") or any(value is not None for value in given.values())


class _BeforeDump(KVWriter):
    """Records the scores just before the logger's other writers run.

    Scoring after each episode would slow a learner down, and callbacks have no event for a dump.
    """

    def __init__(self, owner: FairnessLogger) -> None:
        self._owner = owner

    def write(self, key_values: Any, key_excluded: Any, step: int = 0) -> None:
        self._owner._record()

    def close(self) -> None:
        pass
