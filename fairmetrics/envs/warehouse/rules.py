"""Dispatching rules. Each maps an observation, or a batch of them, to an action."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fairmetrics.envs.warehouse.features import EFFICIENCY, WORKLOAD, Observation, Values
from fairmetrics.envs.warehouse.simulation import PICKER_SPEED, ROBOT_SPEED
from fairmetrics.errors import InputError, suggest
from fairmetrics.settings import real


@dataclass(frozen=True)
class Rule:
    """Send the picker to the available location with the lowest `cost`."""

    cost: Callable[[Observation], Values]

    def __call__(self, observation: Observation) -> NDArray[np.intp]:
        costs = np.where(observation["available"], self.cost(observation), np.inf)
        rows: NDArray[np.intp] = costs.argmin(axis=-1)
        return rows


def column(observation: Observation, name: str) -> Values:
    """Return the feature called `name`, for every row."""
    if name in WORKLOAD:
        return observation["workload"][..., WORKLOAD.index(name)]
    if name in EFFICIENCY:
        return observation["efficiency"][..., EFFICIENCY.index(name)]
    hint = suggest(name, EFFICIENCY + WORKLOAD) or " EFFICIENCY and WORKLOAD list the names."
    raise InputError(f"There is no feature called {name!r}.{hint}")


def workload_aware(strength: float = 0.003) -> Rule:
    """Return the rule that steers tired pickers to light picks, and fresh ones to heavy picks.

    A location costs its distance, plus `strength` metres for each kilogram to lift there times each
    kilogram by which the picker's workload exceeds the mean.
    """
    strength = real(strength, "strength")

    def cost(observation: Observation) -> Values:
        load = column(observation, "own_workload") * mass_due(observation)
        return nearest.cost(observation) + strength * load

    return Rule(cost)


def congestion_aware(
    strength: float = 0.006,
    *,
    wait: float = 3.6,
    robots_here: float = -7.7,
    aisle_pickers: float = 5.8,
    other_picker_time: float = -0.75,
) -> Rule:
    """Return `workload_aware(strength)` with four more terms, which keep the robots moving.

    The keywords are metres for each second that the picker would wait for a robot, and for each
    unit of the features that they name. The defaults are tuned for size S by the warehouse study.
    """
    base, wait = workload_aware(strength), real(wait, "wait")
    given = {
        "robots_here": robots_here,
        "aisle_pickers": aisle_pickers,
        "other_picker_time": other_picker_time,
    }
    metres = {name: real(value, name) for name, value in given.items()}

    def cost(observation: Observation) -> Values:
        terms = (value * column(observation, name) for name, value in metres.items())
        return sum(terms, base.cost(observation) + wait * expected_wait(observation))

    return Rule(cost)


def mass_due(observation: Observation) -> Values:
    """Return the kilograms to lift for all the robots that wait at a location or are coming."""
    return column(observation, "waiting_mass") + column(observation, "coming_mass")


def expected_wait(observation: Observation) -> Values:
    """Return the seconds by which the picker would arrive before the first robot."""
    drive = column(observation, "robot_distance") / ROBOT_SPEED[0]
    robot = np.where(drive >= 0, drive, column(observation, "robot_time_next_stop"))
    wait: Values = np.maximum(robot - column(observation, "picker_distance") / PICKER_SPEED[0], 0)
    return wait


nearest = Rule(lambda observation: column(observation, "picker_distance"))
