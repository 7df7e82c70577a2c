"""Maximise with CP-SAT over a linear program in which every column counts whole steps."""

import math
import threading
import time
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

from fairmetrics.optimize.solvers.presolve import implied_bounds, implied_sizes
from fairmetrics.optimize.solvers.program import (
    Engine,
    Floats,
    InfeasibleError,
    Integers,
    Program,
    SolverResult,
    constants_of,
)
from fairmetrics.optimize.solvers.whole import LARGEST, NotWholeError, common_step, exact, steps_of


@dataclass(frozen=True)
class Sat(Engine):
    """CP-SAT, on a program alone or together with a user's model.

    Attributes:
        model: A user's `CpModel`, whose constraints hold too. It is copied, never changed.
        first: The column of its first variable. The others follow.
        solver: A user's `CpSolver`, for its parameters.
    """

    is_exact = True

    model: Any = None
    first: int = 1
    solver: Any = None

    def __call__(
        self, program: Program, goal: Floats, deadline: float, start: Floats | None
    ) -> SolverResult:
        from ortools.sat.python import cp_model

        if time.monotonic() >= deadline:
            return SolverResult(None)
        model = cp_model.CpModel() if self.model is None else self.model.clone()
        whole = _Whole(program, model.proto, self.first)
        size = whole.set_goal(goal)
        if start is not None:
            whole.set_start(start)
        if model.validate():
            raise NotWholeError
        solver = self._solver(deadline)
        status = _solved(solver, model)
        if status == cp_model.INFEASIBLE:
            raise InfeasibleError
        if status == cp_model.MODEL_INVALID:
            raise NotWholeError(f"CP-SAT refuses its parameters: {solver.solution_info():.200}")
        if status == cp_model.UNKNOWN:
            return SolverResult(None)
        x = whole.point(solver.response_proto.solution)
        # CP-SAT also says optimal within a gap that the user allows.
        gap = size * (solver.objective_value - solver.best_objective_bound)
        value = float(goal @ x)
        return SolverResult(x, value, value + gap, status == cp_model.OPTIMAL and gap <= 0)

    def _solver(self, deadline: float) -> Any:
        from ortools.sat.python import cp_model

        solver = cp_model.CpSolver()
        settings = solver.parameters
        if self.solver is not None:
            settings.copy_from(self.solver.parameters)
            solver.log_callback = self.solver.log_callback
        if self.model is None:
            # With one worker, the same model always gives the same answer.
            settings.num_workers, settings.linearization_level = 1, 2
        elif not (len(settings.subsolvers) or len(settings.extra_subsolvers)):
            # Fairness is bounded through sums, so the relaxation should hold circuits and clauses.
            settings.extra_subsolvers.append("max_lp")
        # CP-SAT would take Ctrl-C for a time limit, and the next stage would start.
        settings.catch_sigint_signal = False
        settings.enumerate_all_solutions = False
        left = max(deadline - time.monotonic(), 0.0)
        settings.max_time_in_seconds = min(settings.max_time_in_seconds, left)
        return solver


def _solved(solver: Any, model: Any) -> Any:
    """Solve in a thread, so that Ctrl-C gets through."""
    statuses, done = [], threading.Event()

    def run() -> None:
        try:
            statuses.append(solver.solve(model))
        finally:
            done.set()

    thread = threading.Thread(target=run)
    try:
        thread.start()
        while not done.wait(0.05):  # A signal that lands on another thread ends no wait.
            pass
    finally:
        # A request to stop is lost if the search has not begun.
        while thread.ident and not done.wait(0.01):
            solver.stop_search()
    return statuses[0]


def can_take(program: Program) -> bool:
    """Say whether a program is whole in all its columns and rows, with small numbers."""
    if not program.is_linear or len(steps_of(program)) < (~program.integer[1:]).sum():
        return False
    sizes = implied_sizes(program)
    factors = program.rows[:, 1:].data
    return bool(sizes.max() < 2**31 and (factors % 1 == 0).all() and abs(factors).max() < 2**24)


class _Whole:
    """A program's columns and rows, added to a `CpModelProto` that may hold some columns."""

    def __init__(self, program: Program, proto: Any, first: int) -> None:
        self._proto, self._steps = proto, steps_of(program)
        if len(self._steps) < (~program.integer[1:]).sum():
            raise NotWholeError
        self._sizes = np.ones(program.width)
        self._sizes[list(self._steps)] = list(self._steps.values())
        own = np.arange(first, first + len(proto.variables))
        added = np.setdiff1d(np.arange(1, program.width), own)
        self._places = np.zeros(program.width, dtype=np.int64)
        self._places[np.append(own, added)] = np.arange(program.width - 1)

        lower, upper = (end[added] / self._sizes[added] for end in implied_bounds(program))
        if (lower > upper + 1).any():
            raise InfeasibleError
        if not (np.abs([lower, upper]) < LARGEST).all():
            raise NotWholeError
        for least, most in zip(lower.tolist(), upper.tolist(), strict=True):
            if -_floor(-least) > _floor(most):
                raise InfeasibleError
            proto.variables.add().domain.extend([-_floor(-least), _floor(most)])
        rows, constants = program.rows[:, 1:], constants_of(program.rows)
        ends = pairwise(rows.indptr)
        for (start, end), constant, equal in zip(ends, constants, program.equal, strict=True):
            self._add_row(1 + rows.indices[start:end], rows.data[start:end], constant, equal)

    def _scaled(self, columns: Integers, factors: Floats) -> tuple[list[int], Fraction]:
        """Return whole factors for the columns' steps, and what one of those is worth."""
        if (self._sizes[columns] == 1).all() and (factors % 1 == 0).all():
            return list(map(int, factors)), Fraction(1)
        pairs = list(zip(factors.tolist(), [self._steps.get(c, 1) for c in columns], strict=True))
        terms = {pair: exact(pair[0]) * pair[1] for pair in set(pairs)}
        step = common_step(terms.values())
        counts = {pair: int(term / step) for pair, term in terms.items()}
        return [counts[pair] for pair in pairs], step

    def _add_row(self, columns: Integers, factors: Floats, constant: float, equal: bool) -> None:
        counts, step = self._scaled(columns, factors)
        if max(map(abs, counts), default=0) > LARGEST or abs(constant / step) > LARGEST:
            raise NotWholeError
        least, most = -_floor(constant / step), _floor(-constant / step) if equal else 2**63 - 1
        if least > most:
            raise InfeasibleError
        row = self._proto.constraints.add().linear
        row.vars.extend(self._places[columns].tolist())
        row.coeffs.extend(counts)
        row.domain.extend([least, most])

    def set_goal(self, goal: Floats) -> float:
        """Minimise minus the goal, and return what one step of that objective is worth."""
        columns = 1 + np.flatnonzero(goal[1:])
        counts, step = self._scaled(columns, goal[columns])
        if max(map(abs, counts), default=0) > LARGEST:
            raise NotWholeError
        self._proto.clear_objective()
        self._proto.clear_floating_point_objective()
        self._proto.objective.vars.extend(self._places[columns].tolist())
        self._proto.objective.coeffs.extend([-count for count in counts])
        return float(step)

    def set_start(self, start: Floats) -> None:
        counts = np.rint(start / self._sizes[: len(start)])[1:]
        self._proto.clear_solution_hint()
        self._proto.solution_hint.vars.extend(self._places[1 : len(start)].tolist())
        self._proto.solution_hint.values.extend(counts.astype(np.int64).tolist())

    def point(self, solution: Any) -> Floats:
        x = np.append(1.0, np.array(list(solution), dtype=float)[self._places[1:]])
        for column, step in self._steps.items():
            x[column] = int(x[column]) * step
        return x


def _floor(number: float) -> int:
    """Round down, unless the number falls short of a whole one by rounding alone."""
    is_whole = math.isclose(number, round(number), rel_tol=1e-13, abs_tol=1e-9)
    return round(number) if is_whole else math.floor(number)
