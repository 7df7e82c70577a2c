"""Run rules and trained policies on whole episodes."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fairmetrics.envs.warehouse import SIZES, Rule, Warehouse
from fairmetrics.learn.search.episodes import Vector, evaluate
from fairmetrics.learn.search.front import FrontPolicy
from fairmetrics.rewards.sb3.vec_env import stack
from studies.common import remembered

from .training import Budget

Dispatcher = Rule | FrontPolicy


@dataclass(frozen=True)
class Shifts:
    """A dispatcher's episodes, one in each row: how long they took and what each picker lifted."""

    seconds: Vector
    kg: Vector
    picks: int

    @property
    def rate(self) -> Vector:
        """Picks an hour."""
        return 3600 * self.picks / self.seconds

    @property
    def std(self) -> Vector:
        return self.kg.std(axis=1)


def run_shifts(
    folder: Path, name: str, dispatcher: Dispatcher, budget: Budget, size: str
) -> Shifts:
    """Return the test episodes of a size, from `folder` if they have been run before."""
    seeds = budget.test_seeds if size == "S" else budget.larger_seeds
    picks = budget.picks * SIZES[size].picks // SIZES["S"].picks

    def simulate() -> list[list[object]]:
        envs = [Warehouse(size, picks=picks) for _ in seeds]
        if isinstance(dispatcher, Rule):
            seen = [env.reset(seed=seed)[0] for env, seed in zip(envs, seeds, strict=True)]
            for _ in range(picks):
                seen = [step[0] for step in map(Warehouse.step, envs, dispatcher(stack(seen)))]
        else:
            evaluate(dispatcher.network, envs, seeds, dispatcher.deterministic)
        return [[env.simulation.time, env.simulation.workloads.tolist()] for env in envs]

    learned = None if isinstance(dispatcher, Rule) else dispatcher.returns.tolist()
    seconds, kg = zip(*remembered(folder, name, (budget, size, learned), simulate), strict=True)
    return Shifts(np.array(seconds), np.array(kg), picks)
