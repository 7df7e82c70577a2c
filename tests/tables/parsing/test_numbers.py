import pytest

from fairmetrics.errors import InputError
from tests.tables.helpers import only


@pytest.fixture
def numbers(read):
    def column(cells, sep=",", **flags):
        rows = "".join(f'a{i}{sep}"{cell}"\n' for i, cell in enumerate(cells))
        return list(only(read(f"who{sep}v\n{rows}", value="v", keep_totals=True, **flags)).values())

    return column


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([" 1 ", "+2", "-3.", ".5", "1e-3", "2E+2"], [1, 2, -3, 0.5, 0.001, 200]),
        (["1e200", "1e-200", "9007199254740993"], [1e200, 1e-200, 2.0**53]),
        (["1,234.5", "1,234", "12"], [1234.5, 1234, 12]),
        (["1,234", "1,234,567"], [1234, 1234567]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234,5", "1.234", "12"], [1234.5, 1234, 12]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1,234", "0,125"], [1.234, 0.125]),
        (["1,234", "2,5e3"], [1.234, 2500]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["1 234,5", "1\xa0234", "1\u202f000"], [1234.5, 1234, 1000]),
        (["1'234.5", "12,34,567"], [1234.5, 1234567]),
        (["−5", "–2.5", "(3)", "4-"], [-5, -2.5, -3, -4]),
        (["50%", "12.5 %", "0"], [50, 12.5, 0]),
        (["$1,200.50", "-$3", "$-4", "($5)"], [1200.5, -3, -4, -5]),
        (["12,50 €", "€3"], [12.5, 3]),
        (["5 kg", "7kg"], [5, 7]),
        (["5 jobs", "7 jobs"], [5, 7]),
        (["94.1 Mbits/sec", "7 Mbits/sec"], [94.1, 7]),
        (["+2e+09ns", "+2.5e+08ns", "+0ns"], [2e9, 2.5e8, 0]),
        (["500ms", "2s", "1.5 min", "0:01:00"], [0.5, 2, 90, 60]),
        (["7:30", "7:30:15", "1-02:00:00", "100:00", "0"], [450, 27015, 93600, 6000, 0]),
        (["7:30", "100:00", "2h"], [27000, 360000, 7200]),
        (["45:10", "0-00:00:00"], [2710, 0]),
        (["5 kg", "700 g"], [5000, 700]),
        (["94 Mbps", "1.2 Gbits/sec"], [94e6, 1.2e9]),
        (["512Mi", "1Gi", "1G", "7", "0"], [2**29, 2**30, 1e9, 7, 0]),
        (["512Mi", "64Mi"], [512, 64]),
        (["2 MBytes", "3 KBytes"], [2**21, 3072]),
        (["2 MB", "3 kB", "1 KiB"], [2e6, 3000, 1024]),
        (["980", "5k"], [980, 5000]),
        (["1.299 €", "1.5 €"], [1.299, 1.5]),
        (["0:00:01.500", "05:30.25", "-0:30"], [1.5, 330.25, -30]),
        (["0:00:01,500", "0:00:02,250"], [1.5, 2.25]),
        (["1 days 02:00:00", "2 days, 0:00:01"], [93600, 172801]),
        (["yes", "No", "TRUE"], [1, 0, 1]),
    ],
)
def test_spellings(numbers, cells, expected):
    assert numbers(cells) == expected


@pytest.mark.parametrize(
    ("cells", "sep", "message"),
    [
        (["980", "1,234"], ",", "line 3: '1,234'.*--decimal"),
        (["980", "1.234"], ";", "line 3: '1.234'.*--decimal"),
        (["980"] * 300 + ["1.234"], ";", "line 302: '1.234'.*--decimal"),
        (["1.234", "1,234"], ",", "--decimal"),
        (["1,5", "2.5"], ";", "line 3: '2.5'.*decimal mark is ','"),
        (["1.5", "0,123"], ";", "line 3: '0,123'"),
        (["1", "1.2.3"], ",", "'1.2.3'.*not a number"),
        (["1", "12 34"], ",", "'12 34'"),
        (["1", "5x"], ",", "'5x'"),
        (["1.200 €", "980 €"], ",", "line 2: '1.200 €'.*--decimal"),
        (["$1.200", "$2.450"], ",", "--decimal"),
        (["5:10:00", "45:10"], ",", "line 3: '45:10'.*--clock"),
        (["0:00:00", "45:10"], ",", "--clock"),
        (["30s", "45:10"], ",", "--clock"),
        (["45m", "2"], ",", "one unit"),
        (["1", "<5"], ",", "'<5'"),
        (["1", "1-2"], ",", "'1-2'"),
        (["1", "0x10"], ",", "'0x10'"),
        (["1", "2024-01-05"], ",", "'2024-01-05'"),
        (["1", "yes"], ",", "'yes'"),
        (["1", "1e999"], ",", "line 3.*infinite"),
        (["1", "-Infinity"], ",", "line 3.*infinite"),
        (["5 kg", "700 g", "1 lb"], ",", "line 4: '1 lb'.*one unit"),
        (["94 Mbps", "1 GB/s"], ",", "one unit"),
        (["50%", "0.3"], ",", "one unit"),
        (["$5", "€5"], ",", "one unit"),
        (["7:30", "8"], ",", "line 3: '8'.*one unit"),
        (["1", "NaN"], ",", "line 3.*'NaN'.*--missing"),
        (["1", "n/a"], ",", "line 3.*--missing"),
    ],
)
def test_refusals(numbers, cells, sep, message):
    with pytest.raises(InputError, match=message):
        numbers(cells, sep)


def test_decimal_settles_it(numbers):
    assert numbers(["980", "1.234"], ";", decimal=",") == [980, 1234]
    assert numbers(["980", "1.234"], ";", decimal=".") == [980, 1.234]
    assert numbers(["980", "1,234"], decimal=".") == [980, 1234]


def test_other_columns_show_the_decimal_mark(read):
    assert only(read("a;b\n1.234;0,5\n980;7\n", value="a")) == [1234, 980]
    assert only(read("a;b\n1.234;0.5\n980;7\n", value="a")) == [1.234, 980]
    assert only(read("a;b\n1,234;0,5\n980;7\n", value="a")) == [1.234, 980]
    assert only(read("a\tb\n1.234\t0,5\n980\t7\n", value="a")) == [1234, 980]
    assert only(read('a,path\n1.234,"1,2"\n980,7\n', value="a")) == [1.234, 980]


def test_wide_columns_are_brought_to_one_unit(read):
    assert only(read("a,b\n5 kg,700 g\n", wide="*")) == {"a": 5000, "b": 700}
    assert only(read("a,b,c\n0:01:00,0,90s\n", wide="*")) == {"a": 60, "b": 0, "c": 90}
    assert only(read("a,b\n45:10,1-00:00:00\n", wide="*")) == {"a": 2710, "b": 86400}
    with pytest.raises(InputError, match="different units"):
        read("a,b\n5 kg,700 m\n", wide="*")
    with pytest.raises(InputError, match="--clock"):
        read("a,b\n45:10,5:10:00\n", wide="*")


def test_clock_settles_it(numbers):
    assert numbers(["5:10:00", "45:10"], clock="m:ss") == [18600, 2710]
    assert numbers(["5:10:00", "45:10"], clock="h:mm") == [18600, 162600]
    assert numbers(["0:42", "45:10"], clock="m:ss") == [42, 2710]


@pytest.mark.parametrize(
    ("heading", "first", "flags"),
    [
        ("TIME", "45:10", {}),
        ("TIME_LIMIT", "30:00", {}),
        ("duration", "3:59", {}),
        ("TIME", "45:10", {"value": "NODES", "where": "TIME>10min"}),
    ],
)
def test_times_that_may_all_be_under_an_hour(read, heading, first, flags):
    listing = f"USER,{heading},NODES\nann,{first},1\nbo,10:00,4\n"
    flags = {"agent": "USER", "value": heading} | flags
    with pytest.raises(InputError, match=f"line 2: '{first}'.*--clock"):
        read(listing, **flags)
    assert only(read(listing, **flags, clock="m:ss")).get("bo", 600) == 600


def test_a_heading_or_round_times_show_hours(read):
    assert only(read("who,Hours\na,7:52\nb,8:00\n")) == {"a": 28320, "b": 28800}
    assert only(read("who,time\na,7:30\nb,8:15\n")) == {"a": 27000, "b": 29700}
    assert only(read("who,Mon,Tue\na,7:52,0:08\n", agent="who", wide="*", agg="sum")) == {
        "a": 28800
    }


def test_a_filter_does_not_change_the_clock(read):
    times = "who,time\na,45:10\nb,0:42\nc,1-00:00:00\n"
    assert only(read(times, exclude="c")) == {"a": 2710, "b": 42}
    assert only(read(times, where="time>10:00")) == {"a": 2710, "c": 86400}


@pytest.mark.parametrize(
    ("column", "cells", "expected"),
    [("CPU(cores)", ("250m", "2"), [0.25, 2]), ("MaxRSS", ("512K", "2M"), [2**19, 2**21])],
)
def test_a_heading_says_what_a_prefix_is(read, column, cells, expected):
    assert only(read("\n".join([column, *cells]), value=column)) == expected


def test_a_name_like_5g_is_no_value(read):
    assert only(read("net,mbps\n4G,30\n5G,200\n")) == {"4G": 30, "5G": 200}


@pytest.mark.parametrize(
    ("cells", "bound", "expected"),
    [
        (["512Mi", "2048Mi"], "1Gi", [2048]),
        (["512Mi", "2048Mi"], "600", [2048]),
        (["512Mi", "2Gi"], "600Mi", [2**31]),
        (["500ms", "1500ms"], "1s", [1500]),
        (["7:30", "9:00"], "8:00", [32400]),
        (["1700000000000000001", "1700000000000000002"], "1700000000000000002", [1.7e18]),
    ],
)
def test_a_bound_is_brought_to_the_unit_of_its_column(numbers, cells, bound, expected):
    assert numbers(cells, where=f"v>={bound}") == expected


def test_a_long_integer_matches_only_itself(read):
    with pytest.raises(InputError, match="no row has"):
        read("t,v\n1700000000000000001,1\n1700000000000000002,2\n", where="t==1700000000000000003")


def test_units_in_a_column_of_their_own(read):
    rates = "a 1.20 Gbits/sec\nb 600 Mbits/sec\n"
    assert only(read(rates, agent="1", value="2")) == {"a": 1.2e9, "b": 6e8}
    assert only(read("Unit,who,v\ns,a,2\nms,b,500\n", agent="who")) == {"a": 2, "b": 0.5}
    assert only(read("who,v,size\na,2,m\nb,5,h\n", agent="who")) == {"a": 2, "b": 5}
    assert only(read("who,v,unit\na,2,ICU\nb,5,ER\n", agent="who")) == {"a": 2, "b": 5}


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        (("hours", "minutes"), [3600, 1800]),
        (("G", "M"), [1e9, 3e7]),
        (("Mpps", "Kpps"), [1e6, 3e4]),
    ],
)
def test_more_units_beside_their_numbers(read, units, expected):
    assert read("a 1 {}\nb 30 {}\n".format(*units), value="2").values.tolist() == expected


@pytest.mark.parametrize(
    "text", ["eur\n1.200\n980", "v\n1.200 kr\n980 kr", "v,in\n1.200,EUR\n980,EUR"]
)
def test_money_is_known_wherever_its_currency_stands(read, text):
    with pytest.raises(InputError, match="--decimal"):
        read(text)
    assert read(text, decimal=",", sep=",").values.tolist() == [1200, 980]


def test_units_of_different_kinds_are_not_scored_together(read):
    rows = "metric,who,v,unit\nwait,a,1,s\nwait,b,500,ms\nrate,a,3,Mbps\nrate,b,4,Mbps\n"
    assert read(rows, agent="who", by="metric").values.tolist() == [1, 0.5, 3, 4]
    with pytest.raises(InputError, match=r"line 4.*'Mbps'.*--by 'unit'"):
        read(rows, agent="who", agg="sum")


def test_words_stand_for_numbers(numbers):
    assert numbers(["N", "off", "7.5", "-"], map="N=12,OFF=0,-=0") == [12, 0, 7.5, 0]
    assert numbers(["1", "3"], map={1: 10, 3: 0.5}) == [10, 0.5]
    with pytest.raises(InputError, match=r"line 3.*lacks 'D' and 'no'"):
        numbers(["N", "D", "no"], map="N=1")


@pytest.mark.parametrize("words", ["N", "N=many", "N=inf", "N=1,N=2", "N=conflict"])
def test_a_bad_map_is_refused(numbers, words):
    with pytest.raises(InputError, match="--map"):
        numbers(["N"], map=words)


def test_sizes_as_elasticsearch_writes_them(numbers):
    assert numbers(["1.5gb", "900mb"]) == [1.5 * 2**30, 900 * 2**20]
