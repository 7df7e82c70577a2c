"""Hand programs to a solver of the user's choice, through the library that knows it."""

import math
import time
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.optimize.solvers.program import Engine, Floats, Program, SolverResult


class ChosenSolver(Engine):
    """States each program as a new model, so that the user's is left alone."""

    def __init__(self, solver: Any) -> None:
        self.solver = solver

    @abstractmethod
    def run(
        self, program: Program, goal: Floats, seconds: float | None
    ) -> tuple[Sequence[float | None] | None, bool]:
        """Return the best point or None, and whether it is proven. Raise if there is none."""

    def __call__(
        self, program: Program, goal: Floats, deadline: float, start: Floats | None
    ) -> SolverResult:
        if not program.is_linear:
            raise InputError(
                "This notion is not piecewise linear, and solver= is only given linear rows. "
                "Leave out solver=, or use a notion such as ggf or leximin."
            )
        if (seconds := deadline - time.monotonic()) <= 0:
            return SolverResult(None)
        found, proven = self.run(program, goal, None if seconds == np.inf else seconds)
        if found is None:
            return SolverResult(None)
        # A column that no row holds comes back without a value.
        x = np.nan_to_num(np.array(found, dtype=float)).clip(program.lower, program.upper)
        return SolverResult(x, goal @ x, goal @ x if proven else np.inf, proven)


def is_default(solver: Any) -> bool:
    return solver is None or (isinstance(solver, str) and solver.upper() == "HIGHS")


def columns_of(program: Program) -> Iterator[tuple[float | None, float | None, bool]]:
    """Yield each column's bounds, or None for no bound, and whether it is integer."""
    lower, upper = (
        [end if math.isfinite(end) else None for end in ends.tolist()]
        for ends in (program.lower, program.upper)
    )
    return zip(lower, upper, program.integer.tolist(), strict=True)


def rows_of(program: Program) -> Iterator[tuple[dict[int, Any], bool]]:
    """Yield each row that is not empty, and whether it is an equation."""
    columns, factors = program.rows.indices.tolist(), program.rows.data.tolist()
    for (first, last), equal in zip(pairwise(program.rows.indptr), program.equal, strict=True):
        if first < last:
            yield dict(zip(columns[first:last], factors[first:last], strict=True)), bool(equal)
