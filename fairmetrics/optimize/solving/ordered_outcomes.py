"""Leximin with integers, by Ogryczak and Śliwiński's ordered outcomes: settle rank after rank.

Who ends up at a level depends on later levels, so nobody can be frozen. Only the values are.
"""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from fairmetrics.optimize.rules import part_way
from fairmetrics.optimize.solvers.dispatch import ScaledSolver, maximize, with_least_slack
from fairmetrics.optimize.solvers.presolve import implied_bounds
from fairmetrics.optimize.solvers.program import (
    Floats,
    Integers,
    Program,
    SolverResult,
    UnboundedError,
    terms,
)
from fairmetrics.optimize.solvers.sat import Sat, can_take
from fairmetrics.optimize.solvers.scaling import power_of_two
from fairmetrics.optimize.solvers.whole import NotWholeError, step_of

# A solver that works in floats tells this many steps apart.
_MOST_STEPS = 2**20
# Shares of fewer steps than this are soon split by any solver.
_LARGE = 100
# The most ranks that CP-SAT settles in one solve, and the most that their weighted sum may reach.
_AT_ONCE, _MOST_WEIGHTED = 3, 2**44


def ordered_outcomes(
    program: Program, gains: Integers, deadline: float, x: Floats, best_total: float | None
) -> SolverResult:
    """Return the leximin-best point. `best_total` bounds the sum of the gains, if it is known."""
    ranks, x = Ranks(program, gains, x), x[: program.width]
    total = ranks.total_bound(best_total, deadline, x)
    if ranks.is_partition(total, deadline):
        ranks = Ranks(replace(program, engine=Sat()), gains, x)
    rank, agents, is_uneven = 0, len(gains), False
    while rank < agents:
        values = ranks.sorted(x)
        # The next value is at most an even share of what the settled ones leave.
        ceiling = (total - math.fsum(values[:rank])) / (agents - rank)
        if ranks.is_whole and math.isfinite(ceiling):
            ceiling = math.floor(ceiling)
        if values[rank] >= ceiling:
            rank += 1
            continue
        tied = ranks.is_whole and 0 < rank < agents - 1 and values[rank - 1] == values[rank + 1]
        # Where even shares prove nothing, each rank would search much the same tree again.
        count = ranks.at_once(rank, total, x) if is_uneven else 1
        stage = ranks.fewest_at_last if tied else partial(ranks.raise_next, ceiling, count)
        result = with_least_slack(partial(stage, rank, total, deadline, x))
        x = x if result.x is None else result.x[: program.width]
        if not result.proven:
            return result._replace(x=x)
        is_uneven = not tied and ranks.sorted(x)[rank] < ceiling
        rank = int((ranks.sorted(x) <= values[rank]).sum()) if tied else rank + count
    return SolverResult(x, proven=True)


class Ranks:
    """Rows about the sorted gains, counted in their common step if they have one."""

    def __init__(self, program: Program, gains: Integers, x: Floats) -> None:
        self._program, self._gains = program, gains
        unit = float(power_of_two(np.exp(np.log(program.units[gains]).mean())))
        step = step_of(program, gains) if program.is_integer else None
        if program.is_exact and step is None:
            raise NotWholeError
        size = max(unit, np.abs(x[gains]).max())
        self.is_whole = bool(step and (program.is_exact or size < _MOST_STEPS * step))
        self._scale = float(1 / step) if step and self.is_whole else 1 / unit
        self._unit = float(power_of_two(np.array(unit * self._scale)))

    def sorted(self, x: Floats) -> Floats:
        return np.sort(self._counted(x))

    def _counted(self, x: Floats) -> Floats:
        values = x[self._gains] * self._scale
        return np.rint(values) if self.is_whole else values

    def total_bound(self, known: float | None, deadline: float, start: Floats) -> float:
        """Return a count that the gains cannot add up to more than."""
        program = self._program
        if known is None:
            known = math.inf
            with suppress(UnboundedError):
                known = maximize(program, self._total, part_way(deadline, 1 / 4), start).bound
        if self._program.is_exact:
            known = min(known, implied_bounds(program)[1][self._gains].sum())
        total = known * self._scale
        if self.is_whole and math.isfinite(total):
            total = math.floor(total + 0.25)
        return max(total, math.fsum(self._counted(start)))

    def is_partition(self, total: float, deadline: float) -> bool:
        """Say whether large whole amounts are to be split, and their total is always the same.

        The relaxation then tells branch and bound nothing, and CP-SAT is much the quicker.
        """
        program, is_large = self._program, _LARGE * len(self._gains) < abs(total) < math.inf
        if program.engine or not (self.is_whole and is_large and can_take(program)):
            return False
        least = ScaledSolver(program).relaxed(-self._total, program.lower, deadline)
        return least.proven and -least.value * self._scale > total - 0.5

    @property
    def _total(self) -> Floats:
        return np.bincount(self._gains, minlength=self._program.width).astype(float)

    def keeping(self, x: Floats, rank: int, slack: float) -> tuple[Program, Floats]:
        """Keep the points whose `rank` worst values are as good as those of x, and extend x."""
        program, settled = self._program, self.sorted(x)[:rank] - slack * self._unit
        x = x[: program.width]
        if rank:
            program = program.at_least(self._gains, settled[0] / self._scale)
        for value in np.unique(settled)[1:]:
            program, x, shortfalls = self._shortfalls(program, x, 0, value)
            allowed = np.maximum(value - settled, 0).sum()
            program = program.reaching(program.sum_of(shortfalls, -1.0), -allowed)
        return program, x

    def at_once(self, rank: int, total: float, x: Floats) -> int:
        """Return how many ranks one exact solve can settle."""
        count = min(_AT_ONCE, len(self._gains) - rank) if self._program.is_exact else 1
        base = 1 + self._spare(rank, total, x)
        size = len(self._gains) * (base + np.abs(self._counted(x)).max())
        while count > 1 and base ** (count - 1) * size > _MOST_WEIGHTED:
            count -= 1
        return count

    def _spare(self, rank: int, total: float, x: Floats) -> float:
        """Return how much the unsettled values can have in all, beyond the worst of them at x."""
        values = self.sorted(x)
        return total - math.fsum(np.minimum(values, values[rank]))

    def raise_next(
        self,
        ceiling: float,
        count: int,
        rank: int,
        total: float,
        deadline: float,
        x: Floats,
        slack: float,
    ) -> SolverResult:
        """Maximise a level that only the settled values may lie below, then `count - 1` more."""
        program, x = self._stage(rank, total, x, slack)
        values = self.sorted(x) - slack * self._unit
        program, (level,) = self._columns(program, 1, values[rank], ceiling, self.is_whole)
        x = np.append(x, self.sorted(x)[rank])
        if rank:
            program, x, shortfalls = self._shortfalls(program, x, level, 1.0)
            room = program.sum_of(level, rank) - program.sum_of(shortfalls)
            program = program.reaching(room, math.fsum(values[:rank]))
        else:
            floors = terms(program.width, (self._gains, self._scale), (level, -1.0))
            program = program.with_rows(floors)
        if count > 1:
            return self._raise_several(
                program, level, range(rank, rank + count), total, deadline, x
            )
        result = maximize(program, program.sum_of(level), deadline, x)
        return result._replace(value=max(result.value, x[level]), bound=min(result.bound, ceiling))

    def _raise_several(
        self, program: Program, level: int, ranks: range, total: float, deadline: float, x: Floats
    ) -> SolverResult:
        """Weigh the sum up to each rank so that one step of it outweighs all the later ranks."""
        values, spare = self.sorted(x), self._spare(ranks[0], total, x)
        least, most, goal = values[ranks[0]], values[ranks[0]] + spare, program.sum_of(level)
        for rank in ranks[1:]:
            if rank == len(values) - 1:
                worst = self._scale * program.padded(self._total)
            else:
                program, (top,) = self._columns(program, 1, least, most, whole=True)
                x = np.append(x, values[rank])
                program, x, shortfalls = self._shortfalls(program, x, top, 1.0, most - values[0])
                worst = program.sum_of(top, rank + 1) - program.sum_of(shortfalls)
            goal = (1 + spare) * program.padded(goal) + worst
        result = maximize(program, goal, deadline, x)
        value = self.sorted(x if result.x is None else result.x)[ranks[0]]
        rise = np.ceil((result.bound - result.value) / goal[level])
        return result._replace(value=value, bound=value + rise)

    def fewest_at_last(
        self, rank: int, total: float, deadline: float, x: Floats, slack: float
    ) -> SolverResult:
        """Leave as few agents as can be at the last settled value, which settles all of those."""
        program, x = self._stage(rank, total, x, slack)
        values = self.sorted(x)
        program, x, shortfalls = self._shortfalls(program, x, 0, values[rank] + 1, whole=True)
        goal = program.sum_of(shortfalls, -1.0)
        return maximize(program.reaching(goal, float(goal @ x)), goal, deadline, x)

    def _stage(self, rank: int, total: float, x: Floats, slack: float) -> tuple[Program, Floats]:
        program, x = self.keeping(x, rank, slack)
        if self.is_whole and math.isfinite(total):
            # Solvers would otherwise prove this again in every stage.
            program = program.reaching(-self._scale * program.padded(self._total), -total)
        return program, x

    def _shortfalls(
        self,
        program: Program,
        x: Floats,
        column: int,
        factor: float,
        most: float = np.inf,
        whole: bool = False,
    ) -> tuple[Program, Floats, Integers]:
        """Add a column for how far each gain falls short of `factor` times another column."""
        whole |= self._program.is_exact
        program, added = self._columns(program, len(self._gains), 0.0, most, whole)
        rows = terms(program.width, (added, 1.0), (self._gains, self._scale), (column, -factor))
        short = np.maximum(factor * x[column] - self._counted(x), 0)
        return program.with_rows(rows), np.append(x, short), added

    def _columns(
        self, program: Program, count: int, least: float, most: float, whole: bool
    ) -> tuple[Program, Integers]:
        units = np.full(count, 1.0 if whole else self._unit)
        program, added = program.with_columns(units, least, most)
        integer = program.integer.copy()
        integer[added] = whole
        return replace(program, integer=integer), added
