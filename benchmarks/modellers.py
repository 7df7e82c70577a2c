"""Fairness in CP-SAT, cvxpy, Pyomo and PuLP models, beside the textbook forms.

Run: python -m benchmarks.modellers [leximin] [ggf] [--seed N]
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from itertools import permutations
from typing import Any

import cvxpy as cp
import numpy as np

from benchmarks.timing import duration, row
from fairmetrics import optimize
from tests.optimize.modellers.libraries import CpSat, Cvxpy, Pulp, Pyomo

# Seconds for each solve.
LIMIT = 10.0


def shifts(m: Any, people: int = 6, days: int = 31) -> list[Any]:
    """Two people each day and one each night, with a free day after a night, which counts more."""
    day, night = ([[m.variable(0, 1) for _ in range(days)] for _ in range(people)] for _ in "dn")
    for d in range(days):
        m.require(sum(each[d] for each in day) == 2)
        m.require(sum(each[d] for each in night) == 1)
        for p in range(people):
            m.require(day[p][d] + night[p][d] <= 1)
            if d:
                m.require(day[p][d] + night[p][d - 1] <= 1)
    return [2 * sum(day[p]) + 3 * sum(night[p]) for p in range(people)]


def trips(m: Any, seed: int, drivers: int = 8, count: int = 50) -> list[Any]:
    lengths = np.random.default_rng(seed).integers(10, 200, count)
    return m.shared_out(np.tile(lengths, (drivers, 1)))


def ward(m: Any, seed: int, nurses: int = 12, days: int = 14) -> list[Any]:
    """Three shifts of two nurses, with leave, and each nurse's own dislike of each shift."""
    rng = np.random.default_rng(seed)
    dislike = rng.integers(1, 6, (nurses, days, 3)).tolist()
    away = rng.random((nurses, days)) < 0.15
    x = [[[m.variable(0, int(not off)) for _ in range(3)] for off in each] for each in away]
    for d in range(days):
        for s in range(3):
            m.require(sum(x[n][d][s] for n in range(nurses)) == 2)
        for n in range(nurses):
            m.require(sum(x[n][d]) <= 1)
            if d:
                m.require(x[n][d - 1][2] + x[n][d][0] <= 1)
    slots = list(np.ndindex(days, 3))
    return [sum(dislike[n][d][s] * x[n][d][s] for d, s in slots) for n in range(nurses)]


def routes(m: CpSat, seed: int, vans: int = 4, stops: int = 9) -> list[Any]:
    """Each van drives a circuit from the depot, and each stop is on one circuit."""
    places = np.random.default_rng(seed).integers(0, 50, (1 + stops, 2))
    far = np.abs(places[:, None] - places).sum(axis=2).tolist()
    pairs, lengths = list(permutations(range(1 + stops), 2)), []
    skips = [[m.model.new_bool_var("") for _ in places] for _ in range(vans)]
    for skip in skips:
        arcs = [(i, j, m.model.new_bool_var("")) for i, j in pairs]
        m.model.add_circuit(arcs + [(i, i, skipped) for i, skipped in enumerate(skip)])
        for skipped in skip[1:]:
            m.model.add_implication(skip[0], skipped)
        lengths.append(sum(far[i][j] * used for i, j, used in arcs))
    for stop in range(1, 1 + stops):
        m.model.add_exactly_one(~skip[stop] for skip in skips)
    return lengths


def our_leximin(kind: Any, build: Callable[[Any], list[Any]]) -> list[int] | None:
    m = kind()
    result = optimize.solve("leximin", build(m), m.model, cost=True, time_limit=LIMIT)
    return sorted(map(round, result.utilities)) if result.optimal else None


def textbook_leximin(kind: Any, build: Callable[[Any], list[Any]]) -> list[int] | None:
    """Minimise the sum of the k largest costs, keep it, and go on to k + 1."""
    m, sums, deadline = kind(), [0], time.monotonic() + LIMIT
    loads = build(m)
    for k in range(1, len(loads) + 1):
        level, *excesses = (m.variable(0, 10**4, whole=False) for _ in range(1 + len(loads)))
        for load, excess in zip(loads, excesses, strict=True):
            m.require(excess >= load - level)
        best = m.best(k * level + sum(excesses), -1, max(deadline - time.monotonic(), 0.01))
        if best is None:
            return None
        sums.append(round(best))
        m.require(k * level + sum(excesses) <= sums[-1])
    return sorted(np.diff(sums).tolist())


def budget(m: Any, agents: int) -> Any:
    prices = np.random.default_rng(0).integers(1, 20, agents)
    if isinstance(m, Cvxpy):
        amounts = m.vector(agents)
        m.require(prices @ amounts <= 100 * agents)
        return amounts
    amounts = [m.variable(0, 100, whole=False) for _ in prices]
    m.require(sum(p * x for p, x in zip(prices.tolist(), amounts, strict=True)) <= 100 * agents)
    return amounts


class CvxpyDefault(Cvxpy):
    """Leaves the choice of solver to cvxpy, which takes Clarabel. `Cvxpy` names HiGHS."""

    solver = None

    def best(self, goal: Any, sign: int, seconds: float = 1e9) -> float | None:
        problem = cp.Problem(cp.Maximize(sign * goal), self.model)
        problem.solve()
        return float(sign * problem.value) if problem.status == cp.OPTIMAL else None


def our_ggf(kind: Any, agents: int) -> float | None:
    m = kind()
    return m.best(m.expression("ggf:gini", budget(m, agents)), 1, LIMIT)


def textbook_ggf(kind: Any, agents: int) -> float | None:
    """Weigh the sum of the k smallest for each k, which takes a row for each k and agent."""
    m = kind()
    amounts, weights = budget(m, agents), np.arange(2 * agents - 1, 0, -2) / agents**2
    drops, parts = -np.diff(weights, append=0), []
    if issubclass(kind, Cvxpy):
        levels, shortfalls = cp.Variable(agents), cp.Variable((agents, agents), nonneg=True)
        m.require(shortfalls >= levels[:, None] - amounts[None, :])
        sums = cp.multiply(np.arange(1, agents + 1), levels) - cp.sum(shortfalls, axis=1)
        return m.best(drops @ sums, 1, LIMIT)
    for k, drop in enumerate(drops, 1):
        level, *shortfalls = (m.variable(0, 100, whole=False) for _ in range(1 + agents))
        for amount, shortfall in zip(amounts, shortfalls, strict=True):
            m.require(shortfall >= level - amount)
        parts += [float(drop) * k * level, *(-float(drop) * each for each in shortfalls)]
    return m.best(m.total(parts), 1, LIMIT)


def sorted_dot(kind: Any, agents: int) -> float | None:
    """cvxpy's own atom for rank weights, which also has n² rows but only 2n helpers."""
    m, weights = kind(), np.arange(2 * agents - 1, 0, -2) / agents**2
    return m.best(-cp.dotsort(-budget(m, agents), weights), 1, LIMIT)


def race(work: str, ours: Callable[[], Any], theirs: Callable[[], Any]) -> None:
    """Compare CPU times, which vary less than wall times when each solve runs only once."""
    times, answers = [], []
    for job in (ours, theirs):
        start = time.process_time()
        answers.append(job())
        times.append(time.process_time() - start)
    if None not in answers and not np.allclose(*answers):
        raise AssertionError(f"{work}: {answers}")
    said = [
        duration(taken) + (", not proven" if answer is None else "")
        for taken, answer in zip(times, answers, strict=True)
    ]
    ratio = f"{'over ' * (answers[1] is None)}{times[1] / times[0]:.3g}×"
    row(work, said[0], f"textbook: {said[1]}", "" if answers[0] is None else ratio)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["leximin", "ggf"])
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    problems = {
        "6 people, 31 days": (shifts, [CpSat, Cvxpy]),
        "50 trips, 8 drivers": (partial(trips, seed=given.seed), [CpSat, Cvxpy]),
        "12 nurses with dislikes, 14 days": (partial(ward, seed=given.seed), [CpSat, Cvxpy]),
        "4 vans, 9 stops": (partial(routes, seed=given.seed), [CpSat]),
    }
    for name, (build, kinds) in problems.items() if "leximin" in given.parts else ():
        for kind in kinds:
            jobs = (partial(method, kind, build) for method in (our_leximin, textbook_leximin))
            race(f"Leximin of {name}, {kind.__name__}", *jobs)
    # CP-SAT's amounts are whole, and it proves neither form for 200 agents in the time.
    sizes = {CvxpyDefault: 200, Cvxpy: 200, Pulp: 200, Pyomo: 200, CpSat: 50}
    for kind, agents in sizes.items() if "ggf" in given.parts else ():
        jobs = (partial(method, kind, agents) for method in (our_ggf, textbook_ggf))
        race(f"`ggf:gini` of {agents} agents, {kind.__name__}", *jobs)
    for kind in (CvxpyDefault, Cvxpy) if "ggf" in given.parts else ():
        jobs = (partial(method, kind, 200) for method in (our_ggf, sorted_dot))
        race(f"`ggf:gini` of 200 agents, {kind.__name__}, beside `dotsort`", *jobs)


if __name__ == "__main__":
    main()
