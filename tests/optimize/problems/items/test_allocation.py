import numpy as np
import pytest

import fairmetrics as fm
from fairmetrics import optimize
from fairmetrics.errors import InputError
from fairmetrics.optimize.problems.items import allocation as items
from fairmetrics.optimize.problems.items import improving
from tests.optimize.oracles import all_utilities, best_merit, is_dominated, merit


@pytest.fixture(params=["enumerated", "solved"])
def allocate(request, monkeypatch):
    if request.param == "solved":
        monkeypatch.setattr(items, "is_small", lambda instance: False)
    return optimize.allocate_items


@pytest.mark.parametrize(
    ("spec", "cost"),
    [(spec, False) for spec in ("nash", "leximin", "maxmin", "ggf", "alpha:2", "concave:gini")]
    + [(spec, True) for spec in ("leximin", "ggf", "alpha:1")],
)
@pytest.mark.parametrize("seed", range(3))
def test_allocations_match_brute_force(allocate, spec, cost, seed):
    rng = np.random.default_rng(seed)
    values = rng.integers(0, 9, (3, 2 + 2 * seed)) * 0.25
    result, table = allocate(values, spec, cost=cost), all_utilities(values)
    utilities = [values[agent, bundle].sum() for agent, bundle in result.allocation.items()]
    assert result.optimal
    assert list(result.utilities.values()) == utilities
    assert sorted(np.concatenate(list(result.allocation.values()))) == list(range(values.shape[1]))
    assert merit(spec, utilities, cost) == pytest.approx(best_merit(spec, table, cost), rel=1e-9)
    assert not is_dominated(utilities, table, cost)
    best = table.sum(axis=1).min() if cost else table.sum(axis=1).max()
    price = pytest.approx(abs(sum(utilities) / best - 1)) if best else None
    assert result.price_of_fairness == price


def test_rounding_does_not_break_a_tie(allocate):
    values = [[0.1, 0.2, 0.3, 0], [0, 0, 0.3, 0], [9, 9, 1, 0.3]]
    assert sorted(allocate(values, "leximin").utilities.values()) == pytest.approx([0.3] * 3)
    values = [[0.1, 0.2, 0.3], [0, 5, 4]]
    assert allocate(values, "leximin").utilities == pytest.approx({0: 0.4, 1: 5})


def test_few_items_are_exact_beyond_a_solvers_precision():
    big = 10**13
    assert optimize.allocate_items([[big, big + 1], [big, big]], "nash").allocation == {
        0: [1],
        1: [0],
    }


def test_negative_values_are_chores(allocate):
    chores = -np.array([[1, 4, 4], [2, 2, 9]])
    assert allocate(chores).notion == "leximin"
    assert allocate(chores, "alpha:1").utilities == {0: -5, 1: -2}
    with pytest.raises(InputError, match="costs"):
        allocate(chores, "nash")


def test_goods_mixed_with_chores_under_nash(allocate):
    assert allocate([[5, 1, -2], [1, 4, -1]], "nash").utilities == {0: 5, 1: 3}
    with pytest.raises(InputError, match="at least 0"):
        allocate([[1, -9], [1, -9]], "nash")


def test_copies_capacities_and_conflicts_are_respected():
    instance = {
        "valuations": {"a": {"x": 9, "y": 8, "z": 1}, "b": {"x": 9, "y": 2, "z": 3}},
        "agent_capacities": {"a": 2, "b": 1},
        "item_capacities": {"x": 2, "y": 2, "z": 2},
        "agent_conflicts": {"b": ["x"]},
        "item_conflicts": {"x": ["y"], "y": ["x"]},
    }
    assert optimize.allocate_items(instance, "nash").allocation == {"a": ["x", "z"], "b": ["z"]}
    assert optimize.allocate_items([[1], [3]], "leximin", copies=4).allocation == {
        0: [0] * 3,
        1: [0],
    }


def test_nash_welfare_is_proven_for_ten_agents_and_thirty_goods():
    values = np.random.default_rng(0).integers(1, 101, (10, 30))
    result = optimize.allocate_items(values, "nash", time_limit=None)
    assert result.optimal
    assert fm.check_envy(values, result).ef1


@pytest.mark.parametrize("spec", ["nash", "leximin", "ggf"])
def test_even_no_time_gives_a_complete_allocation(spec):
    values = np.random.default_rng(0).integers(1, 1000, (20, 100))
    result = optimize.allocate_items(values, spec, time_limit=1e-6)
    assert (result.optimal, result.price_of_fairness) == (False, None)
    assert 0 < result.gap < 0.2
    assert fm.check_envy(values, result).complete
    assert min(result.utilities.values()) > 0


@pytest.mark.parametrize(
    ("valuations", "spec", "message"),
    [
        ([[1, 2], [2, 1]], "gini", "concave:gini"),
        (np.broadcast_to(1.0, (4000, 2501)), "nash", "limit"),
        ({"valuations": [[1], [1]], "copies": 10**12}, "nash", "copies"),
    ],
)
def test_refusals(valuations, spec, message):
    with pytest.raises(InputError, match=message):
        optimize.allocate_items(valuations, spec)


@pytest.mark.parametrize("spec", ["nash", "concave:std"])
def test_no_tangents_are_worked_out_after_the_time_limit(spec, monkeypatch):
    monkeypatch.setattr("fairmetrics.optimize.solvers.tangents.Tangents._add", None)
    values = np.random.default_rng(0).integers(1, 100, (8, 30))
    result = optimize.allocate_items(values, spec, time_limit=1e-6)
    assert not result.optimal
    assert sum(map(len, result.allocation.values())) == 30
    assert min(result.utilities.values()) > 0


@pytest.mark.parametrize("spec", ["nash", "leximin", "ggf", "alpha:2"])
def test_even_no_time_does_as_well_as_round_robin(spec):
    values = np.random.default_rng(1).integers(1, 101, (3, 400))
    left, turns = values.astype(float), np.zeros(3)
    for turn in range(400):
        turns[turn % 3] += values[turn % 3, item := left[turn % 3].argmax()]
        left[:, item] = -np.inf
    result = optimize.allocate_items(values, spec, time_limit=1e-6)
    assert merit(spec, list(result.utilities.values())) >= merit(spec, turns)


def test_the_search_alone_comes_close_and_reports_its_gap(monkeypatch):
    monkeypatch.setattr(improving, "suits_solver", lambda *_: False)
    monkeypatch.setattr(improving, "_patience", lambda _: 20)
    values, gaps = np.random.default_rng(0).integers(1, 101, (40, 200)), []
    result = optimize.allocate_items(values, "nash", time_limit=None, progress=gaps.append)
    assert fm.nash(list(result.utilities.values())) > 0.995 * values.max(axis=0).sum() / 40
    assert 0 < result.gap == gaps[-1] < 0.005
    assert gaps == sorted(gaps, reverse=True)


@pytest.mark.parametrize("spec", ["nash", "leximin", "ggf"])
@pytest.mark.parametrize(("unit", "dust"), [(1, 0), (1, 1e-12), (0.37e-20, 0), (1e30, 0)])
def test_an_even_split_of_alike_values_proves_itself(spec, unit, dust, monkeypatch):
    monkeypatch.setattr(improving, "_solved", None)
    values = np.tile(np.random.default_rng(0).integers(0, 60, 120), (12, 1))
    result = optimize.allocate_items(values * unit + dust, spec, time_limit=None)
    assert result.optimal
    assert np.ptp(list(result.utilities.values())) / unit < 1.001


@pytest.mark.parametrize("unit", [1, 0.37])
def test_the_common_step_is_found_where_no_two_values_are_a_step_apart(unit, monkeypatch):
    monkeypatch.setattr(items, "is_small", lambda instance: False)
    monkeypatch.setattr(improving, "_solved", None)
    values = np.tile([70, 173, 325, 429], (2, 1))
    assert optimize.allocate_items(values * unit, "leximin", time_limit=None).optimal


def test_the_search_keeps_conflicting_items_apart(monkeypatch):
    monkeypatch.setattr(improving, "suits_solver", lambda *_: False)
    values = np.random.default_rng(0).integers(1, 50, (4, 24)).tolist()
    instance = {"valuations": values, "item_conflicts": {i: [i + 2] for i in range(3, 20)}}
    result = optimize.allocate_items(instance, "nash", time_limit=None, seats=2)
    for bundle in result.allocation.values():
        assert not any(item in bundle and item + 2 in bundle for item in range(3, 20))


def test_many_copies_are_searched_for_in_lots(monkeypatch):
    monkeypatch.setattr(improving, "suits_solver", lambda *_: False)
    values = np.random.default_rng(0).integers(1, 101, (5, 8))
    result = optimize.allocate_items(values, "nash", copies=10_007, time_limit=None)
    assert result.gap < 0.01
    assert result.unassigned == {}


def test_small_values_beside_a_huge_one_are_not_taken_for_dust():
    values = np.tile([1e12, 1e12, *range(1, 30)], (4, 1))
    result = optimize.allocate_items(values, "maxmin", time_limit=1e-6)
    assert not result.optimal or min(result.utilities.values()) == 217


@pytest.mark.parametrize("seed", range(3))
def test_leximin_of_one_place_each_matches_exact_arithmetic(seed):
    values = np.random.default_rng(seed).random((12, 12)).round(1 + seed)
    costs = [[13 ** int((values > value).sum()) for value in row] for row in values]
    cheapest = {0: (0, [])}
    for row, worth in zip(costs, values, strict=True):
        reached = {}
        for used, (cost, got) in cheapest.items():
            for place in (place for place in range(12) if not used >> place & 1):
                way, key = (cost + row[place], [*got, worth[place]]), used | 1 << place
                reached[key] = min(way, reached.get(key, way))
        cheapest = reached
    result = optimize.allocate_items(values, "leximin", time_limit=None)
    assert result.optimal
    assert sorted(result.utilities.values()) == sorted(cheapest[4095][1])


@pytest.mark.parametrize("spec", ["nash", "leximin", "total", "maxmin", "ggf"])
@pytest.mark.parametrize(
    "limits", [{}, {"max_items": 9}, {"min_items": 1}, {"seats": 2}, {"copies": 2}]
)
def test_items_that_nobody_values_are_spread_evenly(spec, limits):
    values = np.hstack([np.diag([3, 2, 5]), np.zeros((3, 6))])
    result = optimize.allocate_items(values, spec, **limits)
    worthless = [sum(item >= 3 for item in bundle) for bundle in result.allocation.values()]
    assert worthless == [2 * limits.get("seats", limits.get("copies", 1))] * 3
    assert result.unassigned == {}


@pytest.mark.parametrize("spec", ["nash", "leximin", "total", "ef1"])
def test_no_paper_goes_without_while_reviewers_have_room(spec):
    result = optimize.allocate_items([[2, 1, 0]] * 3, spec, seats=2, max_items=2)
    assert result.unassigned == {}
    result = optimize.allocate_items([[2, 1, 0]] * 3, spec, seats=2, max_items=1)
    assert result.unassigned == {1: 1, 2: 2}


def test_worthless_items_are_no_chores():
    assert len(optimize.allocate_items(np.zeros((2, 5)), max_items=2).unassigned) == 1


def test_ranks_as_costs_leave_spare_places():
    ranks = [[1, 2, 3], [1, 3, 2]]
    result = optimize.allocate_items(ranks, "total", cost=True, min_items=1, max_items=1)
    assert (sum(result.utilities.values()), len(result.unassigned)) == (3, 1)


def test_entitlements_scale_the_shares():
    for spec in ("nash", "leximin", "ef1"):
        result = optimize.allocate_items([[1], [1]], spec, copies=12, entitlements=[1, 3])
        assert result.utilities == {0: 3, 1: 9}


@pytest.mark.parametrize("seed", range(8))
def test_ef1_under_seats_and_capacities_is_confirmed(seed):
    rng = np.random.default_rng(seed)
    instance = {
        "valuations": rng.integers(0, 9, (5, 7)).tolist(),
        "item_capacities": rng.integers(1, 4, 7).tolist(),
        "agent_capacities": rng.integers(2, 5, 5).tolist(),
        "agent_conflicts": {0: [1], 2: [3, 4]},
    }
    assert fm.check_envy(instance, optimize.allocate_items(instance, "ef1")).ef1


BIDS = {"Ann": {"p1": "coi", "p2": "Yes"}, "Bo": {"p1": "no", "p2": "yes"}, "Cy": {"p1": "coi"}}
WORDS = {"yes": 2, "no": 0, "coi": "conflict"}


def test_a_conflict_forbids_a_pair_in_every_shape(tmp_path):
    (long := tmp_path / "long.csv").write_text(
        "Reviewer,Paper,Bid,Track\nAnn,p1,coi,a\nAnn,p2,Yes,b\nBo,p1,no,a\nBo,p2,yes,b\nCy,p1,coi,a"
    )
    (wide := tmp_path / "wide.csv").write_text("agent,p1,p2\nAnn,coi,yes\nBo,no,yes\nCy,coi,no\n")
    for bids in (BIDS, long, wide):
        result = optimize.allocate_items(bids, "total", map=WORDS, max_items=1, cover=True)
        assert result.allocation == {"Ann": ["p2"], "Bo": ["p1"], "Cy": []}
        assert fm.check_envy(bids, result, map=WORDS).ef1
        assert "conflicts" in fm.check_envy(bids, {"Ann": ["p1"]}, map=WORDS).notes[0]


def test_envy_counts_every_copy_beside_a_conflict():
    held = {"Ann": ["p2"], "Bo": ["p1", "p2", "p2", "p2"]}
    report = fm.check_envy(BIDS, held, map=WORDS, copies=4)
    assert (report.max_envy, report.ef1) == (4, False)


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"seats": 2, "cover": True}, "only 1 of the 2 copies of item 'p1'"),
        ({"max_items": {"Bo": 0}, "cover": True}, "item 'p1'.*Agent 'Bo' can take no more"),
        ({"min_items": {"Ann": 1, "Cy": 1}}, "'Ann' and 'Cy' must get 2.*Item 'p2' ran out"),
        ({"min_items": 2, "max_items": 1}, "'Ann' must hold at least 2"),
        ({"seats": 2, "copies": 2}, "not both"),
    ],
)
def test_limits_that_cannot_be_met_name_their_cause(limits, message):
    with pytest.raises(InputError, match=message):
        optimize.allocate_items(BIDS, map=WORDS, **limits)


@pytest.mark.parametrize("spec", ["leximin", "total"])
def test_a_fixed_number_of_chores_each_leaves_none_undone(spec):
    chores = [[1, 2, 9, 3, 4], [2, 1, 8, 4, 3]]
    with pytest.raises(optimize.InfeasibleError, match=r"Every chore.*--min-items 1"):
        optimize.allocate_items(chores, spec, cost=True, min_items=2, max_items=2)
    mixed = [[5, 5, 5, 5, -1]] * 2
    assert 4 not in optimize.allocate_items(mixed, spec, min_items=2, max_items=2).unassigned


@pytest.mark.parametrize("spec", ["nash", "leximin", "maxmin", "total", "ggf", "ef1"])
@pytest.mark.parametrize("limits", [{"seats": 0}, {"copies": 0}, {"max_items": 0}])
def test_nothing_to_give_out(spec, limits):
    result = optimize.allocate_items([[6], [5]], spec, **limits)
    assert (result.allocation, result.optimal) == ({0: [], 1: []}, True)


@pytest.mark.parametrize("limits", [{}, {"cover": True}, {"min_items": 1}])
def test_ef1_changes_picks_that_would_leave_an_item_over(limits):
    bids = {"Ann": {"p1": 2, "p2": 1}, "Bo": {"p1": 1, "p2": "coi"}, "Cy": {"p3": 1, "p2": "coi"}}
    result = optimize.allocate_items(bids, "ef1", map=WORDS, max_items=1, **limits)
    assert (result.allocation["Ann"], result.unassigned) == (["p2"], {})


def test_ef1_counts_only_what_an_agent_has_room_for():
    result = optimize.allocate_items([[1] * 5] * 2, "ef1", max_items=[1, 4])
    assert result.utilities == {0: 1, 1: 4}


@pytest.mark.parametrize(
    ("bids", "message"),
    [
        ({"Cy": {"p1": "yes"}, "CY": {"p2": "coi"}}, "agents 'Cy' and 'CY'"),
        ({"Cy": {"p1": "yes"}, "Cy.": {"p2": "coi"}}, "agents 'Cy' and 'Cy.'"),
        ({"Cy": {"p1": "coi"}, "Bo": {"P1": "yes"}}, "items 'p1' and 'P1'"),
    ],
)
def test_a_slip_in_a_name_does_not_escape_a_conflict(bids, message):
    with pytest.raises(InputError, match=message):
        optimize.allocate_items(bids, map=WORDS)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("seed", range(3))
def test_subset_sums_split_few_large_values_evenly(seed, sign, monkeypatch):
    monkeypatch.setattr(improving, "_solved", None)
    monkeypatch.setattr(improving.Search, "explore", None)
    values = sign * np.tile(np.random.default_rng(seed).integers(1, 1001, 50), (10, 1))
    result = optimize.allocate_items(values, "leximin", time_limit=None)
    assert (result.optimal, result.unassigned) == (True, {})
    assert np.ptp(list(result.utilities.values())) <= 1


@pytest.mark.parametrize("spec", ["leximin", "total"])
def test_very_many_items_are_dealt_without_a_step_for_each(spec, monkeypatch):
    monkeypatch.setattr(improving.picking.Picking, "pick", None)
    values = np.tile(np.random.default_rng(0).integers(1, 101, 30_000), (3, 1))
    result = optimize.allocate_items(values, spec, copies=2, time_limit=1e-9)
    assert result.unassigned == {}
    assert min(result.utilities.values()) > 0.99 * 2 * values[0].sum() / 3


@pytest.mark.parametrize("limits", [{}, {"seats": 3}, {"max_items": 30_000}])
def test_no_large_flow_deals_worthless_items_after_the_time_limit(limits, monkeypatch):
    monkeypatch.setattr("fairmetrics.optimize.problems.items.leftovers._by_flow", None)
    monkeypatch.setattr("fairmetrics.optimize.problems.items.totals.GRACE_SECONDS", 0)
    values = np.zeros((4, 40_000))
    values[:, :4], values[0, -1] = np.eye(4), -1
    result = optimize.allocate_items(values, "leximin", time_limit=1e-9, **limits)
    loads = [len(bundle) for bundle in result.allocation.values()]
    assert result.unassigned == {}
    assert max(loads) - min(loads) <= 2


def test_a_lone_agent_takes_one_of_several_seats():
    result = optimize.allocate_items([[1, 2]], "nash", seats=2)
    assert (result.allocation, result.price_of_fairness) == ({0: [0, 1]}, 0)


@pytest.mark.parametrize(
    "ranks",
    [
        {"Ida": {"a": 1, "b": 2}, "Jon": {"a": 1, "c": 5}, "Kim": {"c": 1, "b": 3}},
        "student,project,rank\nIda,a,1\nIda,b,2\nJon,a,1\nJon,c,5\nKim,c,1\nKim,b,3\n",
        "student,a,b,c\nIda,1,2,\nJon,1,,5\nKim,,3,1\n",
    ],
    ids=["dict", "long", "wide"],
)
def test_a_place_that_was_not_ranked_is_not_the_first_choice(tmp_path, ranks):
    if isinstance(text := ranks, str):
        (ranks := tmp_path / "ranks.csv").write_text(text)
    places = {"cost": True, "min_items": 1, "max_items": 1}
    with pytest.raises(InputError, match=r"'Ida' has no value for item 'c'.*--absent|is empty"):
        optimize.allocate_items(ranks, **places)
    for absent in ("conflict", 9):
        result = optimize.allocate_items(ranks, absent=absent, **places)
        assert result.allocation == {"Ida": ["b"], "Jon": ["a"], "Kim": ["c"]}
    assert set(optimize.allocate_items(ranks, absent=0, **places).utilities.values()) == {0}
    with pytest.raises(InputError, match="--absent cannot be"):
        optimize.allocate_items(ranks, absent="skip", **places)


def test_a_chore_without_a_cost_gets_a_note():
    hours = {"lathe": {"axle": 2}, "mill": {"axle": 4, "gear": 3}}
    with pytest.warns(UserWarning, match="'lathe' has no value for item 'gear'"):
        assert optimize.allocate_items(hours, cost=True).utilities == {"lathe": 2, "mill": 0}
    result = optimize.allocate_items(hours, cost=True, absent="conflict")
    assert result.utilities == {"lathe": 2, "mill": 3}
