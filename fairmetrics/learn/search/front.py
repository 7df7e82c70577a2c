"""What a search returns: the non-dominated policies and their returns."""

import os
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

import gymnasium as gym
import moocore
import numpy as np
from numpy.typing import ArrayLike
from stable_baselines3.common.policies import BasePolicy

from fairmetrics.display import Columns, displayed
from fairmetrics.errors import InputError
from fairmetrics.files import FilePath
from fairmetrics.learn.search import conditioning  # noqa: F401 (saved fronts name its class)
from fairmetrics.learn.search.archive import Archive
from fairmetrics.learn.search.episodes import Env, Vector, evaluate, make_envs
from fairmetrics.learn.search.translation import Translation

_AT_A_TIME = 16


@displayed
@dataclass(frozen=True, eq=False)
class FrontPolicy:
    """A policy on the front, with its mean `returns` over episodes that did not select it.

    It earns them with its most likely actions if `deterministic`, and otherwise by sampling.
    `weights` are those it was last trained on, or NaN where the method has none, and `steps`
    counts its ancestors' training too.
    """

    returns: Vector
    weights: Vector
    steps: int
    network: BasePolicy = field(repr=False)
    deterministic: bool = True
    _translation: Translation = field(default_factory=Translation, repr=False)

    def predict(self, observation: Any, *args: Any, **options: Any) -> tuple[Any, Any]:
        """Act as Stable-Baselines3's `predict` does, by default in the way that earns `returns`."""
        if len(args) < 3:  # `deterministic` comes after `state` and `episode_start`
            options.setdefault("deterministic", self.deterministic)
        seen = self._translation.observation(observation)
        action, state = self.network.predict(seen, *args, **options)
        return self._translation.action(action), state

    def evaluate(self, make_env: Callable[[], Env], seeds: Sequence[int]) -> Vector:
        """Return the undiscounted vector return of one episode for each seed."""
        if not isinstance(seeds, Sized) or not len(seeds):
            raise InputError(f"seeds cannot be {seeds!r:.60}. Pass some, such as range(10).")
        with ExitStack() as stack:
            made = make_envs(make_env, min(len(seeds), _AT_A_TIME), stack)
            envs = list(map(self._translation.wrap, made))
            return evaluate(self.network, envs, seeds, self.deterministic)


@displayed
class Front:
    """The non-dominated policies of a search, best first on the first objective.

    Index it or iterate over it for the `policies`. `returns` has a row for each, and `scale` is
    what the rewards were divided by before they were weighted. `method` names what found them.
    """

    def __init__(self, archive: Archive, env: Env, device: str) -> None:
        self._archive, self.scale, self.method = archive, archive.scale, archive.method
        translation = Translation(archive.translated, env.observation_space, env.action_space)
        self.policies = []
        env = translation.wrap(env)
        for index, returns in archive.front().items():
            trial, network = archive.trials[index], archive.restore(index, env, device)
            self.policies.append(
                FrontPolicy(
                    returns, trial.weights, trial.steps, network, trial.deterministic, translation
                )
            )
        self.returns: Vector = np.array([policy.returns for policy in self.policies])

    def __len__(self) -> int:
        return len(self.policies)

    def __getitem__(self, position: int) -> FrontPolicy:
        return self.policies[position]

    def __iter__(self) -> Iterator[FrontPolicy]:
        return iter(self.policies)

    def hypervolume(self, reference: ArrayLike) -> float:
        """Return the volume of the returns that the front dominates and that beat `reference`."""
        point = np.asarray(reference, dtype=float)
        if point.shape != self.scale.shape or not np.isfinite(point).all():
            raise InputError(
                f"The reference must be {len(self.scale)} finite numbers, one for each objective, "
                f"not {reference!r}."
            )
        return float(moocore.hypervolume(self.returns, ref=point, maximise=True))

    def save(self, path: FilePath) -> None:
        """Write the policies and their returns to one file, which serves as a checkpoint too."""
        self._archive.write(path)

    @classmethod
    def load(cls, path: FilePath, env: Env, device: str = "auto") -> "Front":
        """Read a saved front or a search's checkpoint, with networks that fit `env`.

        `returns` are as they were saved, whatever `env` is.
        """
        if not isinstance(env, gym.Env):
            raise InputError(f"env must be an environment, such as make_env(), not {env!r:.60}.")
        archive = Archive.read(path)
        try:
            return cls(archive, env, device)
        except (AssertionError, RuntimeError, ValueError) as error:
            raise InputError(
                f"The policies in {os.fspath(path)!r} do not fit this environment. Pass one with "
                f"the spaces that they were trained on. ({error})"
            ) from error

    def _facts(self) -> Columns:
        return {"returns": self.returns}

    def _table(self) -> Columns:
        return {"policy": range(len(self))} | {
            f"objective {k}": each for k, each in enumerate(self.returns.T)
        }
