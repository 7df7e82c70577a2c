import gzip
import json

import pulp
import pyomo.environ as pyo
import pytest
from click.testing import CliRunner

from fairmetrics import optimize
from fairmetrics.errors import InputError
from fairmetrics_cli.main import main

LP = "Maximize\n obj: a + b + c\nSubject To\n one: a + b <= 10\n two: a + c <= 4\nEnd\n"
MPS = """\
NAME
ROWS
 N obj
 E all
COLUMNS
 M1 'MARKER' 'INTORG'
 load[1] obj 1 all 1
 load[2] obj 3 all 1
 M2 'MARKER' 'INTEND'
RHS
 rhs all 7
BOUNDS
 UP b load[1] 9
 UP b load[2] 9
ENDATA
"""


def saved(tmp_path, content):
    path = tmp_path / "model.txt"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize(
    "content",
    [
        LP,
        LP.replace("\n", "\r\n").encode("utf-8-sig"),
        LP.encode("utf-16"),
        gzip.compress(LP.encode()),
    ],
    ids=["plain", "windows", "utf-16", "gzip"],
)
def test_an_lp_file_however_it_was_saved(tmp_path, content):
    result = optimize.allocate_model(saved(tmp_path, content), ["a", "b", "c"])
    assert result.utilities == pytest.approx({"a": 2, "b": 8, "c": 2})
    assert result.price_of_fairness == pytest.approx(1 / 7)


def test_the_objective_breaks_ties_in_an_mps_file_from_standard_input():
    words = ["allocate", "model", "-", "--agents", "load[*]", "--cost", "--format", "json"]
    result = json.loads(CliRunner().invoke(main, words, input=MPS).stdout)
    assert result["values"] == {"load[1]": 4, "load[2]": 3}
    assert result["price_of_fairness"] == pytest.approx((13 - 7) / 7)


@pytest.mark.parametrize("sense", ["OBJSENSE MAX", "OBJSENSE MAXIMIZE", "OBJSENSE\n MAXIMIZE"])
def test_an_mps_file_that_maximises(tmp_path, sense):
    path = saved(tmp_path, MPS.replace("ROWS", f"{sense}\nROWS"))
    assert optimize.allocate_model(path, "load*").values == {"load[1]": 3, "load[2]": 4}


@pytest.mark.parametrize(("cost", "each"), [(False, 5), (True, 1.5)])
def test_an_lp_file_with_brackets_and_a_row_between_two_limits(tmp_path, cost, each):
    text = "min\nobj: 0 x[1,a]\nsubject to\nc[1]: 3 <= 1 x[1,a] + 1 x[2][b] <= 1e1\nEnd\n"
    result = optimize.allocate_model(saved(tmp_path, text), "x[*]", cost=cost)
    assert result.utilities == pytest.approx({"x[1,a]": each, "x[2][b]": each})


@pytest.mark.parametrize("write", ["writeMPS", "writeLP"])
def test_a_file_from_pulp_keeps_its_direction(tmp_path, write):
    model = pulp.LpProblem("seats", pulp.LpMaximize)
    a, b = (model.add_variable(name, 0, 9, "Integer") for name in "ab")
    model += a + 3 * b
    model += a + b == 7
    getattr(model, write)(str(tmp_path / "model"))
    assert optimize.allocate_model(tmp_path / "model", "?", "nash").values == {"a": 3, "b": 4}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no variables"),
        ("a,b\n1,2\n", "line 1 cannot be read as an LP file"),
        (b"\x81\x00\x9d" * 9, "not text"),
        (LP.removesuffix("End\n"), "expected `end`"),
        (LP.replace("a + c", "a + c + 1"), "line 5 .* constant"),
        (LP.replace("End", "Bounds\n 1 <= a <= 2\nSemi-continuous\n a\nEnd"), "semi-continuous"),
        (LP.replace("b + c", "b + [ a^2 ] / 2"), "quadratic"),
        (MPS.replace("3 all", "3 al"), 'MPS file: Row name "al"'),
        (MPS.replace("b load[2]", "b lod[2]"), "bounds 'lod.2.', which is not among"),
        (LP.replace("one: a", "one: 1 <= a").replace("a + c", "a + c + 1"), "line 5 .* constant"),
        (MPS.replace("ENDATA", " UP b load[1] 2\nENDATA"), "duplicate upper bound"),
        (MPS[:80], "MPS file"),
        (LP, "No variable of .* matches 'load.*'. Its variables are a, b and c"),
    ],
)
def test_a_file_that_would_be_misread_is_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        optimize.allocate_model(saved(tmp_path, content), "load*")


@pytest.mark.parametrize("suffix", ["mps", "lp"])
@pytest.mark.parametrize(("most", "best"), [(None, [3, 4]), (2.5, [2, 5])])
def test_integers_from_pyomo_with_no_bound_or_a_fractional_one(tmp_path, suffix, most, best):
    model = pyo.ConcreteModel()
    model.x = pyo.Var([0, 1], domain=pyo.NonNegativeIntegers)
    model.x[0].setub(most)
    model.seats = pyo.Constraint(expr=model.x[0] + model.x[1] <= 7)
    model.profit = pyo.Objective(expr=model.x[0] + 3 * model.x[1], sense=pyo.maximize)
    model.write(path := f"{tmp_path}/model.{suffix}", io_options={"symbolic_solver_labels": True})
    assert list(optimize.allocate_model(path, "x(*)").utilities.values()) == best
