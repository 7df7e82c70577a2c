import cvxpy as cp
import numpy as np
import pytest

import fairmetrics as fm
from fairmetrics import optimize
from fairmetrics.errors import InputError
from fairmetrics.notions import Property, example_specs, limit, notion
from tests.notions import literal

INDICES = [*literal.INDICES, "gini:corrected", "atkinson:0.5", "atkinson:2"]
MORE = [
    *("ggf:gini", "ggf:0.9", "ggf:1", "worst:1", "worst:0.37", "smooth_min:0.3", "proportional"),
    *(f"{name}:{alpha}" for name in ("alpha", "ede") for alpha in (0, 0.5, 1, 1.2345, 5)),
    *(f"concave:{index}" for index in INDICES),
    *(f"penalty:jain>=0.95,{shape}" for shape in ("hinge", "squared", "huber")),
    *("mean-0.5*std", "mean-2*spread", "mean+0.5*std", "nash+maxmin"),
]
CONCAVE = [
    (spec, cost)
    for spec in [*example_specs(), *MORE]
    for cost in (False, True)
    if Property.CONCAVE in notion(spec).properties and not notion(spec).refusal(cost)
]


def variable_at(values):
    return cp.Variable(len(values), value=np.array(values, dtype=float))


@pytest.mark.parametrize(("spec", "cost"), CONCAVE)
def test_the_objective_is_convex_and_its_value_is_the_score(spec, cost):
    judge, rng = notion(spec), np.random.default_rng(0)
    for n in (1, 2, 7):
        x = rng.uniform(0.1, 9, n)
        goal = optimize.objective(spec, variable_at(x), cost=cost)
        assert goal.is_dcp()
        assert isinstance(goal, cp.Maximize) == (judge.sign(cost) > 0)
        assert goal.value == pytest.approx(judge(x, cost=cost), rel=1e-11, abs=1e-12)


@pytest.mark.parametrize("spec", ["maxmin", "ggf", "concave:gini", "nash", "alpha:2", "ede:0.5"])
def test_cvxpys_own_solver_agrees_with_solve_on_concave_utilities(spec):
    x = cp.Variable(3, nonneg=True)
    utilities, budget = [cp.sqrt(x[0]), cp.log(1 + x[1]), x[2] / 2], [cp.sum(x) <= 9]
    best = cp.Problem(optimize.objective(spec, utilities), budget).solve()
    assert notion(spec)(optimize.solve(spec, utilities, budget).utilities) == pytest.approx(best)


@pytest.mark.parametrize("cost", [False, True])
@pytest.mark.parametrize(
    "spec", [spec for spec in dict.fromkeys(literal.PLAIN + INDICES) if notion(spec).convex_form]
)
def test_a_constraint_holds_exactly_when_its_limit_does(spec, cost):
    judge, rng = notion(spec), np.random.default_rng(1)
    if judge.refusal(cost):
        with pytest.raises(InputError, match="costs"):
            optimize.constraint(f"{spec}<=0.5", cp.Variable(5), cost=cost)
        return
    operator = ">=" if judge.sign(cost) > 0 else "<="
    for x in rng.uniform(0.1, 9, (4, 5)):
        score = float(judge(x, cost=cost))
        for bound in (score * 0.9999, score * 1.0001):
            text = f"{spec}{operator}{bound}"
            rule = optimize.constraint(text, variable_at(x), cost=cost)
            assert rule.is_dcp()
            assert bool(rule.value(tolerance=0)) == bool(limit(text).holds(score))


def test_a_limit_on_a_ratio_excludes_the_negative_values_that_have_no_score():
    assert not optimize.constraint("gini<=0.9", variable_at([-0.1, 5, 5])).value()


def test_a_defined_notion_optimises():
    midway = fm.define("midpoint", lambda x: (x.mean() + x.worst()) / 2, properties=["concave"])
    u = cp.Variable(2, nonneg=True)
    assert optimize.solve(midway, u, [u[0] + 2 * u[1] <= 6]).utilities == pytest.approx([2, 2])


@pytest.mark.parametrize(
    ("make", "spec", "way_out"),
    [
        (optimize.objective, "gini", "concave:gini"),
        (optimize.objective, "jain", "concave:jain"),
        (optimize.objective, "leximin", "ggf"),
        (optimize.objective, "qos:3", "optimize.solve"),
        (optimize.objective, "mean-gini", "concave"),
        (optimize.constraint, "gini>=0.2", "gini<=0.2"),
        (optimize.constraint, "gini<0.2", "<="),
        (optimize.constraint, "leximin>=1", "ggf"),
    ],
)
def test_what_is_not_convex_is_refused(make, spec, way_out):
    with pytest.raises(InputError, match=way_out):
        make(spec, cp.Variable(3))


def test_too_many_ranks_are_refused_before_they_fill_the_memory():
    with pytest.raises(InputError, match="limit"):
        optimize.objective("ggf:gini", cp.Variable(30_000))


@pytest.mark.parametrize("alpha", [0.75, 0.9, 0.999, 1.001, 1.1])
def test_equal_shares_near_nash_suit_the_default_solver(alpha):
    amounts, prices = cp.Variable(40, nonneg=True), np.arange(1.0, 41)
    budget = [prices @ amounts <= 1600]
    best = prices ** (-1 / alpha) * 1600 / np.sum(prices ** (1 - 1 / alpha))
    problem = cp.Problem(optimize.objective(f"ede:{alpha}", amounts), budget)
    assert problem.solve() == pytest.approx(fm.ede(best, alpha), rel=1e-6)

    limit = optimize.constraint(f"atkinson:{alpha}<=0.02", amounts)
    cp.Problem(optimize.objective("total", amounts), [*budget, limit]).solve()
    assert fm.atkinson(amounts.value, alpha) == pytest.approx(0.02, rel=1e-4)


@pytest.mark.parametrize("solver", [None, "HIGHS"])
@pytest.mark.parametrize("cost", [False, True])
def test_ginis_weights_give_the_score_by_pairs_and_by_the_network(solver, cost):
    values = np.random.default_rng(0).integers(0, 20, 40)
    x = cp.Variable(40)
    problem = cp.Problem(optimize.objective("ggf:gini", x, cost=cost, solver=solver), [x == values])
    problem.solve(solver)
    differences = np.abs(values[:, None] - values).mean() / 2
    expected = values.mean() + (differences if cost else -differences)
    assert problem.solution.opt_val == pytest.approx(expected)
