import datetime

import pandas as pd
import polars as pl
import pytest

import fairmetrics as fm
from fairmetrics.errors import InputError
from fairmetrics.tables import TableOptions, read_allocations
from tests.tables.helpers import workbook

ZONE = "Europe/Amsterdam"


@pytest.fixture
def names(read):
    """Return the bins that some times fall into."""

    def bins(times, width, column="when", **flags):
        rows = "".join(f"{time}|a|1\n" for time in times)
        found = read(f"{column}|who|v\n{rows}", by=f"{column}:{width}", agg="sum", **flags)
        return found.keys[column].tolist()

    return bins


@pytest.mark.parametrize(
    ("time", "offset"),
    [
        ("2026-03-14T22:47:05", ""),
        ("2026-03-14 22:47:05.123456789", ""),
        ("2026-03-14T22:47:05Z", "+00:00"),
        ("2026-03-14 22:47:05-03:30", "-03:30"),
        ("2026-03-14 22:47:05.5 +0100 CET", "+01:00"),
        ("Sat, 14 Mar 2026 22:47:05 +0000", "+00:00"),
        ("3/14/2026 10:47:05 PM", ""),
        ("3/14/26 22:47", ""),
        ("14/03/2026 22:47", ""),
        ("14.03.2026 22:47", ""),
        ("14-3-2026 22:47", ""),
        ("14-Mar-26 22:47", ""),
        ("March 14, 2026 10:47 pm", ""),
        ("2026/3/14 22:47", ""),
        ("1773528425", "+00:00"),
        ("1773528425000", "+00:00"),
    ],
)
def test_spellings(names, time, offset):
    assert names([time], "15min") == [f"2026-03-14T22:45:00{offset}"]


@pytest.mark.parametrize(
    ("width", "expected"),
    [
        ("1d", ["1969-12-31", "2026-03-01", "2026-03-02"]),
        ("1w", ["1969-12-29", "2026-02-23", "2026-03-02"]),
        ("1mo", ["1969-12-01", "2026-03-01"]),
        ("3mo", ["1969-10-01", "2026-01-01"]),
    ],
)
def test_bins_come_in_order_of_time(names, width, expected):
    times = ["2026-03-02T00:00:00", "2026-03-01T23:59:59", "1969-12-31T12:00:00"]
    assert names(times, width) == expected


@pytest.mark.parametrize(
    "times",
    [
        ["00:59:59", "1-02:30:00"],
        ["0 days 00:59:59", "1 days 02:30:00"],
        ["59m", "1d2h"],
        ["59min", "26.5h"],
    ],
)
def test_durations_are_named_in_seconds(names, times):
    assert names(times, "1h") == [0, 93600]


def test_a_heading_gives_plain_numbers_their_unit(names):
    assert names([59_999, 60_000], "1min", column="time_ms") == [0, 60_000]


def test_a_date_that_could_be_either_way_round(names):
    dates = ["03/03/2026", "03/04/2026"]
    with pytest.raises(InputError, match=r"line 3: '03/04/2026'.*--dates dmy or --dates mdy"):
        names(dates, "1mo")
    assert names(dates, "1mo", dates="dmy") == ["2026-03-01", "2026-04-01"]
    assert names(dates, "1mo", dates="mdy") == ["2026-03-01"]
    assert names([*dates, "13/04/2026"], "1mo") == ["2026-03-01", "2026-04-01"]


@pytest.mark.parametrize(
    ("times", "message"),
    [
        (["13/04/2026", "04/13/2026"], "no date like the others"),
        (["26/03/04", "26/03/05"], "--dates ymd"),
        (["2026-02-28", "2026-02-30"], "line 3"),
        (["2026-02-28", "soon"], "not a timestamp"),
        (["2026-02-28 25:00"], "no such time"),
        (["03/04"], "no year"),
        (["2026-02-28 10:00 CST"], "offset"),
        (["2026-02-28T10:00:00Z", "2026-02-28T10:00:00"], "line 3.*no offset"),
    ],
)
def test_doubtful_timestamps_are_refused(names, times, message):
    with pytest.raises(InputError, match=message):
        names(times, "1d")


@pytest.mark.parametrize(
    ("early", "late"), [("2026-03-04", "2026-03-14"), ("3/4/2026", "3/14/2026")]
)
def test_where_reads_dates_as_bins_do(names, early, late):
    times = [early, "Unknown", late]
    assert names(times, "1d", where="when>=2026-03-05") == ["2026-03-14"]
    assert names(times, "1d", where="when<=2026-03-04", dates="mdy") == ["2026-03-04"]


def test_timestamps_need_a_width_with_a_unit(names):
    with pytest.raises(InputError, match="'when:1d'"):
        names(["2026-02-28"], "1")
    with pytest.raises(InputError, match="no zone 'Mars'"):
        names(["2026-02-28"], "1d", timezone="Mars")


def test_typed_timestamps(read):
    times = [datetime.datetime(2026, 3, 2), datetime.datetime(2026, 3, 3, 23, 59)]
    table = {"when": times, "v": [1, 2]}
    book = read(workbook(log=[[*table], *zip(times, [1, 2], strict=True)]), "a.xlsx", by="when:1d")
    frames = [pd.DataFrame(table), pl.DataFrame(table), pd.DataFrame(table).set_index("when")]
    for found in [book, *(read_allocations(each, TableOptions(by="when:1d")) for each in frames)]:
        assert found.keys["when"].tolist() == ["2026-03-02", "2026-03-03"]


@pytest.mark.filterwarnings("ignore::fairmetrics.tables.InputNote")
@pytest.mark.parametrize(("day", "hours"), [("2026-03-29", 23), ("2026-10-25", 25)])
@pytest.mark.parametrize("written", ["typed", "offsets"])
def test_daylight_saving_loses_no_row_and_counts_none_twice(day, hours, written):
    starts = pd.date_range(day, periods=2 * hours, freq="30min", tz=ZONE)
    log = pd.DataFrame({"start": starts, "end": starts + pd.Timedelta("30min"), "who": "a", "v": 1})
    if written == "offsets":
        log = log.astype({"start": str, "end": str})

    def totals(width, **flags):
        found = fm.score(log, by=f"start:{width}", value="v", agent="who", agg="sum", **flags)
        assert found["start"].is_unique
        return found["total"].tolist()

    for zone in (None, ZONE):
        assert totals("1h", timezone=zone) == [2] * hours
        assert totals("1h", timezone=zone, until="end") == [3600] * hours
    assert totals("1d", timezone=ZONE, until="end") == [hours * 3600]
    assert totals("6h", timezone=ZONE) == [2 * (hours - 18), 12, 12, 12]
    assert totals("1d") == ([2, 44] if hours == 23 else [4, 46])


def test_local_times_across_a_change_of_the_clocks(read):
    log = """who,start,end,v
a,2026-10-25T02:50:00,2026-10-25T02:10:00,1
b,2026-10-25T01:00:00,2026-10-25T04:00:00,1
"""
    flags = {"by": "start:1d", "until": "end", "agg": "sum"}
    with pytest.raises(InputError, match="--timezone"):
        read(log, **flags)
    assert read(log, **flags, timezone=ZONE).values.tolist() == [20 * 60, 4 * 3600]


@pytest.mark.parametrize("offset", ["-05:00", "-0500", "-05"])
@pytest.mark.parametrize("time", ["23:59", "23:59:59", "23:59:59.999999999"])
def test_every_iso_spelling_keeps_its_offset(names, time, offset):
    assert names([f"2026-03-02T{time}{offset}"], "1h") == ["2026-03-02T23:00:00-05:00"]


@pytest.mark.parametrize(
    ("time", "hour"),
    [
        ("04/Nov/2026:22:41:07 -0500", "2026-11-04T22:00:00-05:00"),
        ("Wed Nov  4 22:41:07 2026", "2026-11-04T22:00:00"),
        ("Wed Nov 04 22:41:07 UTC 2026", "2026-11-04T22:00:00+00:00"),
        ("Nov 4, 2026 @ 22:41:07.000", "2026-11-04T22:00:00"),
    ],
)
def test_times_as_servers_log_them(read, time, hour):
    assert read(f"t;who;v\n{time};a;1\n{time};b;3\n", by="t:1h").keys["t"].tolist() == [hour]


def test_a_time_in_an_unknown_form_is_not_called_a_bad_number(read):
    with pytest.raises(InputError, match=r"line 2.*is not a timestamp\. Write it as"):
        read("t,who,v\n2026-W45-3,a,1\n2026-W45-4,b,3\n", by="t:1d")
