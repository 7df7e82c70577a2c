"""A user's cvxpy model."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import cvxpy as cp
import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.optimize.modellers.cvxpy.compiling import Compiled
from fairmetrics.optimize.modellers.cvxpy.engine import CvxpyEngine
from fairmetrics.optimize.modellers.cvxpy.expressions import as_vector
from fairmetrics.optimize.modellers.model import Model
from fairmetrics.optimize.solvers.program import Floats


class CvxpyModel(Model):
    """One expression per agent and a list of constraints or a problem, compiled once."""

    how_to_bound = "Give the variables bounds, as in cp.Variable(n, bounds=[0, 100])."

    def __init__(
        self,
        utilities: Any,
        constraints: Any,
        cost: bool,
        efficiency: Any = None,
        solver: Any = None,
    ) -> None:
        if isinstance(constraints, cp.Problem):
            if efficiency is None and constraints.objective.variables():
                efficiency = constraints.objective
            constraints = constraints.constraints
        self._utilities = as_vector(utilities, cost)
        self._gains = cp.Variable(self._utilities.size)
        gain, affine = (-1 if cost else 1) * self._utilities, self._utilities.is_affine()
        link = self._gains == gain if affine else self._gains <= gain
        self._efficiency = None if efficiency is None else _to_maximize(efficiency)
        # The term of 0 keeps a constant efficiency from leaving the problem without variables.
        aim = 0 * self._gains[0] + (0 if self._efficiency is None else self._efficiency)
        self._compiled = Compiled(aim, [link, *_checked(constraints)])
        super().__init__(
            replace(self._compiled.program, engine=CvxpyEngine.named(solver)),
            self._compiled.columns(self._gains),
            cost,
            is_affine=affine,
            efficiency=None if efficiency is None else self._compiled.goal,
        )
        if isinstance(efficiency, cp.Minimize):
            self.efficiency_sign = -1

    def efficiency_at(self, x: Floats) -> float:
        if self._efficiency is None or self._efficiency.is_affine():
            return super().efficiency_at(x)
        self.assign(x)
        return float(self._efficiency.value)

    def variable_values(self) -> dict[Any, Floats]:
        variables = self._compiled.variables()
        return {each: np.copy(each.value) for each in variables if each is not self._gains}

    def reader(self) -> Callable[[Any], Any]:
        return partial(_value, self.variable_values())

    def _write(self, x: Floats) -> Floats:
        self._compiled.assign(x)
        with np.errstate(all="ignore"):
            return np.array(self._utilities.value, dtype=float)

    def _worst_gains(self) -> Floats:
        if self.is_affine:
            return super()._worst_gains()
        worst = self._utilities.get_bounds()[self.cost]
        gains: Floats = np.full(len(self.per), self.sign * worst, dtype=float) / self.per
        return gains[self.counted]


def _to_maximize(efficiency: Any) -> cp.Expression:
    if isinstance(efficiency, cp.Maximize | cp.Minimize):
        efficiency = efficiency.expr if isinstance(efficiency, cp.Maximize) else -efficiency.expr
    if not (isinstance(efficiency, cp.Expression) and efficiency.size == 1):
        raise InputError(
            f"efficiency is {efficiency!r:.60}. Give one cvxpy expression to maximise, such as a "
            "profit, or cp.Minimize(distance)."
        )
    if not efficiency.is_concave():
        raise InputError(
            "efficiency is maximised, so it must be concave by cvxpy's rules. "
            "For a convex cost, give cp.Minimize(cost)."
        )
    return cp.sum(efficiency)


def _value(values: dict[Any, Floats], expression: Any) -> Any:
    if isinstance(expression, dict):
        return {key: _value(values, part) for key, part in expression.items()}
    if isinstance(expression, list | tuple):
        return np.array([_value(values, part) for part in expression])
    if not isinstance(expression, cp.Expression):
        return float(expression)
    known = {id(variable): cp.Constant(value) for variable, value in values.items()}
    if unknown := [each for each in expression.variables() if id(each) not in known]:
        raise InputError(f"{unknown[0]} has no value: the solved model did not hold it.")
    value = expression.tree_copy(known).value
    return value if expression.shape else float(value)


def _checked(constraints: Any) -> list[cp.Constraint]:
    given = _flat(constraints)
    for position, rule in enumerate(given):
        if not isinstance(rule, cp.Constraint | bool | np.bool_):
            raise InputError(
                f"Constraint {position} is {rule!r:.60}, not a cvxpy constraint. "
                "For a limit, use optimize.constraint('gini<=0.2', utilities)."
            )
        if isinstance(rule, cp.Constraint) and not rule.is_dcp():
            raise InputError(
                f"Constraint {position}, {rule!s:.80}, is not convex by cvxpy's rules. "
                "Restate it with convex atoms, or with integer variables."
            )
    return [rule if isinstance(rule, cp.Constraint) else bool(rule) for rule in given]


def _flat(rules: Any) -> list[Any]:
    if isinstance(rules, Iterable) and not isinstance(rules, str | cp.Expression):
        return [rule for part in rules for rule in _flat(part)]
    return [] if rules is None else [rules]
