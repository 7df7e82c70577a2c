"""Break the solvers' answers on purpose, and see that none reaches the user."""

from contextlib import suppress

import cvxpy as cp
import numpy as np
import pytest

from fairmetrics import optimize
from fairmetrics.optimize.solvers.rescaled import Rescaled
from tests.optimize.disguises import verdict


def solve(integer=False):
    x = cp.Variable(2, integer=integer, nonneg=True)
    return optimize.solve("maxmin", x, [x[0] + 2 * x[1] <= 60]).utilities


def solve_own_problem(integer=False):
    x = cp.Variable(2, integer=integer, nonneg=True)
    cp.Problem(cp.Maximize(cp.min(x)), [x[0] + 2 * x[1] <= 60]).solve(solver=optimize.Solver())
    return x.value


def solve_mdp():
    return optimize.solve_mdp(
        [[[1.0], [1.0]]], [[[30, 0], [0, 15]]], 0, "maxmin", gamma=0.5
    ).utilities


def trace():
    x = cp.Variable(2, nonneg=True)
    return optimize.frontier("maxmin", x, [x[0] + 2 * x[1] <= 60], points=2)[0].utilities


def too_much(solver, result):
    return result._replace(x=np.append(1.0, 1.1 * result.x[1:]))


def infeasible(solver, result):
    raise optimize.InfeasibleError


def unbounded(solver, result):
    raise optimize.UnboundedError


def sabotage(monkeypatch, method, fault, times=np.inf):
    honest, calls = getattr(Rescaled, method), []

    def broken(solver, *arguments):
        calls.append(result := honest(solver, *arguments))
        return fault(solver, result) if len(calls) <= times else result

    monkeypatch.setattr(Rescaled, method, broken)


@pytest.mark.parametrize("run", [solve, solve_own_problem, solve_mdp, trace])
@pytest.mark.parametrize("fault", [too_much, infeasible, unbounded])
def test_a_false_answer_is_sought_another_way_and_otherwise_refused(monkeypatch, run, fault):
    sabotage(monkeypatch, "relaxed", fault, times=1)
    assert run() == pytest.approx([20, 20])
    sabotage(monkeypatch, "relaxed", fault)
    with pytest.raises(optimize.UnsolvedError):
        run()


@pytest.mark.parametrize("run", [solve, solve_own_problem])
def test_an_infeasible_integer_point_is_never_returned(monkeypatch, run):
    sabotage(monkeypatch, "integer", too_much, times=1)
    assert run(integer=True) == pytest.approx([20, 20])
    sabotage(monkeypatch, "integer", too_much)
    with pytest.raises(optimize.UnsolvedError):
        run(integer=True)


def test_the_duals_give_away_a_feasible_point_that_is_not_the_best(monkeypatch):
    monkeypatch.setattr("fairmetrics.optimize.solvers.highs.Highs.set_objective", lambda *_: None)
    with pytest.raises(optimize.UnsolvedError):
        solve()


def test_an_integer_verdict_is_confirmed_after_drastic_rescaling(monkeypatch):
    x = cp.Variable(2, integer=True, nonneg=True)
    sabotage(monkeypatch, "integer", infeasible, times=1)
    found = optimize.solve("maxmin", 1e7 * x, [x[0] + 2 * x[1] <= 60])
    assert found.utilities == pytest.approx([2e8, 2e8])


def test_the_final_check_is_against_the_model_before_presolve(monkeypatch):
    def loosened(program):
        return program.counted_in(np.append(1.0, np.full(program.width - 1, 0.5)))

    monkeypatch.setattr("fairmetrics.optimize.modellers.model.presolved", loosened)
    with pytest.raises(optimize.UnsolvedError):
        solve()


@pytest.mark.parametrize("seed", [*range(32), 703273, 900768, 901612])
def test_a_disguise_changes_no_optimum(seed):
    assert verdict(seed) == "right"


@pytest.mark.parametrize("spec", ["leximin", "nash"])
@pytest.mark.parametrize("budget", [9 * 10**8, 10**12 + 1])
def test_large_integers_spend_their_budget_to_the_last(spec, budget):
    x = cp.Variable(3, integer=True)
    found = optimize.solve(spec, x, [cp.sum(x) <= budget, x >= 0])
    assert found.optimal
    assert found.utilities.sum() == budget
    assert np.ptp(found.utilities) <= (1 if spec == "leximin" else 1e-5 * budget)


@pytest.mark.parametrize("bound", [1e9, 1e12, 1e20, 1e30])
def test_a_huge_bound_on_a_free_variable_is_no_bound(bound):
    x = cp.Variable(2)
    found = optimize.solve("maxmin", x, [cp.sum(x) <= 2, x <= bound])
    assert found.utilities == pytest.approx([1, 1])


def test_an_optimum_far_below_its_unit_is_not_taken_on_trust():
    assert verdict(703566) != "wrong"


def test_a_unit_beyond_a_columns_reach_excuses_no_broken_row():
    assert verdict(1500966) == "right"


def test_a_direction_that_breaks_a_row_by_little_shows_no_unboundedness():
    worth = np.array([[6.95e-3, 30, 2e12, 1.94e-8], [1e10, 50, 0.992, 4e5]])
    uses = np.array(
        [
            [400, 3e-7, 1e4, 9.7e-16],
            [6.65e-3, 50, 2e12, 1e5],
            [1e6, 2e-3, 2e8, 8.08e-12],
            [4e9, 7.85e-13, 4e11, 3.97e-9],
            [-400, 1.38e-20, -4e4, -2e-3],
            [-100, -5e-7, 9.97e-9, -1e-3],
            [1e4, 1e-5, 1e6, 0.1],
        ]
    )
    limits = [0.03, 7e6, 1.5e3, 1.4e6, -0.0861, -0.0948, 1e20]
    x, gains, excess = cp.Variable(4, nonneg=True), cp.Variable(2), cp.Variable(nonneg=True)
    rules = [gains == worth @ x, excess >= gains[0] - gains[1], uses @ x <= limits]
    problem = cp.Problem(cp.Maximize(gains[0] - excess), rules)
    with suppress(optimize.UnsolvedError):
        problem.solve(solver=optimize.Solver())
    assert problem.status in (None, cp.INFEASIBLE)
