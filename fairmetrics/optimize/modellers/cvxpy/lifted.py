"""The operations as `solve` needs them: free to add variables and constraints of their own."""

from functools import cached_property

import cvxpy as cp
import numpy as np

from fairmetrics.notions import population
from fairmetrics.optimize.modellers.cvxpy.expressions import Expressions
from fairmetrics.optimize.modellers.cvxpy.power_mean import cones
from fairmetrics.optimize.modellers.model import NOTHING, Model
from fairmetrics.optimize.solvers.program import Floats


class Lifted(Expressions):
    """Forms that solvers handle better than cvxpy's atoms, and that are exact at an optimum.

    Attributes:
        constraints: What the added variables must meet.
        units: The expected size of the added variables whose constraints do not reveal it.
    """

    # A smaller weight is below the solvers' precision, and only slows them down.
    negligible_weight = 1e-9

    def __init__(
        self, values: cp.Expression, sizes: Floats, model: Model, zeros: float = 0
    ) -> None:
        """A power mean leaves `zeros` of the values that are 0 out of its head count."""
        super().__init__(values, model.cost, cp.HIGHS)
        self.constraints: list[cp.Constraint] = []
        self.units: list[tuple[cp.Variable, float]] = []
        self._sizes, self._model, self._zeros = sizes, model, zeros
        self._counts = np.ones(self.n)

    def _centre(self) -> cp.Expression:
        return self._mean

    @cached_property
    def _mean(self) -> cp.Variable:
        """As a variable, the mean keeps each agent's deviation from involving every agent."""
        mean = cp.Variable()
        self.constraints.append(mean == self.mean())
        # `with_units` could otherwise give it the unit of the smallest agent.
        self.units.append((mean, float(self._sizes.mean())))
        return mean

    def power_mean(self, order: float) -> cp.Expression:
        if order == 1:
            return self.mean()
        mean, parts, constraints = cones(self.values, order, self._zeros, self._counts)
        unit = population(self._sizes).power_mean(order)
        self.units += [(mean, unit), (parts, unit)]
        self.constraints += constraints
        if order < 1 and self._model.program.is_integer:
            # The first tangents alone may leave the mean without a bound.
            self.constraints.append((self.n - self._zeros) * mean <= self._counts @ self.values)
            if isinstance(constraints[0], cp.ExpCone):
                # No tangent of a logarithm can say that one zero makes the mean zero.
                self.constraints.append(self.values >= NOTHING * self._sizes / unit * mean)
        return mean

    def share_served(self, threshold: float) -> cp.Expression:
        self._model.thresholds.add(threshold)
        served = cp.Variable(self.n, boolean=True)
        sign = -1 if self.cost else 1
        reach = np.maximum(sign * (threshold - self._model.worst_cases()), 0)
        self.constraints.append(sign * (self.values - threshold) >= cp.multiply(reach, served - 1))
        return self._counts @ served / self.n
