"""The warehouse's rewards, paid to the decision that causes them."""

from typing import Any

import gymnasium as gym
import numpy as np

from fairmetrics.envs.warehouse import Warehouse, column
from fairmetrics.envs.warehouse.rules import expected_wait, mass_due


class PromptCredit(gym.Wrapper):
    """Charge for a trip and its load when the picker is sent, and correct both as they turn out.

    The plain rewards come some ten decisions late, amid the other pickers' disruptions. Here the
    time spent picking, which no policy can change, is left out. So a whole episode's returns are
    the plain ones, less a constant of its seed and the idle time at its end.
    """

    def __init__(self, env: Warehouse) -> None:
        super().__init__(env)
        self._warehouse = env

    def reset(self, **options: Any) -> tuple[Any, dict[str, Any]]:
        self._observation, info = self.env.reset(**options)
        self._starts, self._masses = np.zeros((2, self._warehouse.size.pickers))
        self._costs = np.zeros(2)
        return self._observation, info

    def step(self, action: Any) -> tuple[Any, np.ndarray, bool, bool, dict[str, Any]]:
        sim = self._warehouse.simulation
        picker, row = sim.free[0], {key: table[action] for key, table in self._observation.items()}
        self._observation, _, terminated, truncated, info = self.env.step(action)
        self._starts[picker] = sim.arrivals[picker] + expected_wait(row)
        robots = column(row, "robots_here") + column(row, "robots_coming")
        self._masses[picker] = mass_due(row) / max(robots, 1)

        under_way = (np.maximum(self._starts, sim.time) - sim.departures) @ (
            sim.expected_ends == np.inf
        )
        loads = sim.workloads + self._masses * (sim.expected_ends > 0)
        loads -= loads.sum() / len(loads)
        before = self._costs
        self._costs = np.array(
            [(sim.lead_time + under_way) / len(loads), np.sqrt(loads @ loads / len(loads))]
        )
        return self._observation, before - self._costs, terminated, truncated, info
