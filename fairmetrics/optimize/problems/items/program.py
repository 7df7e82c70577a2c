"""Items as an integer program, for the proofs that bounds do not give."""

from typing import Any

import numpy as np
from scipy import sparse

from fairmetrics import notions
from fairmetrics.items import Instance, feasible_assignments, utility_matrix
from fairmetrics.items.instance import Floats, Integers
from fairmetrics.optimize.modellers import MatrixModel
from fairmetrics.optimize.problems.items.welfare import Welfare
from fairmetrics.optimize.solvers.dispatch import maximize, point
from fairmetrics.optimize.solvers.program import terms
from fairmetrics.optimize.solving.solution import Solution, solve_model


def solve_items(
    instance: Instance, welfare: Welfare, start: Integers | None, deadline: float
) -> tuple[Integers, Solution]:
    """Return the solver's copies by agent and item, and its verdict on them."""
    rules, worth = feasible_assignments(instance), utility_matrix(instance.values)
    model = MatrixModel(
        -worth if welfare.burdens else worth,
        rules.matrix,
        limits=(rules.lower, rules.upper),
        bounds=(0, rules.most),
        integer=True,
        cost=welfare.burdens,
    )
    if welfare.weighted and welfare.order != 1:
        model.judge(instance.entitlements, None if welfare.order is None else instance.entitlements)
    first = None if start is None else model.point_at(start.ravel().astype(float))
    solution = solve_model(model, welfare.notion, deadline, first)
    return _held(model, instance), solution


def with_most_copies(instance: Instance, held: Integers, deadline: float) -> Integers:
    """Give out the most copies that leave every agent's utility as it is."""
    rules, utilities = feasible_assignments(instance), instance.utilities(held)
    sizes: Floats = np.abs(instance.values).max(axis=1).clip(np.finfo(float).tiny)
    fixed = utilities / sizes
    model = MatrixModel(
        np.ones((1, held.size)),
        sparse.vstack([rules.matrix, utility_matrix(instance.values / sizes[:, None])]),
        limits=(np.append(rules.lower, fixed), np.append(rules.upper, fixed)),
        bounds=(0, rules.most),
        integer=True,
    )
    start = model.point_at(held.ravel().astype(float))
    solve_model(model, notions.notion("total"), deadline, start)
    return _held(model, instance)


def fullest_ef1(instance: Instance, deadline: float) -> Integers:
    """Give out the most copies so that dropping one item ends any agent's envy of another.

    Besides the copies held, each ordered pair of agents has a column for each item: whether it is
    the one dropped, a good from the other's bundle or a chore from one's own. Those columns need
    not be whole, since dropping the item of most weight is as good as any mix.
    """
    agents, items = instance.values.shape
    values = instance.values * (instance.allowed | instance.has_chores)
    values = values / np.abs(values).max(axis=1, keepdims=True).clip(np.finfo(float).tiny)
    envious, envied = (each[:, None] for each in np.nonzero(~np.eye(agents, dtype=bool)))
    own, other = (who * items + np.arange(items) for who in (envious, envied))
    mine = values[envious[:, 0]]
    theirs = mine * instance.entitlements[envious] / instance.entitlements[envied]
    dropped = values.size + np.arange(mine.size).reshape(mine.shape)
    width = values.size + mine.size

    def rows(*parts: tuple[Integers, Any]) -> sparse.csr_array:
        """Return a row for each pair of agents, with a factor for each of the parts' columns."""
        columns = np.hstack([columns for columns, _ in parts])
        factors = np.hstack([np.broadcast_to(factors, mine.shape) for _, factors in parts])
        starts = np.arange(0, columns.size + 1, columns.shape[1])
        return sparse.csr_array((factors.ravel(), columns.ravel(), starts), (len(mine), width))

    rules = feasible_assignments(instance)
    rules.matrix.resize(len(rules.lower), width)
    holder = np.where(mine > 0, other, own)
    blocks: list[tuple[Any, ...]] = [
        (rules.matrix, rules.lower, rules.upper),
        (rows((own, mine), (other, -theirs), (dropped, np.maximum(theirs, -mine))), 0, np.inf),
        (rows((dropped, 1.0)), -np.inf, 1),
        (terms(width, (holder.ravel(), 1), (dropped.ravel(), -1)), 0, np.inf),
    ]
    lower, upper = (
        np.concatenate([np.broadcast_to(block[end], block[0].shape[0]) for block in blocks])
        for end in (1, 2)
    )
    is_held = np.arange(width) < values.size
    model = MatrixModel(
        is_held[None],
        sparse.vstack([block[0] for block in blocks]),
        limits=(lower, upper),
        bounds=(0, np.append(rules.most, np.ones(mine.size))),
        integer=is_held,
        unit=1.0,
    )
    model.assign(point(maximize(model.program, model.total, deadline)))
    return _held(model, instance)


def _held(model: MatrixModel, instance: Instance) -> Integers:
    return (
        np.rint(model.solution[: instance.values.size])
        .astype(np.int64)
        .reshape(instance.values.shape)
    )
