import re
import shlex
from functools import partial

import pytest

import fairmetrics as fm
from fairmetrics.errors import InputError
from fairmetrics.group_parity import table_parity
from fairmetrics.tables import TableOptions
from tests.tables.helpers import only, shares

PLANS = "ward,nurse,plan_a,plan_b\nx,a,1,4\nx,b,3,4\ny,a,8,5\ny,b,2,6\n"
ROSTER = "shift,Mon,Tue,Wed\nearly,Ana,Ben,Ana\nlate,Cem,Ana,Ben\nnight,-,,Nan\n"


@pytest.mark.parametrize("column", ["emp_id", "seed", "year", "step", "badge", "userId"])
@pytest.mark.parametrize(
    "cells", [("7h 30m", "8h 5m"), ("tensor(5.2)", "tensor(1.)"), ("about 7", "2ish")]
)
def test_an_id_is_not_scored_in_place_of_a_column_that_failed(read, column, cells):
    text = f"{column},shift\n2001,{cells[0]}\n2007,{cells[1]}\n"
    with pytest.raises(InputError, match=r"line 2: .* in column 'shift' is not a number"):
        read(text)
    assert read(text, value=column).values.tolist() == [2001, 2007]


def test_an_id_is_no_value_beside_names(read):
    with pytest.raises(InputError, match="no number column but 'id'"):
        read("id,name\n7,Ada\n9,Bo\n")


@pytest.mark.parametrize(
    "text", ["team,steps\nTeam 1,5\nTeam 2,6", "jobs,who\n5,f1\n6,f2", "5 10.0.0.1\n6 10.0.0.2"]
)
def test_names_may_hold_digits(read, text):
    assert read(text).values.tolist() == [5, 6]


@pytest.mark.parametrize("value", [["plan_a", "plan_b"], "plan_*", "plan_a,plan_b"])
def test_a_plan_in_each_column(read, value):
    found = read(PLANS, value=value, by="ward")
    assert [list(keys) for keys in found.keys.values()] == [[*"xxyy"], ["plan_a", "plan_b"] * 2]
    assert shares(found) == [{"a": 1, "b": 3}, {"a": 4, "b": 4}, {"a": 8, "b": 2}, {"a": 5, "b": 6}]


def test_plans_have_totals_gaps_and_units(read):
    found = read("pod,cpu,mem\na,250m,1Gi\nb,2,512Mi\nTotal,2250m,1536Mi", value=["cpu", "mem"])
    assert shares(found) == [{"a": 0.25, "b": 2}, {"a": 2**30, "b": 2**29}]
    assert read("a,b\n1s,500ms\n", value="*").values.tolist() == [1, 0.5]
    with pytest.raises(InputError, match="line 3: 'b' is empty"):
        read("a,b\n1,2\n3,\n", value="*")


def test_plans_are_compared_without_by(save):
    result = fm.compare(save(PLANS), value="plan_*", agent="nurse", replicate="ward")
    assert dict(zip(result["column"], result["total"], strict=True)) == {"plan_a": 7, "plan_b": 9.5}


def test_parity_of_each_plan(save):
    found = table_parity(save(PLANS), "ward", TableOptions(value="plan_*"))
    assert [key for key, _ in found.results] == [{"column": "plan_a"}, {"column": "plan_b"}]


def test_a_positive_number_matches_however_it_is_written(save):
    path = save("g,y\nF,1.0\nF,2.0\nM,1\nM,1\nM,2\n")
    [(_, found)] = table_parity(path, "g", TableOptions(value="y"), positive="2").results
    assert found.ratio == pytest.approx(2 / 3)


@pytest.mark.parametrize("wide", ["*", "Mon,Tue,Wed"])
def test_rosters(read, wide):
    assert only(read(ROSTER, wide=wide, agg="count")) == {"Ana": 3, "Ben": 2, "Cem": 1, "Nan": 1}
    codes = "name,Mon,Tue,Wed\nAna,N,D,N\nBen,OFF,N,D\n"
    flags = {"agent": "name", "wide": wide, "agg": "sum"}
    assert only(read(codes, map="N=2,D=1,OFF=0", **flags)) == {"Ana": 5, "Ben": 3}
    with pytest.raises(InputError, match="lacks 'N' and 'OFF'"):
        read(codes, map="D=1", **flags)
    with pytest.raises(InputError, match=r"'Mon' holds words.*--map"):
        read(codes, **flags)
    with pytest.raises(InputError, match="line 5: '2' is a number among names"):
        read(ROSTER + "Total,2,2,3", wide=wide, agg="count")


def test_names_in_cells_take_the_options_of_agents(read):
    flags = {"wide": "*", "agg": "count", "where": "shift!=night"}
    assert only(read(ROSTER, exclude="Cem", roster="Ana,Ben,Di", **flags)) == {
        "Ana": 3,
        "Ben": 2,
        "Di": 0,
    }
    with pytest.raises(InputError, match="line 3: 'Ana/Cem' seems to be several names"):
        read(ROSTER.replace("Cem", "Ana/Cem"), **flags)


@pytest.mark.parametrize("by", ["t:10", "t", ["run", "t:10"]])
def test_flows_that_lock_each_other_out(read, by):
    text = "run,t,flow,v\nx,0,A,9\nx,0,B,9\nx,10,C,9\nx,10,D,9\n"
    with pytest.raises(InputError, match=r"no row for 'A'.*--absent"):
        read(text, by=by, agent="flow")
    assert list(read(text, by=by, agent="flow", absent="zero").sizes) == [4, 4]


def test_runs_and_ages_need_not_share_agents(read):
    assert (
        len(read("run,t,flow,v\nx,0,A,9\nx,10,A,9\ny,0,C,9\n", by=["run", "t:10"], agent="flow"))
        == 3
    )
    assert len(read("age,who,v\n21,A,9\n35,B,9\n", by="age:10")) == 2


SUMS = "Ada,411\nBo,332\nCy,273\n"


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (f"who,v\n{SUMS}UK,1016", {}),
        (f'who,v\n{SUMS}"Total, all",5', {}),
        ("id,v\n1,411\n2,332\n3,273\n999,1016", {"value": "v"}),
        ("411\n332\n273\n1016", {}),
        ("a,b,c,UK\n411,332,273,1016", {"wide": "*"}),
        ("step,a,b\n1,5,6\n2,7,8", {"wide": "*"}),
        ("team,Mon,Tue\nred,Ana,Ben\nblue,Ben,Ana", {"wide": "*", "agg": "count"}),
        ("who,v\na,5:10:00\nb,45:10", {}),
        ("who,v\na,1.200 €\nb,980 €", {}),
        ("who,v\na,1\nb,", {}),
        ("who,v\na,1\n,2\nc,5", {}),
        ("who,v\na,1\na,2", {}),
        ("who,v,unit\na,1,kg\nb,2,ms", {"agent": "who"}),
        ("t,who,v\n0,a,1\n10,b,2", {"by": "t:10"}),
    ],
)
def test_each_option_that_an_error_names_works(read, text, flags):
    with pytest.raises(InputError) as refusal:
        read(text, **flags)
    offers = re.findall(
        r"--(keep-totals)|--([a-z]+) ('[^']*'|zero|skip|sum|h:mm|m:ss|[.,](?= |$))",
        str(refusal.value),
    )
    offers = [
        (name, shlex.split(value)[0]) if name else ("keep_totals", True)
        for _, name, value in offers
    ]
    assert offers
    for name, value in offers:
        if name not in flags:
            assert len(read(text, **flags, **{name: value}))


@pytest.mark.parametrize("header", ["who,v,v,w", "who,2020,2020,2021"])
def test_twins_can_be_picked_as_the_error_says(read, header):
    text = f"{header}\na,1,2,9\n"
    read = partial(read, header=1)
    with pytest.raises(InputError) as refusal:
        read(text, wide=header.split(",")[1])
    places = str(refusal.value).rpartition(": ")[2].strip(".").replace("'", "").split(" or ")
    assert read(text, wide=",".join(places)).values.tolist() == [1, 2]
    assert read(text, value=places[1]).values.tolist() == [2]


def test_the_bands_of_a_weights_and_biases_export_are_no_agents(read):
    heads = ",".join(f"run - {who}{end}" for who in "ab" for end in ("", "__MIN", "__MAX"))
    export = f"Step,{heads}\n0,5,4,6,11,10,12\n"
    assert only(read(export, wide="run*", by="Step")) == {"run - a": 5, "run - b": 11}
    assert only(read(export, wide="*__MIN", by="Step")) == {"run - a__MIN": 4, "run - b__MIN": 10}


def test_a_column_that_is_nearly_numbers_has_its_cell_named(read):
    with pytest.raises(InputError, match=r"line 2: '12\.5 ± 1\.2' in column 'return'"):
        read("agent,return\na,12.5 ± 1.2\nb,8.1 ± 0.4\n")


def test_rows_go_by_their_names_beside_other_numbers(read):
    roster = "nurse,fte,hours\nAoife,1,162\n{},0.5,90\n"
    assert read(roster.format("Bart"), value="hours").agent_name(1) == "Bart"
    assert read(roster.format("Aoife"), value="hours").agent_name(1) == "line 3"


def test_the_gaps_of_nvidia_smi(read):
    log = "name, power.draw [W]\na, 388.12 W\nb, [N/A]\nc, [Not Supported]\nd, 91.40 W\n"
    assert only(read(log, missing="skip")) == {"a": 388.12, "d": 91.4}
