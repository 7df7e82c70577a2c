"""Hand programs to a solver of the user's choice, through cvxpy."""

import math
import time
from dataclasses import dataclass
from typing import Any, Self

import cvxpy as cp
import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.optimize.solvers.program import (
    Engine,
    Floats,
    InfeasibleError,
    Program,
    SolverResult,
    UnboundedError,
    UnsolvedError,
)

# The solvers that are called directly, and that hand each other what they cannot take.
_OURS = "HIGHS", "CLARABEL"
# Where each solver takes its time limit in seconds.
_TIME_LIMITS = {
    "GUROBI": ["TimeLimit"],
    "COPT": ["TimeLimit"],
    "CPLEX": ["cplex_params", "timelimit"],
    "MOSEK": ["mosek_params", "MSK_DPAR_OPTIMIZER_MAX_TIME"],
    "SCIP": ["scip_params", "limits/time"],
    "SCIPY": ["scipy_options", "time_limit"],
    "CBC": ["maximumSeconds"],
    "GLOP": ["time_limit_sec"],
    "PDLP": ["time_limit_sec"],
    "SCS": ["time_limit_secs"],
    "OSQP": ["time_limit"],
}
_ERRORS = {cp.INFEASIBLE: InfeasibleError, cp.UNBOUNDED: UnboundedError}


@dataclass(frozen=True)
class CvxpyEngine(Engine):
    """One of cvxpy's installed solvers."""

    name: str

    @classmethod
    def named(cls, solver: Any) -> Self | None:
        """Return the engine, or None for the default solvers."""
        if solver is None or (name := str(solver).upper()) in _OURS:
            return None
        if name not in (installed := cp.installed_solvers()):
            raise InputError(
                f"cvxpy has no solver {solver!r:.60} installed. Use one of {', '.join(installed)}."
            )
        return cls(name)

    def __call__(
        self, program: Program, goal: Floats, deadline: float, start: Floats | None
    ) -> SolverResult:
        if time.monotonic() >= deadline:
            return SolverResult(None)
        if program.semidefinite:
            raise InputError("Semidefinite constraints need the default solver. Leave out solver=.")
        whole = np.nonzero(program.integer)
        x = cp.Variable(program.width, integer=whole if program.is_integer else False)
        floors, ceilings = (np.isfinite(end) for end in (program.lower, program.upper))
        rules = [x[floors] >= program.lower[floors], x[ceilings] <= program.upper[ceilings]]
        equal, above = program.rows[program.equal], program.rows[~program.equal]
        rules += [equal @ x == 0] if equal.shape[0] else []
        rules += [above @ x >= 0] if above.shape[0] else []
        problem = cp.Problem(cp.Maximize(goal @ x), rules + _cones(program, x))
        options = self._options(deadline)
        try:
            data, chain, inverse = problem.get_problem_data(self.name, solver_opts=options)
        except cp.SolverError:
            raise InputError(
                f"{self.name} cannot solve this model under this notion. Leave out solver=."
            ) from None
        try:
            found = chain.invert(chain.solve_via_data(problem, data, solver_opts=options), inverse)
        except cp.SolverError:
            raise UnsolvedError from None
        if found.status not in cp.settings.SOLUTION_PRESENT:
            if time.monotonic() >= deadline:
                return SolverResult(None)
            raise _ERRORS.get(found.status, UnsolvedError)
        point = np.append(1.0, found.primal_vars[x.id][1:])
        if found.status != cp.OPTIMAL or time.monotonic() >= deadline:
            return SolverResult(point, goal @ point)
        duals = found.dual_vars.get(rules[0].id) if not program.is_integer else None
        duals = None if duals is None else program.sum_of(np.flatnonzero(floors), duals)
        return SolverResult(point, goal @ point, goal @ point, True, duals)

    def _options(self, deadline: float) -> Any:
        if deadline == math.inf:
            return {}
        if self.name not in _TIME_LIMITS:
            raise InputError(f"No time limit can be set for {self.name}. Leave out one of the two.")
        options: Any = max(deadline - time.monotonic(), 1e-3)
        for key in reversed(_TIME_LIMITS[self.name]):
            options = {key: options}
        return options


def _cones(program: Program, x: cp.Variable) -> list[cp.Constraint]:
    def sides(chosen: Any) -> list[cp.Expression]:
        return [program.cones[3 * np.flatnonzero(chosen) + side] @ x for side in range(3)]

    exponential, power = program.kinds
    roots, cones = program.exponents == 0.5, []
    if exponential.any():
        cones.append(cp.ExpCone(*sides(exponential)))
    if roots.any():
        a, b, c = sides(roots)
        cones.append(cp.SOC(a + b, cp.vstack([a - b, 2 * c])))
    if (power := power & ~roots).any():
        cones.append(cp.PowCone3D(*sides(power), program.exponents[power]))
    return cones
