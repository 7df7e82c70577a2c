"""Linear programs whose optimum is the evidence that another is infeasible, or unbounded."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from fairmetrics.optimize.solvers.check import RELATIVE
from fairmetrics.optimize.solvers.linear import TOLERANCE
from fairmetrics.optimize.solvers.program import Floats, Program
from fairmetrics.optimize.solvers.scaling import largest


def least_violation(program: Program) -> tuple[Program, Floats]:
    """Let each row be missed by a share of its terms, and minimise it. The duals are Farkas's."""
    rows = sparse.vstack([program.rows, -program.rows[program.equal]], format="csr")
    sizes = largest((rows @ sparse.diags_array(program.units))[:, 1:])
    wider, share = program.with_columns(np.ones(1), 0.0)
    rows = sparse.hstack([rows, sparse.csr_array(sizes[:, None])], format="csr")
    elastic = replace(wider, rows=rows, equal=np.zeros(len(sizes), dtype=bool))
    return elastic, elastic.sum_of(share, -1.0)


def directions(program: Program) -> Program:
    """Return the directions, up to one unit long, in which the program's points go on for ever."""
    varying = np.arange(program.width) > 0
    return replace(
        program,
        rows=program.rows @ sparse.diags_array(1.0 * varying),
        lower=np.where(np.isinf(program.lower), -program.units, 1.0 * ~varying),
        upper=np.where(np.isinf(program.upper), program.units, 1.0 * ~varying),
        integer=np.zeros_like(program.integer),
    )


def keeps_rows(program: Program, direction: Floats) -> bool:
    """Say whether no row falls along a direction. However slowly one fell, it would end the way."""
    direction = direction.clip(program.lower, program.upper)
    direction = np.where(np.abs(direction) > TOLERANCE * program.units, direction, 0.0)
    slopes = program.rows @ direction
    falls = np.where(program.equal, np.abs(slopes), -slopes)
    return bool((falls <= RELATIVE * (abs(program.rows) @ np.abs(direction))).all())
