"""`per`, `sample_weight`, `efficiency` and `solver`."""

from itertools import product

import cvxpy as cp
import numpy as np
import pytest

import fairmetrics as fm
from fairmetrics import optimize
from fairmetrics.errors import InputError

approx = pytest.approx
ASKED, PRICES = np.array([1, 10, 100]), np.array([1, 2, 5])


@pytest.mark.parametrize("spec", ["leximin", "maxmin", "ggf:0.01"])
def test_equal_shares_of_a_full_link_cost_nothing(spec):
    x = cp.Variable(3, nonneg=True)
    found = optimize.solve(spec, x, [cp.sum(x) <= 11.1, x <= ASKED], per=ASKED)
    assert found.utilities == approx([0.1, 1, 10]) == x.value
    assert found.price_of_fairness == approx(0, abs=1e-9)


def test_a_frontier_counts_totals_in_the_utilities_unit_and_scores_shares():
    x = cp.Variable(2, nonneg=True)
    front = optimize.frontier("maxmin", x, [x[0] + 2 * x[1] <= 10], per=[1, 2], points=2)
    assert [(point.total, point.score) for point in front] == [approx((6, 2)), approx((10, 0))]


@pytest.mark.parametrize("integer", [False, True])
@pytest.mark.parametrize(
    "spec",
    [
        "leximin",
        "total",
        "nash",
        "alpha:2",
        "ggf",
        "ggf:gini",
        "worst:0.5",
        "concave:gini",
        "concave:std",
        "concave:theil",
        "concave:hoover",
        "smooth_min:2",
        "qos:4",
    ],
)
def test_a_weight_is_a_head_count(spec, integer):
    x, weights = cp.Variable(3, integer=integer, bounds=[0, 20]), np.array([3, 1, 2])
    everyone = np.repeat(np.arange(3), weights)
    weighted = optimize.solve(spec, x, [PRICES @ x <= 23], sample_weight=weights)
    repeated = optimize.solve(spec, x[everyone], [PRICES @ x <= 23])
    assert weighted.optimal
    assert np.sort(weighted.utilities[everyone]) == approx(np.sort(repeated.utilities), abs=2e-3)
    assert weighted.price_of_fairness == approx(repeated.price_of_fairness, abs=1e-3)


def test_an_agent_of_no_weight_gets_what_is_left():
    x = cp.Variable(3, nonneg=True)
    found = optimize.solve("nash", x, [cp.sum(x) <= 9, x[:2] <= 4], sample_weight=[0.5, 0.2, 0])
    assert found.utilities == approx([4, 4, 1], abs=1e-4)


@pytest.mark.parametrize("spec", ["leximin", "maxmin", "nash", "ggf"])
@pytest.mark.parametrize("profit", [[5, 1, 2], [1, 2, 5], [-3, -1, -2]])
def test_the_most_efficient_of_the_fairest_wins(spec, profit):
    x = cp.Variable(3, integer=True, nonneg=True)
    found = optimize.solve(spec, x, [cp.sum(x) == 7], efficiency=profit @ x)
    grid = np.array([each for each in product(range(8), repeat=3) if sum(each) == 7])
    fair, best = (grid[fm.maxmin(grid) == 2] @ profit).max(), (grid @ profit).max()
    assert found.utilities @ profit == fair
    assert found.price_of_fairness == approx((best - fair) / abs(best))


def test_an_efficiency_to_minimise_may_have_variables_of_its_own():
    x, fuel = cp.Variable(2, bounds=[0, 3]), cp.Variable()
    found = optimize.solve("leximin", x, [fuel >= 2 + cp.sum(x)], efficiency=cp.Minimize(fuel))
    assert (*found.utilities, fuel.value, found.price_of_fairness) == approx((3, 3, 8, 3))


@pytest.mark.parametrize(
    ("spec", "solver", "integer", "best"),
    [
        ("leximin", "HIGHS", False, [1.5, 1.5, 4.5]),
        ("leximin", "SCIPY", False, [1.5, 1.5, 4.5]),
        ("leximin", "scipy", True, [1, 2, 5]),
        ("total", "SCIPY", True, [0, 3, 6]),
    ],
)
def test_a_solver_of_ones_own(spec, solver, integer, best):
    x = cp.Variable(3, integer=integer, nonneg=True)
    rules = [x[0] + x[1] <= 3, x[0] + x[2] <= 6]
    assert optimize.solve(spec, x, rules, solver=solver, time_limit=60).utilities == approx(best)


X = cp.Variable(2, bounds=[0, 1])


@pytest.mark.parametrize(
    ("spec", "settings", "message"),
    [
        ("ggf", {"per": [1, 0]}, "agent 1"),
        ("ggf", {"per": [1, 2, 3]}, "2 agents"),
        ("ggf", {"sample_weight": [1, -1]}, "not negative"),
        ("ggf", {"sample_weight": [1, 0.5]}, "whole"),
        ("ggf", {"efficiency": X}, "one cvxpy expression"),
        ("ggf", {"efficiency": cp.sum_squares(X)}, "cp.Minimize"),
        ("ggf", {"solver": "HIGS"}, "HIGHS"),
        ("nash", {"solver": "SCIPY"}, "cannot solve"),
    ],
)
def test_bad_options_are_refused(spec, settings, message):
    with pytest.raises(InputError, match=message):
        optimize.solve(spec, X, **settings)


def test_a_misspelt_option_of_the_solver_is_refused():
    with pytest.raises(InputError, match=r"timelimit.*time_limit"):
        cp.Problem(cp.Maximize(cp.sum(X))).solve(solver=optimize.Solver(), timelimit=3)


def test_no_dual_values_are_left_from_an_earlier_solve():
    budget = cp.sum(X) <= 1
    cp.Problem(cp.Maximize(X[0] + X[1]), [budget]).solve()
    assert budget.dual_value == approx(1)
    optimize.solve("nash", X, [budget])
    assert budget.dual_value is None


@pytest.mark.parametrize(
    ("goal", "price"),
    [
        (lambda x: cp.Maximize(5 * x[1]), 1 / 6),
        (lambda x: cp.Minimize(40 - 5 * x[1]), 1 / 2),
        (lambda x: cp.Minimize(0), 0),
    ],
)
def test_a_problem_brings_its_constraints_and_its_objective(goal, price):
    x = cp.Variable(2, nonneg=True)
    found = optimize.solve("maxmin", x, cp.Problem(goal(x), [cp.sum(x) <= 6, x[0] <= 1]))
    assert (*found.utilities, found.price_of_fairness) == approx((1, 5, price))


@pytest.mark.parametrize("unit", [1e-6, 1, 1e6])
@pytest.mark.parametrize(
    ("distance", "price"), [(cp.sum_squares, 4), (cp.norm2, 5**0.5 - 1), (cp.norm1, 1)]
)
def test_a_target_that_can_be_met_has_no_price(unit, distance, price):
    x = cp.Variable(2, nonneg=True)
    rules = [cp.sum(x) <= 4 * unit, x <= 1e9 * unit]

    def price_at(*target):
        aim = cp.Minimize(distance(x - unit * np.array(target)))
        return optimize.solve("ggf", x, rules, efficiency=aim).price_of_fairness

    assert price_at(1.3, 2.7) is None
    assert price_at(5, 1) == approx(price, rel=1e-4)
    costs = [distance(x[:1] - unit), distance(x[1:] - 2.2 * unit)]
    assert optimize.solve("ggf", costs, rules, cost=True).price_of_fairness is None
