"""Maximise over a program, and return only answers that pass the check in its own units."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from fairmetrics.optimize.solvers.check import allowance, holds, proves, rows_hold
from fairmetrics.optimize.solvers.large_integers import solve_large
from fairmetrics.optimize.solvers.linear import TOLERANCE
from fairmetrics.optimize.solvers.program import (
    Floats,
    InfeasibleError,
    Program,
    SolverResult,
    UnboundedError,
    UnsolvedError,
)
from fairmetrics.optimize.solvers.rescaled import Rescaled
from fairmetrics.optimize.solvers.switches import big_ms, branch_on_switches
from fairmetrics.optimize.solvers.units import units_at
from fairmetrics.optimize.solvers.verdicts import directions, keeps_rows, least_violation

# Beyond this factor, an integer verdict is confirmed without rescaling.
_DRASTIC = 2.0**20
# Only dust, a coefficient far below the others of its row, lets the value rise by this many units
# for each unit that a bound falls.
_STEEP = 1e7
# How far an earlier optimum may be relaxed, as shares of its unit, in the order tried.
_SLACKS = (0.0, 1e-9, 1e-7, 1e-6)


def point(result: SolverResult) -> Floats:
    """Return the result's point, which only a time limit can leave it without."""
    if result.x is None:
        raise UnsolvedError("Time ran out before any allocation was found. Raise the time limit.")
    return result.x


def maximize(
    program: Program, goal: Floats, deadline: float, start: Floats | None = None
) -> SolverResult:
    """Maximise `goal @ x`. `start` is a feasible point, whose later columns may be left out."""
    if program.engine and program.engine.is_exact:
        return program.engine(program, goal, deadline, start)
    solver = ScaledSolver(program)
    if not program.is_integer:
        return solver.relaxed(goal, program.lower, deadline)
    try:
        found = solver.integer(goal, deadline, start)
    except UnsolvedError:
        if not big_ms(program).nnz:
            raise
        found = SolverResult(None)
    else:
        if found.proven or found.x is None or not big_ms(program).nnz:
            return found
    found = branch_on_switches(
        program, lambda node: ScaledSolver(node).integer(goal, deadline, None), found, deadline
    )
    if found.x is None and time.monotonic() < deadline:
        raise UnsolvedError
    return found


def with_least_slack(attempt: Callable[[float], SolverResult]) -> SolverResult:
    """Return the first `attempt(slack)` that succeeds, for slacks from 0 up.

    A program that must keep an earlier optimum exactly can be infeasible by rounding alone.
    """
    for slack in _SLACKS:
        with suppress(InfeasibleError, UnsolvedError):
            return attempt(slack)
    raise UnsolvedError


class ScaledSolver:
    """The solvers for one program. Arguments and results are in the program's own units."""

    def __init__(self, program: Program) -> None:
        self._program, self._solver = program, Rescaled(program, program.units)

    def relaxed(self, goal: Floats, lower: Floats, deadline: float) -> SolverResult:
        """Maximise above these lower bounds, as if no column were integer."""
        whole = np.zeros_like(self._program.integer)
        program = replace(self._program, lower=lower, integer=whole)
        try:
            found = self._optimum(program, goal, deadline)
        except (InfeasibleError, UnboundedError) as verdict:
            if not program.is_linear or _is_evident(verdict, program, goal, deadline):
                raise
        else:
            if not self._hinges_on_dust(goal, lower, found):
                return found
        if time.monotonic() >= deadline:
            return SolverResult(None)
        raise UnsolvedError

    def _hinges_on_dust(self, goal: Floats, lower: Floats, found: SolverResult) -> bool:
        """Say whether the last digits of a raised bound decide the optimum, which needs slack."""
        program = self._program
        if found.duals is None or not program.is_linear:
            return False
        rate = (found.duals * program.units)[lower > program.lower].max(initial=0)
        if rate <= _STEEP * np.abs(goal) @ program.units:
            return False
        sizes = abs(program.rows)
        beside_goal = sizes.T @ (sizes @ np.abs(goal)) > 0
        return bool(rate > _STEEP * program.units[beside_goal].max(initial=0) * np.abs(goal).max())

    def _optimum(self, program: Program, goal: Floats, deadline: float) -> SolverResult:
        """Try other units until an optimum passes. If none does, raise the first verdict."""
        verdicts: list[Exception] = []
        failed: list[Floats] = []

        def solvers() -> Iterator[Rescaled]:
            """Yield the current units, then the user's. A point that fails suggests its own."""
            yield self._solver
            if failed:
                yield Rescaled(program, units_at(program, failed[0]))
            before = len(failed)
            yield Rescaled(program, np.ones(program.width))
            if len(failed) > before:
                yield Rescaled(program, units_at(program, failed[-1]))

        for solver in solvers():
            try:
                found = solver.relaxed(goal, program.lower, deadline)
            except UnsolvedError:
                continue
            except (InfeasibleError, UnboundedError) as verdict:
                # Only a linear verdict gets further evidence, so a curved one needs good units.
                trusted = not failed and (program.is_linear or solver is self._solver)
                verdicts += [verdict] if trusted else []
                continue
            if found.x is None or (
                rows_hold(program, found.x)
                # So far beyond its units, the steepest tangents cut into a cone.
                and (program.is_linear or (np.abs(found.x) <= _DRASTIC * solver.units).all())
                and (not found.certificate or proves(found.certificate, program, goal, found.x))
            ):
                self._solver = solver
                return found
            failed.append(found.x)
        raise verdicts[0] if verdicts else UnsolvedError

    def integer(self, goal: Floats, deadline: float, start: Floats | None) -> SolverResult:
        program, began = self._program, time.monotonic()
        if (program.units[program.integer] > 1).any():
            return solve_large(program, goal, deadline)
        drastic = max(program.units.max(), 1 / program.units.min()) > _DRASTIC

        def unscaled(start: Floats | None) -> SolverResult:
            # Badly scaled, it may never end, so it gets little more time than the first solve took.
            now = time.monotonic()
            until = min(deadline, now + 1 + 2 * (now - began))
            with suppress(InfeasibleError, UnboundedError, UnsolvedError):
                found = Rescaled(program, np.ones(program.width)).integer(goal, until, start)
                if found.x is not None and holds(program, found.x):
                    return found
            return SolverResult(None)

        try:
            found = self._solver.integer(goal, deadline, start)
            if found.x is not None and not rows_hold(program, found.x):
                raise UnsolvedError
        except (InfeasibleError, UnboundedError, UnsolvedError) as verdict:
            if isinstance(verdict, UnboundedError):
                self.relaxed(goal, program.lower, deadline)  # Raises it too, given evidence.
                verdict = UnsolvedError()
            if drastic or isinstance(verdict, UnsolvedError):
                other = unscaled(start)
                if other.x is not None:
                    return other
            raise verdict from None
        if drastic and found.x is not None and found.proven:
            other = unscaled(found.x)
            if other.value - found.value > 10 * allowance(goal, program.units, found.x):
                return other
        return found


def _is_evident(verdict: Exception, program: Program, goal: Floats, deadline: float) -> bool:
    """Say whether a checked optimum bears out that a linear program is infeasible or unbounded."""
    if (program.lower > program.upper).any():
        return True
    unbounded = isinstance(verdict, UnboundedError)
    if unbounded:
        program, goal = directions(program), np.append(0.0, goal[1:])
    else:
        program, goal = least_violation(program)
    with suppress(InfeasibleError, UnboundedError, UnsolvedError):
        found = ScaledSolver(program)._optimum(program, goal, deadline)
        if found.x is not None and (not unbounded or keeps_rows(program, found.x)):
            least = TOLERANCE / 10 * (np.abs(goal) @ program.units)
            return bool((found.value if unbounded else -found.value) > least)
    return False
