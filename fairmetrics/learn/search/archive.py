"""The record of a search, which is also what a checkpoint or a saved front holds."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

import moocore
import numpy as np
from stable_baselines3.common.policies import BasePolicy

from fairmetrics.errors import InputError
from fairmetrics.files import FilePath
from fairmetrics.learn import storage
from fairmetrics.learn.search.episodes import Env, Vector
from fairmetrics.learn.search.scalarised import Parameters, new_network, write_parameters

_KIND = "Pareto front"
# Version 1 lacks the last four fields of `Trial` and of `Archive`. It opens with their defaults.
_VERSION = 2
_ROUNDING = 1e-6  # sums of the same float32 rewards in another order differ by less


@dataclass(frozen=True)
class Trial:
    """One evaluated policy. `parent` is the trial it was trained from, or None for a start."""

    parent: int | None
    weights: Vector
    steps: int  # of training, its ancestors' included
    returns: Vector
    deterministic: bool = True  # whether it takes its most likely actions, or samples them
    learning: bool = False  # its episodes got better during its last run
    collapsed: bool = False  # it explores too little to learn any more
    network: dict[str, Any] | None = None  # where it is not the archive's


@dataclass
class Archive:
    """Every trial of a search, and the parameters of those still needed, by position."""

    settings: dict[str, Any]
    network: dict[str, Any]
    scale: Vector
    trials: list[Trial] = field(default_factory=list)
    parameters: dict[int, Parameters] = field(default_factory=dict)
    method: str = "evolution"
    memory: dict[str, Any] = field(default_factory=dict)  # what the method needs to go on
    final: dict[int, Vector] = field(default_factory=dict)  # the front, once the search has ended
    translated: list[str] = field(default_factory=list)  # the parts of the spaces that need it

    def returns(self) -> dict[int, Vector]:
        """Return what each trial earned on the episodes that guide the search."""
        return {index: trial.returns for index, trial in enumerate(self.trials)}

    def front(self) -> dict[int, Vector]:
        """Return the trials on the front and their returns, best first on the first objective."""
        return non_dominated(self.final or self.returns())

    def bequest(self) -> list[tuple[dict[str, Any], Parameters]]:
        """Return the policies in a form that another method's archive can store and `inherit`."""
        return [
            (vars(self.trials[index]) | {"network": self.network}, parameters)
            for index, parameters in self.parameters.items()
        ]

    def inherit(self, bequest: list[tuple[dict[str, Any], Parameters]]) -> None:
        for trial, parameters in bequest:
            self.add(Trial(**trial), parameters)

    def add(self, trial: Trial, parameters: Parameters) -> None:
        self.parameters[len(self.trials)] = parameters
        self.trials.append(trial)

    def restore(self, trial: int, env: Env, device: str = "auto") -> BasePolicy:
        """Return the network of a trial, built for an environment that is already translated."""
        network = new_network(env, **self.trials[trial].network or self.network, device=device)
        write_parameters(network, self.parameters[trial])
        return network

    def widen_scale(self, returns: Sequence[Vector]) -> None:
        """Make the scale the range of these returns and all earlier ones, where they have one."""
        seen = np.array([*self.memory.get("extremes", []), *returns])
        low, high = self.memory["extremes"] = [seen.min(axis=0), seen.max(axis=0)]
        size = np.abs(seen).max(axis=0)
        self.scale = np.where(high - low > _ROUNDING * size, high - low, np.where(size, size, 1.0))

    def write(self, path: FilePath) -> None:
        storage.write(path, _KIND, vars(self) | {"trials": list(map(vars, self.trials))}, _VERSION)

    @classmethod
    def read(cls, path: FilePath) -> "Archive":
        stored = storage.read(path, _KIND, _VERSION)
        try:
            archive = cls(**stored | {"trials": [Trial(**trial) for trial in stored["trials"]]})
            if not archive.trials:
                raise LookupError("it has no policies")
            if missing := set(archive.front()) - set(archive.parameters):
                raise LookupError(f"policy {min(missing)} is missing")
        except (LookupError, TypeError, ValueError) as error:
            raise InputError(
                f"{os.fspath(path)!r} is damaged ({error}). Restore it from a copy."
            ) from error
        return archive


def non_dominated(returns: dict[int, Vector], *, ties: bool = False) -> dict[int, Vector]:
    """Return the entries that no other beats, best first. Of equal ones, the first or all stay."""
    if not returns:
        return {}
    points = np.array(list(returns.values()))
    # moocore needs two objectives, and a repeated one changes nothing.
    points = np.hstack([points, points[:, :1]])
    kept = compress(
        returns.items(), moocore.is_nondominated(points, maximise=True, keep_weakly=ties)
    )
    return dict(sorted(kept, key=lambda entry: tuple(-entry[1])))


def comparable(**settings: Any) -> dict[str, Any]:
    """Return the settings as plain values, with each function or class replaced by its name."""

    def describe(value: Any) -> Any:
        if isinstance(value, np.ndarray | np.generic):
            return value.tolist()
        return getattr(value, "__qualname__", type(value).__qualname__)

    return dict(json.loads(json.dumps(settings, default=describe, skipkeys=True)))
