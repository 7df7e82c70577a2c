"""Notions as cvxpy expressions: their formulas, run on cvxpy's atoms."""

import math
from functools import partial
from typing import Any

import cvxpy as cp
import numpy as np

from fairmetrics import notions
from fairmetrics.errors import InputError
from fairmetrics.notions import Limit, Notion, Operations, Property
from fairmetrics.notions.ranks import DIFFERENCES, RankWeights
from fairmetrics.optimize.modellers.cvxpy.constrained import constrained
from fairmetrics.optimize.modellers.cvxpy.power_mean import concave_power_mean
from fairmetrics.optimize.modellers.linear_form import MOST_ROWS, LinearForm
from fairmetrics.optimize.rules import weak_limit
from fairmetrics.optimize.solvers.program import Floats

# With no more agents than this, every form is small.
_FEW = 16


class Expressions(Operations):
    """The operations on one cvxpy expression per agent."""

    # Beside the first weight, a smaller one is lost in rounding.
    negligible_weight = 1e-15

    def __init__(self, values: cp.Expression, cost: bool, solver: Any = None) -> None:
        self.values, self.cost, self.n, self._solver = values, cost, values.size, solver

    def sum(self) -> cp.Expression:
        return cp.sum(self.values)

    def min(self) -> cp.Expression:
        return cp.min(self.values)

    def max(self) -> cp.Expression:
        return cp.max(self.values)

    def ranked(self, weights: RankWeights) -> cp.Expression:
        return self.worst_first(weights.vector(self.n))

    def worst_first(self, weights: Floats) -> cp.Expression:
        """Σ wᵢ·xᵢ with the worst-off first, for weights that never rise."""
        sign = 1 if self.cost else -1
        return sign * self._largest_first(sign * self.values, weights)

    def mean_difference(self) -> cp.Expression:
        return self._largest_first(self.values, DIFFERENCES.vector(self.n, reverse=True))

    def _largest_first(self, values: cp.Expression, weights: Floats) -> cp.Expression:
        above = weights - weights[-1]
        above = np.where(above > self.negligible_weight * above[0], above, 0.0)
        flat = weights[-1] * cp.sum(values)
        if not above[0]:
            return flat
        return flat - above[0] * self._smallest_first(-values, above / above[0])

    def _smallest_first(self, values: cp.Expression, weights: Floats) -> cp.Expression:
        """Σ wᵢ·xᵢ over ascending values, for weights that fall from 1 to 0."""
        function = partial(_ascending_sum, weights)
        if self._suits_pairs(values, weights):
            # The k-th smallest value is the lesser in n − k pairs. The lesser of a pair is its
            # first less any excess over its second.
            x, (first, second) = cp.Variable(self.n), np.triu_indices(self.n, 1)
            excess = cp.Variable(len(first), nonneg=True)
            rules = [_under(x, values), excess >= x[first] - x[second]]
            lessers = weights @ x - cp.sum(excess) / (self.n - 1)
            return constrained("ranked_sum", function, values, lessers, rules)
        form = LinearForm([(-math.inf, math.inf)] * self.n)
        gain = form.matrix([form.ranked(weights.tolist())])[:, 1:]
        x = cp.Variable(gain.shape[1])
        floors = [column for column, (least, _) in enumerate(form.ranges[1:]) if least == 0]
        rules = [form.matrix(form.rows)[:, 1:] @ x >= 0, _under(x[: self.n], values)]
        rules += [form.matrix(form.equations)[:, 1:] @ x == 0] if form.equations else []
        rules += [x[floors] >= 0] if floors else []
        return constrained("ranked_sum", function, values, gain.toarray()[0] @ x, rules)

    def _suits_pairs(self, values: cp.Expression, weights: Floats) -> bool:
        """Say whether the weights fall evenly, as Gini's do, and Clarabel will solve.

        An interior-point method then factors a matrix of n rows for all pairs, whereas a sorting
        network fills in a far larger one. The simplex method does better with the network.
        """
        kinds = (each.attributes for each in values.variables())
        return (
            str(self._solver or cp.CLARABEL).upper() == cp.CLARABEL
            and _FEW < self.n <= math.isqrt(MOST_ROWS)
            and not any(kind["integer"] or kind["boolean"] for kind in kinds)
            and np.allclose(weights, np.linspace(1, 0, self.n), rtol=0, atol=1e-12)
        )

    def mean_deviation(self) -> cp.Expression:
        return cp.norm1(self._deviations()) / self.n

    def var(self) -> cp.Expression:
        return cp.sum_squares(self._deviations()) / self.n

    def std(self) -> cp.Expression:
        return cp.norm2(self._deviations()) / math.sqrt(self.n)

    def _deviations(self) -> cp.Expression:
        return self.values - self._centre()

    def _centre(self) -> cp.Expression:
        return self.mean()

    def power_sum(self, order: float) -> cp.Expression:
        if order == 0:
            return cp.sum(cp.log(self.values))
        return cp.sum(cp.power(self._base(order), order, approx=False)) / order

    def power_mean(self, order: float) -> cp.Expression:
        if order == 1 or self.n == 1:
            return self.mean()
        if order == 0:
            return cp.geo_mean(self.values, approx=False)
        if order < 1:
            return concave_power_mean(self.values, order)
        return cp.pnorm(self._base(order), order, approx=False) * self.n ** (-1 / order)

    def _base(self, order: float) -> cp.Expression:
        """cvxpy knows a convex power to rise only where its argument is known to be positive."""
        return cp.pos(self.values) if order > 1 and not self.values.is_affine() else self.values

    def entropy(self) -> cp.Expression:
        return cp.sum(cp.rel_entr(self.values, self._centre())) / self.n

    def soft_worst(self, temperature: float) -> cp.Expression:
        signed = temperature if self.cost else -temperature
        return signed * (cp.log_sum_exp(self.values / signed) - math.log(self.n))

    def share_served(self, threshold: float) -> cp.Expression:
        raise InputError(
            "Counting who is served needs integer variables, so no expression can do it. "
            "Use optimize.solve, which adds them."
        )

    def hinge(self, result: cp.Expression) -> cp.Expression:
        return cp.pos(result)

    def huber(self, result: cp.Expression) -> cp.Expression:
        return cp.huber(result, 1) / 2

    def _log(self, result: cp.Expression) -> cp.Expression:
        return cp.log(result)

    def _ratio(self, numerator: Any, denominator: Any) -> cp.Expression:
        if isinstance(denominator, cp.Expression) or denominator != 0:
            return numerator / denominator
        if self.n > 1:
            raise InputError("The formula divides by 0, which no solver can. Change the divisor.")
        # A single agent's dispersion over n − 1 is 0/0.
        return numerator

    def value_of(self, notion: Notion) -> cp.Expression:
        """Return the notion's expression, which is concave if higher is better, else convex."""
        notion.require_sense(self.cost)
        # One sorted sum shows cvxpy that the notion rises with every value; its terms may not.
        weights = notion.rank_weights(self.n, self.cost)
        if (
            weights is not None
            and notion.kind == "welfare"
            and notion.sign(self.cost) == (-1 if self.cost else 1)
        ):
            value = self.worst_first(weights[::-1] if self.cost else weights)
        else:
            value = notion.formula(self)
        self.require_concave(notion.sign(self.cost) * value, notion)
        return value

    def require_concave(self, gain: cp.Expression, notion: object) -> None:
        if gain.is_concave():
            return
        if self.values.is_affine():
            raise InputError(
                f"{notion} is not {'convex' if self.cost else 'concave'} by cvxpy's rules. Build "
                "it from sums of the operations and notions, or use ggf or concave:gini."
            )
        raise InputError(
            f"cvxpy's rules cannot show that {notion} is convex for utilities that are not affine. "
            "Use optimize.solve, or a notion such as ggf, nash or concave:gini."
        )


def _under(x: cp.Expression, values: cp.Expression) -> cp.Constraint:
    return x == values if values.is_affine() else x <= values


def _ascending_sum(weights: Floats, x: Floats) -> Any:
    return np.sort(x) @ weights


def as_vector(utilities: Any, cost: bool) -> cp.Expression:
    """Take a cvxpy vector or a list of scalar expressions: concave benefits, or convex costs."""
    if isinstance(utilities, dict):
        utilities = utilities.values()
    if not isinstance(utilities, cp.Expression):
        parts = list(utilities) if np.iterable(utilities) else []
        if not any(isinstance(part, cp.Expression) for part in parts):
            raise InputError(
                "The utilities must be a cvxpy vector, or a list with one cvxpy expression per "
                "agent. Those of CP-SAT, Pyomo or PuLP need their CpModel, ConcreteModel or "
                "LpProblem as the next argument. Export any other library's model as MPS, for "
                "optimize.allocate_model. To score plain numbers, use fm.ggf(x) or the like."
            )
        utilities = cp.hstack([cp.vec(part, order="C") for part in parts])
    if sum(length > 1 for length in utilities.shape) > 1 or not utilities.size:
        raise InputError(
            f"The utilities have the shape {utilities.shape}, but each agent needs one value. "
            "Add up each agent's row, as in cp.sum(x, axis=1)."
        )
    if not (utilities.is_convex() if cost else utilities.is_concave()):
        raise InputError(
            f"{'Costs must be convex' if cost else 'Utilities must be concave'} by cvxpy's rules, "
            f"and these are {utilities.curvature.lower()}. "
            + ("For benefits, leave out cost=True." if cost else "For burdens, pass cost=True.")
        )
    return utilities if utilities.ndim == 1 else cp.vec(utilities, order="C")


def objective(
    spec: str | Notion, utilities: Any, *, cost: bool = False, solver: Any = None
) -> cp.Maximize | cp.Minimize:
    """Return a notion as the objective of one's own `cp.Problem`. Its value is the score.

    It takes a concave welfare, a convex index (variance, std, spread), a penalty or a sum.
    `solver` is the one that will solve the problem, and only chooses the quicker formulation.

    >>> u = cp.Variable(2)
    >>> round(cp.Problem(objective("maxmin", u), [u[0] + 2 * u[1] <= 6]).solve(), 6)
    np.float64(2.0)
    """
    notion = notions.notion(spec)
    if notion.kind == "ordering":
        raise InputError(
            f"{notion} is an ordering, which takes one problem for each level. Use "
            f"optimize.solve({notion.spec!r}, ...), or the objective ggf, which nears it (ggf:0.1)."
        )
    if notion.perfect is not None and Property.CONCAVE not in notion.properties:
        raise InputError(
            f"{notion} is a ratio, and so not convex. Use 'concave:{notion}' as the objective, "
            f"or put a limit on {notion} with optimize.constraint."
        )
    value = Expressions(as_vector(utilities, cost), cost, solver).value_of(notion)
    return cp.Maximize(value) if notion.sign(cost) > 0 else cp.Minimize(value)


def constraint(
    spec: str | Limit, utilities: Any, *, cost: bool = False, solver: Any = None
) -> cp.Constraint:
    """Return the convex constraint that holds exactly when a limit such as "gini<=0.2" does.

    `solver` is as in `objective`.

    >>> u = cp.Variable(2, value=np.array([1.0, 3.0]))
    >>> bool(constraint("gini<=0.25", u).value()), bool(constraint("gini<=0.24", u).value())
    (True, False)
    """
    bound = weak_limit(spec)
    x = Expressions(as_vector(utilities, cost), cost, solver)
    excess = bound.excess(x)
    x.require_concave(-excess, bound)
    if bound.notion.nonnegative and x.values.is_concave() and not x.values.is_nonneg():
        excess = cp.maximum(excess, -x.min())
    return excess <= 0
