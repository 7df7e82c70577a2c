import os

import numpy as np
import pytest

import fairmetrics as fm
from fairmetrics import optimize
from fairmetrics.errors import InputError
from fairmetrics.items import Bundles, read_instance
from fairmetrics.items.valuing.best_part import valuation_of
from fairmetrics.items.valuing.gaps import is_ef1
from fairmetrics.notions import notion
from fairmetrics.optimize.problems.items import allocation, ef1, improving
from fairmetrics.optimize.problems.items.bounds import Bounds
from fairmetrics.optimize.problems.items.totals import most_valuable
from fairmetrics.optimize.problems.items.welfare import Welfare
from tests.optimize.problems.items.brute_force import every_allocation, held_in, problem, standing

SEEDS = range(int(os.environ.get("ITEM_SEEDS", 12)))
ANY_SIGN = ["total", "leximin", "maxmin"]
GOODS = [*ANY_SIGN, "nash", "alpha:0.5", "alpha:2"]


def ranked(spec, instance, allocations):
    sizes = np.abs(instance.values[instance.values != 0])
    utilities = (allocations * instance.values).sum(axis=2) / (sizes.min() if sizes.size else 1)
    distinct, which = np.unique(utilities, axis=0, return_inverse=True)
    standings = [standing(spec, row, instance.entitlements) for row in distinct]
    return [standings[at] for at in which]


def check(spec, data, options, proven=True):
    instance, allocations = every_allocation(data, options)
    if not len(allocations):
        with pytest.raises(optimize.InfeasibleError):
            optimize.allocate_items(data, spec, **options)
        return None
    result = optimize.allocate_items(data, spec, time_limit=None, **options)
    held = held_in(result, instance)
    assert (allocations == held).all(axis=(1, 2)).any()
    *standings, ours = ranked(spec, instance, np.concatenate([allocations, [held]]))
    assert result.optimal or not proven
    assert result.optimal == (result.gap == 0)
    if result.optimal:
        assert ours == max(standings)
    else:
        assert 0 < result.gap <= 1
        assert result.price_of_fairness is None
    if result.price_of_fairness is not None:
        best = (allocations * instance.values).sum(axis=(1, 2)).max()
        price = (best - sum(result.utilities.values())) / abs(best)
        assert result.price_of_fairness == pytest.approx(price, abs=1e-9)
    left = instance.copies - held.sum(axis=0)
    assert result.unassigned == {item: copies for item, copies in enumerate(left) if copies}
    return held, allocations, standings


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(allocation, "is_small", lambda instance: False)
    monkeypatch.setattr(allocation, "improved", None)


@pytest.mark.usefixtures("no_search")
@pytest.mark.parametrize(
    ("kind", "spec", "fixed"),
    [("goods", spec, {"max_items": 1}) for spec in GOODS]
    + [(kind, spec, {"max_items": 1}) for spec in ANY_SIGN for kind in ("chores", "mixed")]
    + [("binary", spec, {}) for spec in GOODS]
    + [(kind, "total", {}) for kind in ("goods", "chores", "mixed")],
)
def test_flows_find_the_best_and_give_out_the_most(kind, spec, fixed):
    for seed in SEEDS:
        data, options = problem(seed, kind, **fixed)
        data.pop("item_conflicts", None)
        if np.any(data["valuations"]) and (found := check(spec, data, options)):
            held, allocations, standings = found
            best = allocations[[each == max(standings) for each in standings]]
            assert held.sum() == best.sum(axis=(1, 2)).max() or spec == "maxmin"


CASES = [("goods", spec) for spec in [*GOODS, "ggf", "concave:std"]]
CASES += [(kind, spec) for kind in ("chores", "mixed") for spec in ("leximin", "ggf")]


@pytest.mark.parametrize(("kind", "spec"), CASES)
def test_with_the_solver_every_answer_is_proven(kind, spec):
    for seed in SEEDS[::2]:
        check(spec, *problem(1000 + seed, kind))


@pytest.mark.parametrize(("kind", "spec"), CASES)
def test_the_search_claims_only_what_is_true(kind, spec, monkeypatch):
    monkeypatch.setattr(allocation, "is_small", lambda instance: False)
    monkeypatch.setattr(improving, "suits_solver", lambda *_: False)
    for seed in SEEDS[::2]:
        check(spec, *problem(2000 + seed, kind), proven=False)


@pytest.mark.parametrize(("kind", "spec"), CASES)
def test_no_allocation_is_further_from_the_best_than_its_gap(kind, spec):
    for seed in SEEDS:
        instance, allocations = every_allocation(*problem(3000 + seed, kind))
        if not len(allocations):
            continue
        welfare = Welfare(notion(spec), instance, burdens=False)
        _, first = np.unique((allocations * instance.values).sum(axis=2), axis=0, return_index=True)
        utilities = (allocations[first] * instance.values).sum(axis=2)
        standings = ranked(spec, instance, allocations[first])
        best = max(range(len(first)), key=standings.__getitem__)
        total = instance.utilities(most_valuable(instance, instance.values))
        bounds = Bounds(instance, welfare, total if seed % 3 else None)
        bounds.tighten(utilities[best], 10, np.inf)
        scores = welfare.score(utilities / welfare.entitlements)
        for at in sorted(range(len(first)), key=standings.__getitem__)[-12:]:
            if standings[at] < standings[best]:
                size = max(abs(scores[[at, best]])) or 1
                behind = (scores[best] - scores[at]) / size
                assert bounds.gap(utilities[at]) > np.clip(behind, 1e-9, 1) - 1e-9


@pytest.mark.parametrize("kind", ["goods", "chores", "mixed", "binary"])
@pytest.mark.parametrize("weighted", [False, True])
def test_ef1_holds_and_is_complete(kind, weighted):
    for seed in range(3 * len(SEEDS)):
        rng = np.random.default_rng(seed)
        n, m = rng.integers(1, 6), rng.integers(1, 14)
        low, high = {"goods": (0, 20), "binary": (0, 2), "chores": (-20, 1), "mixed": (-20, 9)}[
            kind
        ]
        values = rng.integers(low, high, (n, m))
        options = {"copies": rng.integers(1, 1 + (1, 3, 90)[seed % 3], m)}
        options["entitlements"] = rng.integers(1, 6, n) if weighted else None
        try:
            result = optimize.allocate_items(values, "ef1", **options)
        except InputError as error:
            refusal = str(error)
        else:
            report = fm.check_envy(values, result, **options)
            assert (report.ef1, report.complete) == (True, True)
            continue
        assert (kind, weighted) == ("mixed", True)
        assert "entitlements" in refusal


@pytest.mark.parametrize("kind", ["goods", "chores", "mixed"])
def test_the_program_finds_the_fullest_ef1_or_shows_that_there_is_none(kind, monkeypatch):
    monkeypatch.setattr(ef1, "_ORDERS_TRIED", 0)
    for seed in SEEDS:
        data, options = problem(seed, kind, max_items=3, min_items={0: 1 + seed % 3})
        every = every_allocation(data, {**options, "min_items": 0})[1]
        instance = read_instance(data, **options)
        fair = [
            held.sum()
            for held in every
            if instance.admits(held) and is_ef1(valuation_of(Bundles.from_matrix(instance, held)))
        ]
        if fair:
            result = optimize.allocate_items(data, "ef1", **options)
            assert held_in(result, instance).sum() == max(fair)
        else:
            with pytest.raises(InputError):
                optimize.allocate_items(data, "ef1", **options)


def test_ef1_that_no_order_of_turns_reaches():
    hours = [[1, 1, 1, 9], [1, 1, 1, 9]]
    result = optimize.allocate_items(hours, "ef1", cost=True, min_items=[3, 0])
    assert result.allocation == {0: [0, 1, 2], 1: [3]}
    with pytest.raises(InputError, match="ef1 exists for these limits"):
        optimize.allocate_items(np.ones((2, 4)), "ef1", min_items=[3, 0])
