"""Files and data frames of valuations are read by the rules that `score` follows."""

import io

import numpy as np
import pandas as pd
import pytest

import fairmetrics as fm
from fairmetrics import optimize
from fairmetrics.errors import InputError
from fairmetrics.items import read_bundles, read_instance
from fairmetrics.tables import InputNote

MATRIX = [[1.5, 2], [0, 4]]
NESTED = {"a": {"pen": 1.5, "ink": 2}, "b": {"pen": 0, "ink": 4}}
TOTALLED = "agent,pen,ink,Total\na,1.5,2,3.5\nb,0,4,4\nTotal,1.5,6,7.5\n"


@pytest.fixture(params=["file", "frame"])
def table(request, tmp_path):
    def written(text):
        (path := tmp_path / "table.csv").write_text(text, "utf-8")
        return path if request.param == "file" else pd.read_csv(io.StringIO(text))

    return written


def named(instance):
    return instance.agents, instance.items, instance.values.tolist()


@pytest.mark.parametrize("name", ["Total", "Gesamt", "Summe", "Totaal", "All", "合计"])
def test_a_total_is_neither_an_agent_nor_an_item(table, name):
    with pytest.warns(InputNote) as notes:
        instance = read_instance(table(TOTALLED.replace("Total", name)))
    assert named(instance) == (("a", "b"), ("pen", "ink"), MATRIX)
    assert [f"'{name}'" in str(note.message) for note in notes] == [True, True]


def test_gesamt_does_not_get_the_desk(table):
    with pytest.warns(InputNote, match="left out the total 'Gesamt'"):
        result = optimize.allocate_items(table("name,desk,lamp\nAda,6,3\nBen,6,1\nGesamt,12,4\n"))
    assert result.allocation == {"Ada": ["lamp"], "Ben": ["desk"]}


def test_what_adds_up_by_chance_is_kept(table):
    assert len(read_instance(table("agent,x\na,1\nb,2\nc,4\nd,7\n")).agents) == 4
    assert len(read_instance(table(TOTALLED.replace("Total", "car"))).items) == 3


@pytest.mark.filterwarnings("ignore::fairmetrics.tables.InputNote")
@pytest.mark.parametrize(
    "last", ["Mean,42.1", "Sum,126.3\nMin,11.2\nMax,73.4", ",126.3", "Total,500", "d,5"]
)
def test_the_agents_are_those_that_score_counts(table, last):
    source = table(f"agent,desk\na,11.2\nb,41.7\nc,73.4\n{last}\n")
    try:
        scored = fm.score(source, agent="agent", value="desk")["n"].item()
    except InputError:
        with pytest.raises(InputError, match="keep-totals"):
            read_instance(source)
    else:
        assert len(read_instance(source).agents) == scored


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("agent,a,b,c,house\nA,123,200,77,400\nB,123,200,77,400\n", "column 'house'"),
        ("item,A,B\na,123,123\nb,200,200\nc,77,77\nhouse,400,400\n", "(line 5|row 3)"),
        ("agent,item,value\nA,a,123\nA,b,200\nA,c,77\nA,house,400\n", "(line 5|row 3)"),
    ],
)
def test_a_house_that_is_worth_the_rest_is_never_dropped(table, text, where):
    with pytest.raises(InputError, match=f"{where}.*--keep-totals"):
        read_instance(table(text))
    assert read_instance(table(text), keep_totals=True).items == ("a", "b", "c", "house")


def test_a_missing_share_has_its_place(table):
    with pytest.raises(InputError, match=r"(line 3|row 1): 'share' is"):
        read_bundles(table("agent,item,share\na,,\nb,pen,\nb,ink,1\n"), read_instance(NESTED))


def test_keep_totals_keeps_them(table):
    report = fm.check_envy(table(TOTALLED), {"Total": ["Total"]}, keep_totals=True)
    assert report.utilities == {"a": 0, "b": 0, "Total": 7.5}
    assert "Total" in optimize.allocate_items(table(TOTALLED), keep_totals=True).allocation
    with pytest.raises(TypeError, match="Did you mean 'keep_totals'"):
        fm.check_envy(NESTED, {}, keep_total=True)


@pytest.mark.parametrize(
    "rows", ["a,pen,1.5\na,ink,2\nb,ink,4\nTotal,,7.5", "a,pen,1.5\na,ink,2\na,Total,3.5\nb,ink,4"]
)
def test_totals_in_a_long_table(table, rows):
    with pytest.warns(InputNote, match="left out the total"):
        instance = read_instance(table(f"agent,item,value\n{rows}\n"))
    assert named(instance) == (("a", "b"), ("pen", "ink"), MATRIX)


@pytest.mark.parametrize(
    "text",
    [
        "agent,item,count\na,pen,1\nb,ink,1\nTotal,,2\n",
        "agent,pen,ink,Gesamt\na,1,0,1\nb,0,1,1\nGesamt,1,1,2\n",
    ],
)
def test_totals_in_an_allocation(table, text):
    with pytest.warns(InputNote, match="the total"):
        held = read_bundles(table(text), read_instance(NESTED))
    assert held.named() == {"a": ["pen"], "b": ["ink"]}


def test_shares_that_add_up_are_no_total(table):
    instance = read_instance({name: {"pen": 1} for name in "abcd"})
    rows = ["a,{}0.113", "b,{}0.176", "c,{}0.211", "d,{}0.5"]
    for header, item in (("agent,pen", ""), ("agent,item,share", "pen,")):
        text = "\n".join([header, *(row.format(item) for row in rows)])
        assert read_bundles(table(text), instance).amounts.tolist() == [0.113, 0.176, 0.211, 0.5]


def test_numbers_remarks_and_row_numbers_are_read_alike(table):
    text = ',agent,pen,ink,Notes\n0, a,"1,50 €",2 €,late\n1,b ,0 €,4 €,\n'
    with pytest.warns(InputNote, match="Left out the column 'Notes'"):
        instance = read_instance(table(text))
    assert named(instance)[1:] == (("pen", "ink"), MATRIX)
    assert instance.agents == ("a", "b")


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("agent,pen,ink\na,1,2\nb,3,much\n", "ink"),
        ("agent,pen,ink\na,1,2\nb,3,\n", "ink"),
        ("agent,pen,ink\na,1,2\n,3,4\nc,5,5\n", "agent"),
        ("agent,item,value\na,pen,1\na,pen,2\n", "item"),
    ],
)
def test_an_error_has_its_place_and_offers_no_filter(table, text, column):
    with pytest.raises(InputError, match=r"line 3|row 1") as caught:
        read_instance(table(text))
    assert caught.value.column == column
    assert "--where" not in str(caught.value)


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(2),
        pd.Index([20, 10]),
        pd.Index([20, 10], name="seat"),
        pd.Index([0.5, 1.5]),
        pd.date_range("2026-01-05", periods=2),
        pd.MultiIndex.from_tuples([("x", 1), ("x", 2)]),
    ],
)
def test_a_frame_keeps_the_types_of_its_names(index):
    names = tuple(index.tolist())
    assert named(read_instance(pd.DataFrame(MATRIX, index))) == (names, (0, 1), MATRIX)
    assert named(read_instance(pd.DataFrame(MATRIX, columns=index))) == ((0, 1), names, MATRIX)


def test_a_first_column_of_flags_is_an_item_and_one_of_text_holds_names():
    assert read_instance(pd.DataFrame({"pen": [True, False], "ink": 1})).items == ("pen", "ink")
    assert read_instance(pd.DataFrame({"pid": ["41", "42"], "ink": 1})).agents == ("41", "42")


def test_single_precision_is_not_envy(tmp_path):
    frame = pd.DataFrame([[0.1, 0.2, 0.3]] * 2, columns=list("xyz"), dtype=np.float32)
    frame.to_parquet(path := tmp_path / "values.parquet")
    for source in (frame, path):
        assert fm.check_envy(source, [["x", "y"], ["z"]]).ef


def test_names_that_differ_only_in_letter_case_are_pointed_out(table):
    with pytest.warns(InputNote, match="'Cy' and 'CY' count as different agents"):
        instance = read_instance(table("agent,item,value\nCy,pen,1\nCY,ink,2\n"))
    assert instance.agents == ("Cy", "CY")


def test_one_bid_each_is_still_a_long_table(table):
    instance = read_instance(table("reviewer,paper,bid\nAnn,7,2\nBo,8,1\n"))
    assert instance.values.tolist() == [[2, 0], [0, 1]]


TASKS = {"Ana": {"T1": 5, "T2": 2, "T3": 1}, "Ben": {"T1": 3, "T2": 3, "T3": 4}}


@pytest.mark.parametrize(
    "text",
    [
        "task,worker\nT1,Ana\nT2,Ana\nT3,Ben\n",
        "agent,item,x,y\nAna,T1,4.5,1\nAna,T2,0,2\nBen,T3,7,0\n",
        "i,j,x\nAna,T1,1\nAna,T2,0.9999999997\nAna,T3,-2e-10\nBen,T2,3e-10\nBen,T3,1\n",
        ",T1,T2,T3\nAna,1,0.9999999997,-2e-10\nBen,0,3e-10,1.0000001\n",
    ],
)
def test_an_allocation_as_a_planner_or_a_solver_writes_it(table, text):
    report = fm.check_envy(TASKS, table(text))
    assert (report.utilities, report.ef1, report.complete) == ({"Ana": 7, "Ben": 4}, True, True)


def test_a_solver_s_matrix_is_rounded_only_if_it_is_all_but_whole():
    assert fm.check_envy(TASKS, np.array([[1, 1 - 3e-10, -2e-10], [0, 3e-10, 1]])).ef1 is True
    assert fm.check_envy(TASKS, np.array([[1, 0.999, -2e-10], [0, 0.001, 1]])).ef1 is None


def test_headings_show_the_columns_where_the_names_do_not(table):
    assert fm.check_envy([[5, 1], [1, 4]], table("task,worker\n0,0\n1,1\n")).ef
    with pytest.raises(InputError, match="names the agent 'Zoë'"):
        fm.check_envy(TASKS, table("task,worker\nT1,Zoë\n"))


def test_a_long_table_with_two_spare_columns_asks_which_holds_the_values(tmp_path):
    (path := tmp_path / "ranks.csv").write_text("student,project,rank,year\nI,a,1,3\nI,b,2,3\n")
    with pytest.raises(InputError, match="'value'"):
        read_instance(path)
