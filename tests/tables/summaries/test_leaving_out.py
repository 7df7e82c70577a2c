import numpy as np
import pandas as pd
import pytest

from fairmetrics.errors import InputError
from fairmetrics.tables import TableOptions, read_allocations
from tests.tables.helpers import PICKERS, only, shares

CLEAN = "picker,kg\nZoë,812.5\nBen,1420.25\nCleo,230\nDev,990.75\n"


@pytest.mark.parametrize(
    "last",
    [
        *(
            f"{name},3453.5"
            for name in ("Total", "TOTAL:", "Grand Total", "Summe", "[SUM]", "合计")
        ),
        *(
            f"{name},3453.5"
            for name in ("All pickers", "teamTotal", "Totaal", "Razem", "Yhteensä", "Итого")
        ),
        *(f"{name},3453.5" for name in ("I alt", "Zusammen", "Spolu", "Total¹", "Somma")),
        *(f"{name},863.38" for name in ("Ø", "Averages", "Gesamtdurchschnitt", "MeanValue")),
        "Std. Error,246.6",
        "Number of pickers,4",
        "geomean,716.1",
        "Min.,230\n1st Qu.,666.9\nMedian,901.6\n3rd Qu.,1098\nMax.,1420",
        "Total,3454",
        "Total,",
        "\nTotal,3453.5\nAverage,863.4",
        "Total,3453.5\nMean,863\nMax,1420.25\nMin,230",
        "Mean,863.375\nStd,426",
        "Median,901.625",
        "Count,4",
        "Std. dev.,493.3",
        "Écart-type,427.2",
        "Min,230\nMax,1420.25",
        "Durchschnitt,863.4\nMaximum,1420",
        "count,4\nmean,863.375\nmin,230\n25%,666.875\n50%,901.625\nmax,1420.25",
    ],
)
def test_a_totals_row_is_left_out_with_a_note(read, last):
    found = read(CLEAN + last)
    assert only(found) == PICKERS
    assert "left out the" in found.notes[0]


@pytest.mark.parametrize(
    "values",
    [
        [1, 2, 3],
        [5, 5],
        [10, 20, 30],
        [25, 25, 50],
        [1, 2, 3, 6],
        [1, 1, 2, 4, 8],
        [1, 1, 2, 4, 8, 16, 32],
        [940.12, 0.01, 0.02, 940.13],
        [0, 0, 5, 5],
        [0] * 9,
        [12.37, 45.11, 57.48],
    ],
)
def test_a_sum_by_chance_is_an_agent(read, values):
    assert only(read("\n".join(map(str, values)))) == values


@pytest.mark.parametrize(
    "last",
    ["Total,9", "Mean,900", "Median,5", "Variance,3", "Team average,700", "Jain's index,0.8"],
)
def test_a_summary_that_does_not_agree_is_refused(read, last):
    with pytest.raises(InputError, match=r"line 6: .*--exclude.*--keep-totals"):
        read(CLEAN + last)
    assert only(read(CLEAN + last, exclude=last.split(",")[0])) == PICKERS


@pytest.mark.parametrize(
    "text",
    [
        "1\n3\n4\n1\n5\n9\n2\n6\n31",
        CLEAN + "Depot,3453.5",
        CLEAN + "Depot,3450",
        CLEAN.replace("kg\n", "kg\nDepot,3453.5\n"),
        "flow,v\nlong1,333.33\nlong2,333.33\nlong3,333.33\nshort,1000",
        "who,v\nAda,411\nBo,332\nCy,273\nDi,624\nUK,1641",
        "id,v\n1,411\n2,332\n3,273\n999,1016",
    ],
)
def test_a_sum_without_a_name_is_refused(read, text):
    with pytest.raises(InputError, match=r"adds up the others.*--keep-totals"):
        read(text, **({"value": "v"} if text.startswith("id") else {}))


@pytest.mark.parametrize("name", ["f{}", "10.0.0.{}", "{}", "link {} (up)"])
@pytest.mark.parametrize("step", [1, -1])
def test_a_name_that_continues_a_series_is_an_agent(read, name, step):
    rows = [f"{name.format(i)},{v}" for i, v in enumerate([411, 332, 273, 1016], 8)][::step]
    found = read("\n".join(["flow,v", *rows]), value="v")
    assert (sorted(found.values), found.notes) == ([273, 332, 411, 1016], [])


def test_a_sum_with_a_blank_name_is_refused(read):
    with pytest.raises(InputError, match=r"line 4.*adds up the others.*--where 'who!='"):
        read("who,v\na,3\nb,4\n,7\nc,1\nd,1\n,2")


def test_a_name_that_may_be_a_word_for_sum_must_stand_last_and_agree(read):
    for rows in ("Suma,73", "Soma,73\nMédia,36.5"):
        assert list(only(read(f"who,v\nAda,31\nBo,42\n{rows}"))) == ["Ada", "Bo"]
    assert len(only(read("who,v\nAda,31\nBo,42\nSoma,74\nCy,9"))) == 4
    for rows in ("Soma,73", "Soma,74", "Soma,73\nCy,9"):
        with pytest.raises(InputError, match="'Soma' may be a name"):
            read(f"who,v\nAda,31\nBo,42\n{rows}")


def test_arrays_are_never_suspected():
    values = [411, 332, 273, 1016]
    for source in (values, np.array(values)):
        assert read_allocations(source).values.tolist() == values
    assert read_allocations(np.array([values]), TableOptions(wide="*")).values.tolist() == values
    with pytest.raises(InputError, match="--keep-totals"):
        read_allocations(pd.Series(values, ["Ada", "Bo", "Cy", "UK"]))


PIVOT = "who,kg\nDay,301\nAna,104\nBen,197\nNight,123\nCem,52\nDee,71\n"


@pytest.mark.parametrize("name", ["Grand Total", "All shifts", "Depot"])
def test_subtotals_stop_the_command(read, name):
    with pytest.raises(InputError, match=f"'{name}'.*subtotals"):
        read(f"{PIVOT}{name},424")
    assert list(only(read(f"{PIVOT}{name},424", exclude=["Day,Night", name]))) == [
        "Ana",
        "Ben",
        "Cem",
        "Dee",
    ]


@pytest.mark.parametrize("name", ["Total", "Year"])
def test_quarters_beside_months_stop_the_command(read, name):
    text = f"who,Jan,Feb,Mar,Q1,Apr,May,Jun,Q2,{name}\n"
    text += "a,11,23,7,41,5,19,3,27,68\nb,1,2,4,7,9,9,2,20,27"
    with pytest.raises(InputError, match="subtotals"):
        read(text, agent="who", wide="*", agg="sum")
    assert only(read(text, agent="who", wide="*", agg="sum", exclude=f"Q1,Q2,{name}")) == {
        "a": 68,
        "b": 27,
    }


@pytest.mark.parametrize(
    ("rows", "agents"),
    [
        ("Max,9", "Max"),
        ("Min,7\nMax,9", "Min Max"),
        ("Max,9\nTotal,24", "Max"),
        ("Max,9\nMean,6", "Max"),
        ("Max,9\nTotal,15", ""),
        ("Max,12\nTotal,27", "Max"),
        ("Massimo,3\nCount Basie,8", "Massimo Count Basie"),
    ],
)
def test_max_is_a_person_unless_the_other_summaries_leave_him_out(read, rows, agents):
    assert " ".join(list(only(read(f"who,v\nAnn,9\nBo,4\nCy,2\n{rows}")))[3:]) == agents


def test_one_stale_summary_among_good_ones_is_refused(read):
    with pytest.raises(InputError, match="line 5: 'Max'"):
        read("who,v\nAnn,9\nBo,4\nTotal,13\nMax,10")
    rows = "x,a,1\nx,b,5\nx,Total,6\ny,a,2\ny,b,9\ny,Total,11\nz,a,2\nz,b,3\nz,Total,50"
    with pytest.raises(InputError, match="line 10: 'Total'"):
        read(f"plan,who,v\n{rows}", by="plan")


def test_the_margins_of_a_pivot_table_may_be_means(read):
    text = "t,Ann,Bo,All\nx,1,5,3\ny,7,2,4.5\nAll,4,3.5,3.75"
    assert only(read(text, wide="*", agg="sum")) == {"Ann": 8, "Bo": 7}


def test_a_namesake_makes_no_summary_of_max(read):
    assert len(only(read("who,v\nMax,9\nSoma,1\nAnn,9\nBo,4"))) == 4


@pytest.mark.parametrize("rows", ["Ann,5\nBo,5\nMax,5\nMin,5", "Ann,5\nMax,5\nMin,3\nZoe,3"])
def test_max_and_min_among_equals_or_amid_names_are_refused(read, rows):
    with pytest.raises(InputError, match="may be a name"):
        read(f"who,v\n{rows}")


def test_a_category_may_be_called_average(read):
    assert len(only(read("who,rating,v\na,average,1\nb,good,9\nc,poor,2\nd,average,30"))) == 4


def test_a_total_is_not_counted(read):
    assert only(read("who,kg\na,1\na,2\nb,4\nTotal,7\n", agg="count")) == {"a": 2, "b": 1}


def test_keep_totals(read):
    assert only(read(CLEAN + "Total,3453.5", keep_totals=True)) == {**PICKERS, "Total": 3453.5}


def test_a_name_alone_makes_no_total(read):
    assert len(only(read("firm,v\nShell,5\nTotal Energies,9\nBP,7\n"))) == 3
    assert len(only(read("who,v\nSummer,3\nAllen,1\nTotti,4\n"))) == 3
    assert len(only(read("a_total,b_total,c_total\n1,2,3\n", wide="*"))) == 3


@pytest.mark.parametrize("name", ["all-reduce", "Soma", "sum_job", "Max"])
def test_an_agent_who_got_most_is_no_stale_total(read, name):
    found = read(f"who,v\na,3\nb,4\n{name},12\n")
    assert (only(found), found.notes) == ({"a": 3, "b": 4, name: 12}, [])


def test_max_may_be_an_agent_beside_a_total(read):
    assert only(read("who,v\nAnn,3\nMax,4\nTotal,7\n")) == {"Ann": 3, "Max": 4}


@pytest.mark.parametrize("name", ["Average", "Total"])
def test_a_rounded_average(read, name):
    assert list(only(read(f"who,v\na,5\nb,6\nc,9\n{name},6.7\n"))) == ["a", "b", "c"]


def test_statistics_after_a_totals_column(read):
    assert only(read("a,b,c,sum,avg,max\n1,2,6,9,3,6\n", wide="*")) == {"a": 1, "b": 2, "c": 6}


def test_a_total_that_is_named_beside_the_agents(read):
    assert only(read("team,who,v\nx,a,5\nx,b,7\nTotal,-,12\n", agent="who")) == {"a": 5, "b": 7}
    kinds = "kind,who,v\ncpu,a,1\ncpu,b,2\ngpu,a,4\ngpu,b,7\ntotal,a,5\ntotal,b,9\n"
    for flags in ({"agg": "sum"}, {"where": "kind==total"}):
        assert only(read(kinds, agent="who", **flags)) == {"a": 5, "b": 9}


def test_a_stale_total_is_refused_by_name(read):
    with pytest.raises(InputError, match=r"line 6: 'Total'.*--keep-totals"):
        read(CLEAN + "Total,3700")
    assert only(read(CLEAN + "Total,3700", exclude="Total")) == PICKERS


@pytest.mark.parametrize("flags", [{"exclude": "Ben"}, {"where": "picker!=Ben"}])
def test_a_total_still_counts_the_rows_that_are_dropped(read, flags):
    with pytest.raises(InputError, match="Depot"):
        read(f"{CLEAN}Depot,3453.5", agent="picker", **flags)
    assert list(only(read(f"{CLEAN}Total,3453.5", agent="picker", **flags))) == [
        "Zoë",
        "Cleo",
        "Dev",
    ]


def test_a_total_of_only_the_rows_that_are_kept(read):
    rows = "ward,who,v\nx,a,81.5\nx,b,42.25\nx,c,23\nx,Total,146.75\ny,a,5\ny,b,9\ny,Mean,1\n"
    assert list(only(read(rows, agent="who", where="ward==x"))) == ["a", "b", "c"]


def test_a_total_may_stand_first(read):
    assert only(read("who,v\nAll,8\na,3\nb,5\n")) == {"a": 3, "b": 5}


@pytest.mark.parametrize(
    "rows",
    [
        "x,a,1\nx,b,2\nx,Total,3\ny,a,4\ny,b,7\ny,Total,11\n",
        "x,a,1\ny,a,4\nx,b,2\ny,b,7\nx,Total,3\ny,Total,11\n",
        "x,a,1\nx,b,2\nx Total,,3\ny,a,4\ny,b,7\ny Total,,11\nGrand Total,,14\n",
        "x,a,1\nx,b,2\ny,a,4\ny,b,7\nTotal,,14\n",
        "x,a,1\nx,b,2\ny,a,4\ny,b,7\n,Total,14\n",
    ],
)
def test_totals_of_groups(read, rows):
    found = read("plan,who,v\n" + rows, by="plan", agent="who")
    assert shares(found) == [{"a": 1, "b": 2}, {"a": 4, "b": 7}]


@pytest.mark.parametrize("step", [1, -1])
def test_unnamed_totals_of_groups(read, step):
    rows = [
        f"{t},{who},{v}"
        for t in range(6)
        for who, v in {"a": t + 3, "b": 7 * t + 1, "c": 2, "bus": 8 * t + 6}.items()
    ]
    text = "\n".join(["t,who,v", *rows[::step]])
    with pytest.raises(InputError, match=r"'bus'.*each group"):
        read(text, by="t")
    assert set(read(text, by="t", exclude="bus").sizes) == {3}


def test_a_total_at_every_step_of_a_log(read):
    rows = "1,a,1\n1,b,2\n1,SUM,3\n2,a,0\n2,b,0\n2,SUM,0\n3,a,4\n3,b,7\n3,SUM,11\n"
    assert only(read("t,who,v\n" + rows, agent="who", value="v", agg="sum")) == {"a": 5, "b": 9}


def test_the_total_of_a_rate(read):
    content = "who,jobs,rate\na,10,0.5\nb,30,0.9\nTotal,40,0.8\n"
    assert only(read(content, agent="who", value="rate")) == {"a": 0.5, "b": 0.9}
    assert only(read(content, value="rate")) == [0.5, 0.9]


def test_a_total_below_numbered_agents(read):
    assert only(read("id,v\n1,5\n2,7\nTotal,12\n", value="v")) == [5, 7]


def test_a_policy_may_be_called_total(read):
    assert len(read("policy,a,b\nfair,5,5\ntotal,9,1\n", by="policy", wide="*")) == 2
    assert len(read("policy,v\nfair,5\nfair,5\ntotal,10\ntotal,0\n", by="policy").values) == 4


def test_a_totals_column(read):
    rows = "".join(f"{t + 3},{7 * t + 1},2,{8 * t + 6}\n" for t in range(500))
    found = read(f"a,b,c,total\n{rows}", wide="*", agg="last")
    assert only(found) == {"a": 502, "b": 3494, "c": 2}
    assert "'total'" in found.notes[0]
    with pytest.raises(InputError, match="--exclude 'bus'"):
        read(f"a,b,c,bus\n{rows}", wide="*", agg="last")


def test_columns_that_add_up_by_chance(read):
    assert len(only(read("a,b,c\n1,2,3\n", wide="*"))) == 3
    assert len(only(read("a,b,c\n" + "25,25,50\n" * 50, wide="*", agg="mean"))) == 3


def test_totals_on_both_sides(read):
    content = "nurse,Mon,Tue,Total\na,8,8,16\nb,4,1,5\nTotal,12,9,21\n"
    assert only(read(content, agent="nurse", wide="*", agg="sum")) == {"a": 16, "b": 5}
    content = "day,a,b,Total\nMon,8,4,12\nTue,8,1,9\nTotal,16,5,21\n"
    assert only(read(content, wide="[abt]*", agg="sum")) == {"a": 16, "b": 5}


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ("SD,493.3", "SD"),
        ("Jain,0.8", "Jain"),
        ("Media nacional,863.38", "Media nacional"),
        ("Team sum,3700", "Team sum"),
        ("All staff,863.38", "All staff"),
        ("EU average,700\nEli,3", "EU average"),
        ("Total North,900\nEli,3\nFay,4\nTotal South,7", "Total North"),
        ("Total,3453.5\nTarget,4000", "Target"),
        ("Mean,863.38\nMode,230", "Mode"),
    ],
)
def test_a_row_that_may_be_a_summary_is_not_scored_on_a_guess(read, rows, name):
    with pytest.raises(InputError, match=f"--exclude '{name}'"):
        read(CLEAN + rows)
    assert name not in only(read(CLEAN + rows, exclude=name))
    assert name in only(read(CLEAN + rows, keep_totals=True))


@pytest.mark.parametrize(
    "last", ["Max\na,1,5,3,5\nb,7,2,2,7\nc,4,4,9,9", "Total,Share\na,1,5,3,9,1"]
)
def test_a_last_column_that_may_be_a_summary_is_refused(read, last):
    with pytest.raises(InputError, match=r"--exclude '(Max|Share)'"):
        read(f"who,Mon,Tue,Wed,{last}", agent="who", wide="*", agg="sum")


def test_media_is_not_dropped_for_a_small_mean_by_chance(read):
    with pytest.raises(InputError, match="'Media' may be a name"):
        read("team,staff\nSales,7\nLegal,3\nMedia,5")
    assert len(only(read("team,staff\nSales,7\nLegal,4\nMedia,5.5"))) == 2


def test_agents_may_follow_a_total_that_counts_them(read):
    assert list(only(read("who,v\nSpain,500\nSweden,300\nTotal,801\nUK,1"))) == [
        "Spain",
        "Sweden",
        "UK",
    ]


def test_a_subtotal_may_cover_one_row(read):
    text = "who,v\na,107\nb,211\nNord Ergebnis,318\nc,331\nSüd Ergebnis,331\nGesamtergebnis,649"
    assert only(read(text)) == {"a": 107, "b": 211, "c": 331}


def test_one_column_that_adds_up_does_not_excuse_the_others(read):
    text = "who,x,y,z\nAda,10,20,31\nBo,15,25,4\nSum,3,5,35"
    for flags in ({"wide": "*", "agg": "sum"}, {"value": "x"}):
        with pytest.raises(InputError, match="'Sum'"):
            read(text, agent="who", **flags)


def test_the_steps_of_a_job_are_not_counted_again(read):
    sacct = "JobID|Account|JobName|AllocCPUS|MaxRSS\n101|lab|train|4|\n101.batch|lab|batch|4|9K\n"
    sacct += "102_1|bio|sim|16|\n102_1.batch|bio|batch|1|5K\n102_1.0|bio|sim|16|7K\n"
    found = read(sacct, agent="JobID", value="AllocCPUS")
    assert (only(found), "3 job steps" in found.notes[0]) == ({"101": 4, "102_1": 16}, True)
    by_account = {"agent": "Account", "agg": "sum"}
    assert only(read(sacct, value="AllocCPUS", **by_account)) == {"lab": 4, "bio": 16}
    assert only(read(sacct, value="MaxRSS", missing="skip", **by_account)) == {"lab": 9, "bio": 12}
    batches = read(sacct, value="AllocCPUS", where="JobName==batch", **by_account)
    assert only(batches) == {"lab": 4, "bio": 1}


@pytest.mark.parametrize(("value", "expected"), [("Count", [1200, 800]), ("ms", [50, 150])])
def test_the_last_row_of_locust_s_statistics(read, value, expected):
    stats = "Type,Name,Count,ms\nGET,/a,1200,50\nGET,/b,800,150\n,Aggregated,2000,90\n"
    assert list(only(read(stats, agent="Name", value=value)).values()) == expected
