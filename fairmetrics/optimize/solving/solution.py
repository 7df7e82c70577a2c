"""`solve`: the best total, then the fair optimum, and the price of one against the other."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from fairmetrics.display import Columns, displayed, per_agent
from fairmetrics.errors import InputError
from fairmetrics.notions import Notion, Property
from fairmetrics.optimize.modellers import NOTHING, Model, read_model
from fairmetrics.optimize.price import price_of_fairness
from fairmetrics.optimize.rules import deadline_after, rises_from_zero, welfare_notion
from fairmetrics.optimize.solvers.dispatch import maximize, point
from fairmetrics.optimize.solvers.linear import TOLERANCE
from fairmetrics.optimize.solvers.program import (
    Floats,
    InfeasibleError,
    SolverResult,
    UnboundedError,
    UnsolvedError,
)
from fairmetrics.optimize.solving.efficiency import most_efficient
from fairmetrics.optimize.solving.welfare import fairest

_VISIBLE = 1e-3
_LINEAR_ZERO, _CURVED_ZERO = 1e-15, 1e-10


@displayed
@dataclass(frozen=True)
class Solution:
    """A fair optimum.

    Attributes:
        utilities: Each agent's utility, or cost.
        optimal: Whether the solver proved that no allocation is better.
        gap: 0 if optimal. Otherwise how far the solver's bound lay beyond the value of the goal
            that it was working on, as a share of the larger; 1 if it had no bound yet.
        price_of_fairness: The share of the best possible efficiency that is given up. None if
            that best is 0 or unbounded, or if it or the fair optimum was not proven in time.
    """

    utilities: Floats
    optimal: bool
    gap: float
    price_of_fairness: float | None
    _reader: Callable[[Any], Any] | None = field(default=None, repr=False, kw_only=True)

    def value(self, expression: Any) -> Any:
        """Return the value of any variable or expression of the model, or of a list of them."""
        if self._reader is None:
            raise InputError(
                "This solution has no model to read values from: it is an MDP's, or was pickled."
            )
        return self._reader(expression)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_reader": None}

    def _table(self) -> Columns:
        return per_agent(utility=self.utilities)


def solve(
    spec: str | Notion,
    utilities: Any,
    constraints: Any = (),
    *,
    cost: bool = False,
    per: Any = None,
    sample_weight: Any = None,
    efficiency: Any = None,
    solver: Any = None,
    time_limit: float | None = None,
) -> Solution:
    """Find the best allocation under a notion, and leave it in the model's variables.

    Args:
        spec: A welfare notion, or leximin.
        utilities: One expression per agent. In cvxpy they may be concave benefits or convex costs.
        constraints: cvxpy constraints, or a cvxpy, CP-SAT, Pyomo or PuLP model, which is left as
            it was. Variables may be integer.
        cost: The values are burdens.
        per: A number for each agent, such as a demand. The notion judges utility divided by it.
        sample_weight: How many agents each one stands for, as in scoring.
        efficiency: An expression to maximise among the fairest allocations, and to measure the
            price of fairness in. By default it is the model's objective, or else the total.
        solver: One of the modelling library's solvers, or its name, in place of the default.
        time_limit: Seconds after which to return the best allocation found so far.

    Raises:
        InputError: The notion does not suit the model, or the model is infeasible or unbounded.

    >>> import cvxpy as cp
    >>> rates = cp.Variable(3, nonneg=True)
    >>> result = solve("leximin", rates, [rates[0] + rates[1] <= 2, rates[0] + rates[2] <= 5])
    >>> result.utilities, round(result.price_of_fairness, 3)
    (array([1., 1., 4.]), 0.143)
    """
    notion, deadline = welfare_notion(spec, cost), deadline_after(time_limit)
    model = read_model(
        utilities, constraints, cost, efficiency, solver, per=per, sample_weight=sample_weight
    )
    return solve_model(model, notion, deadline)


def solve_model(
    model: Model, notion: Notion, deadline: float, start: Floats | None = None
) -> Solution:
    """`start` is a feasible point, which is the answer if time allows no better one.

    If the answer does not hold in the model as it was stated, it is sought without rescaling.
    """
    model.require_solvable(notion)
    program = model.program
    try:
        return _solved(model, notion, deadline, start)
    except UnsolvedError:
        if time.monotonic() >= deadline:
            raise
    model.program = replace(program, units=np.ones(program.width))
    with suppress(InfeasibleError, UnboundedError):
        found = _solved(model, notion, deadline, start)
        # Without rescaling, tiny gains lie within the solvers' tolerance, and pass any check.
        if np.abs(model.answer[model.gains]).max() > _VISIBLE * model.units.max():
            return found
    raise UnsolvedError


def _solved(model: Model, notion: Notion, deadline: float, start: Floats | None) -> Solution:
    # A best efficiency of 0, such as a distance from a target, comes back as noise of this size.
    noise = np.abs(model.efficiency[1:]) @ model.program.units[1:]
    noise *= _LINEAR_ZERO if model.program.is_linear else _CURVED_ZERO
    efficient = most_efficient(model, deadline, start, share=1 / 4)
    if efficient.value == -math.inf and rises_from_zero(notion, model.cost):
        # A logarithm grows too slowly for solvers to see that it is unbounded. So maximise the
        # total where the notion is defined, which raises UnboundedError if it is.
        with suppress(InfeasibleError):
            valid = model.program.at_least(model.gains, 0.0)
            maximize(valid, valid.sum_of(model.gains), deadline)
    if efficient.x is None:
        efficient = SolverResult(start)
    model.best_efficiency = efficient.bound
    # Gains that cancel lie at bounds that stand for none, and say nothing of the fair ones.
    gains = point(efficient)[model.gains]
    if abs(gains.sum()) > 1e-3 * np.abs(gains).sum() and time.monotonic() < deadline:
        model.correct_units(point(efficient), negligible=1e-2)
    try:
        result = fairest(model, notion, deadline, point(efficient) if start is None else start)
    except UnboundedError:
        # A fair notion likes no allocation better than an even split of its total.
        if efficient.proven and model.is_plain and Property.TRANSFERS in notion.properties:
            raise UnsolvedError from None
        raise
    if time.monotonic() < deadline:
        result = _with_corrected_units(model, notion, deadline, result)
    if not efficient.proven and time.monotonic() < deadline:
        efficient = most_efficient(model, deadline, efficient.x)
    if not model.admits(point(result)):
        raise UnsolvedError
    price = None
    if efficient.proven and result.proven and model.admits(point(efficient)):
        best, fair = (model.efficiency_at(point(each)) for each in (efficient, result))
        price = price_of_fairness(fair, best if abs(best) > noise else 0.0, cost=False)
    utilities = model.assign(point(result))
    return Solution(utilities, result.proven, result.gap, price, _reader=model.reader())


def _with_corrected_units(
    model: Model, notion: Notion, deadline: float, first: SolverResult
) -> SolverResult:
    """Solve again if the optimum lies far from the units in which it was sought."""
    rounding = (TOLERANCE if model.program.is_integer else NOTHING) * model.units.max()
    if model.correct_units(point(first), negligible=1e-7):
        with suppress(InfeasibleError, UnboundedError, UnsolvedError):
            again = fairest(model, notion, deadline, point(first)[: model.program.width])
            if again.proven and _loss(model, notion.equivalent, first, again) <= rounding:
                return again
    return first


def _loss(model: Model, notion: Notion, before: SolverResult, after: SolverResult) -> float:
    """Return how far the notion fell, or 0 if it is not in the units of the gains."""
    if notion.kind == "ordering" or notion.degree != 1:
        return 0.0
    return model.merit(notion, point(before)) - model.merit(notion, point(after))
