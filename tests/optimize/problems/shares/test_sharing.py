import json
from pathlib import Path

import cvxpy as cp
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse

from fairmetrics import optimize
from fairmetrics.errors import InputError
from tests.cli.running import run
from tests.optimize.oracles import network, water_filling

EXAMPLES = Path(__file__).parents[4] / "examples"


def random_problem(seed, agents, resources):
    rng = np.random.default_rng(seed)
    usage, capacity = network(agents, resources, seed)
    demands = np.where(rng.random(agents) < 0.4, rng.random(agents), np.inf)
    return usage * rng.integers(1, 4, usage.shape), capacity, demands, rng.integers(1, 5, agents)


@pytest.mark.parametrize("dominant", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_shares_match_solve(seed, dominant):
    usage, capacity, demands, weights = random_problem(seed, 12, 5)
    x = cp.Variable(12, nonneg=True)
    per = weights / ((usage / capacity[:, None]).max(axis=0) if dominant else 1)
    rules = [usage @ x <= capacity, x <= np.minimum(demands, 99)]
    expected = optimize.solve("leximin", x, rules, per=per).utilities
    result = optimize.share(usage, capacity, demands, weights, dominant)
    assert result.utilities == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(("agents", "resources"), [(30, 8), (900, 400), (200, 700)])
@pytest.mark.parametrize("seed", range(3))
def test_each_bottleneck_is_full_and_serves_nobody_better(seed, agents, resources):
    usage, capacity, demands, weights = random_problem(seed, agents, resources)
    result = optimize.share(sparse.coo_array(usage), capacity, demands, weights)
    levels = result.utilities / weights
    assert result.used == pytest.approx(usage @ result.utilities)
    assert (result.used <= capacity * (1 + 1e-11)).all()
    assert (result.utilities <= demands).all()
    for agent, stop in enumerate(result.bottlenecks):
        if stop is None:
            assert result.utilities[agent] == demands[agent]
        else:
            assert usage[stop, agent] > 0
            assert result.used[stop] == pytest.approx(capacity[stop], rel=1e-11)
            assert levels[agent] == pytest.approx(levels[usage[stop] > 0].max(), rel=1e-11)


def test_a_long_chain_is_filled_link_by_link():
    routes, capacity = np.eye(300) + np.eye(300, k=1), np.arange(1.0, 301)
    assert optimize.share(routes, capacity).utilities == pytest.approx(
        water_filling(routes, capacity)
    )


@pytest.mark.parametrize("dust", [0, 1e-12, 1e-300])
def test_dust_and_units_change_nothing(dust):
    routes, capacity = network(40, 10, 0)
    units = 10.0 ** np.arange(-45, 55, 10)
    result = optimize.share((routes + dust) * units[:, None], capacity * units)
    assert result.utilities == pytest.approx(water_filling(routes, capacity), rel=1e-9)


@pytest.mark.parametrize("dominant", [False, True])
def test_an_empty_resource_stops_its_users_and_an_idle_agent_gets_their_demand(dominant):
    usage = [[1, 0, 0], [1, 1, 0], [0, 5, 0]]
    result = optimize.share(usage, [0, 4, np.inf], [9, 9, 7], dominant=dominant)
    assert (result.utilities.tolist(), result.bottlenecks) == ([0, 4, 7], [0, 1, None])


def test_a_frame_is_matched_by_name_and_no_input_changes():
    usage = pd.DataFrame([[1, 1], [0, 1]], index=["x", "y"], columns=["a", "b"])
    result = optimize.share(usage, pd.Series({"y": 1, "x": 5}))
    assert (result.utilities.tolist(), result.bottlenecks) == ([4, 1], ["x", "y"])
    matrix = sparse.csr_array([[1.0, 2.0]])
    optimize.share(matrix, 6, weights=[1, 3])
    assert matrix.data.tolist() == [1, 2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1, 0]], [1]), "Agent 1 uses no resource"),
        (([[1, -1]], [1]), "Agent 1 uses -1 of resource 0"),
        (([[1, np.nan]], [1]), "uses nan"),
        (([[1, 1]], [1, 1]), "a row for each resource"),
        (([[1, 1]], [-1]), "capacity of resource 0"),
        (([[1, 1]], [1], [1, np.nan]), "demand of agent 1"),
        (([[1, 1]], [1], None, [1, 0]), "weight of agent 1"),
        (([1, 1], [1]), "shape"),
        (("links", [1]), "matrix of numbers"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(InputError, match=message):
        optimize.share(*arguments)


def test_the_command_reads_each_resource_in_its_own_unit():
    files = [EXAMPLES / "pods.csv", "--capacity", EXAMPLES / "cluster.csv"]
    result = json.loads(run("allocate", "shares", *files, "--dominant", "--format", "json").stdout)
    assert result["utilities"] == pytest.approx({"search": 20, "billing": 12, "training": 20})
    assert result["bottlenecks"] == {"search": "cpu", "billing": None, "training": "cpu"}
    usage = {"agent": ["a"], "resource": ["memory"], "amount": ["512Mi"]}
    capacity = {"resource": ["memory"], "capacity": ["2Gi"]}
    assert optimize.allocate_shares(usage, capacity).utilities == {"a": 4}


@pytest.mark.parametrize(
    ("usage", "message"),
    [
        ("agent,resource,amount\na,cpus,1\n", "line 2.*'cpus' has no capacity.*'cpu'"),
        ("agent,resource,amount\na,cpu,1\na,cpu,2\n", "line 3.*twice"),
        ("agent,resource,amount,weight\na,cpu,1,1\na,gb,2,3\n", "line 3.*second weight"),
        ("agent,resource,amount\na,cpu,1\nb,gb,0\n", "'b' uses no resource"),
        ("agent,resource,amount\na,cpu,500m\nb,cpu,lots\n", "usage.csv, line 3.*'lots'"),
        ("agent,resource,amount,demands\na,cpu,1,2\n", "'demands'.*mean 'demand'"),
        ("agent,resource,amount,Weights\na,cpu,1,2\n", "'Weights'.*mean 'weight'"),
        ("agent,resource,amount,wieght\na,cpu,1,2\n", "'wieght'.*mean 'weight'"),
        ("agent,resource,use\na,cpu,1\n", "no column 'amount'.*has 'agent', 'resource' and 'use'"),
        ("agent,resource,amount\na,gb,512Mi\n", "line 2.*unit"),
        ("agent,resource,amount,demand\na,cpu,1,5 Mbit/s\n", "demand.*unit"),
    ],
)
def test_faults_in_tables_are_named(tmp_path, usage, message):
    (path := tmp_path / "usage.csv").write_text(usage)
    with pytest.raises(InputError, match=message):
        optimize.allocate_shares(path, {"resource": ["cpu", "gb"], "capacity": [9, 18]})


def test_rates_are_in_the_unit_that_capacities_and_demands_share():
    flows = {"agent": ["a", "b"], "resource": ["l", "l"], "amount": [1, 1]}
    link = {"resource": ["l"], "capacity": ["1 Gbit/s"]}
    with pytest.warns(UserWarning, match="rates are in"):
        result = optimize.allocate_shares(flows | {"demand": ["100 Mbit/s", ""]}, link)
    assert result.utilities == pytest.approx({"a": 1e8, "b": 9e8})


@pytest.mark.parametrize("amounts", [["1", "1"], ["1000m", "1"]])
def test_a_capacity_in_millicores_is_no_rate(amounts):
    usage = {"agent": ["a", "b"], "resource": ["cpu", "cpu"], "amount": amounts}
    result = optimize.allocate_shares(usage, {"resource": ["cpu"], "capacity": ["4000m"]})
    assert result.utilities == {"a": 2, "b": 2}


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pl.LazyFrame, pa.table])
def test_every_kind_of_frame_names_its_agents(frame):
    usage = frame({"a": [1, 0], "b": [1.0, 1.0]})
    result = optimize.share(usage, [5, 4], demands={"b": 9, "a": 2})
    assert result.utilities.tolist() == [2, 3]
    with pytest.raises(InputError, match="agent 'b'"):
        optimize.share(usage, [5, 4], weights=[1, 0])


def test_repeated_entries_of_a_sparse_matrix_add_up():
    usage = sparse.csr_array(([1.0, 1.0, 1.0], [0, 0, 1], [0, 3]), shape=(1, 2))
    assert optimize.share(usage, 8, dominant=True).utilities.tolist() == [2, 4]


def test_a_resource_that_nobody_uses_may_have_any_unit():
    usage = {"agent": ["a", "b"], "resource": ["cpu", "cpu"], "amount": [1, 0.5]}
    result = optimize.allocate_shares(usage, {"resource": ["ram", "cpu"], "capacity": ["8Gi", "9"]})
    assert (result.utilities, result.used) == ({"a": 6, "b": 6}, {"ram": 0, "cpu": 9})


def test_numbers_that_are_not_used_get_a_note():
    usage = {"agent": ["a"], "resource": ["l"], "amount": [1], "priority": [3], "domain": ["eu"]}
    with pytest.warns(UserWarning, match="under 'priority' in .* head it demand or weight"):
        optimize.allocate_shares(usage, {"resource": ["l"], "capacity": [9]})


def test_none_is_no_demand_and_a_weight_of_one():
    result = optimize.share([[1, 1, 1]], 10, demands=[1, None, None], weights=[1, None, 2])
    assert result.utilities.tolist() == [1, 3, 6]
