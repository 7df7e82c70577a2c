"""A text file as people save it reads like a clean one, or is refused with the way out."""

import bz2
import gzip
import io
import lzma
import sys

import pytest

from fairmetrics.errors import InputError
from fairmetrics.tables import read_allocations, read_table
from tests.tables.helpers import PICKERS, only

BODY = "Zoë,812.5\nBen,1420.25\nCleo,230\nDev,990.75\n"
CLEAN = "picker,kg\n" + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
SAVED_AS = {
    "clean": CLEAN,
    "no header": BODY,
    "no final newline": CLEAN.strip(),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "cp1252": EUROPEAN.encode("cp1252"),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons and no header": EUROPEAN.split("\n", 1)[1],
    "tabs": CLEAN.replace(",", "\t"),
    "tabs that line up": CLEAN.replace(",", "\t").replace("Ben\t", "Ben\t\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "spaces and decimal commas": EUROPEAN.replace(";", " "),
    "padded columns": "  picker   kg\n  Zoë   812.5\n  Ben  1420.25 \n Cleo 230\n  Dev   990.75\n",
    "aligned, spaces in the header": CLEAN.replace("picker", "the picker").replace(",", "    "),
    "space after the separator": CLEAN.replace(",", ", "),
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "quoted after a space": "".join('"' + x.replace(",", '", "') + '"\n' for x in CLEAN.split()),
    "quoted decimal commas": 'p,kg\nZoë,"812,5"\nBen,"1420,25"\nCleo,230\nDev,"990,75"\n',
    "sep line": "sep=;\n" + EUROPEAN,
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator below the header": "picker,kg\n" + BODY.replace("\n", ",\n"),
    "trailing separator in the header": "picker,kg,\n" + BODY,
    "trailing separator on one line": CLEAN.replace("230", "230,,"),
    "leading empty column": "".join(f",{line}\n" for line in CLEAN.split()),
    "empty rows": "\n\n" + CLEAN.replace("\nCleo", "\n\n  \n,\nCleo") + ",\n\n",
    "empty row below the header": "picker,kg\n\n" + BODY,
    "title": "Week 12\n" + CLEAN,
    "title and no header": "Week 12\n" + BODY,
    "title with a comma": "Picks, week 12\n" + CLEAN,
    "title with a comma and a gap": "Picks,weekly\n\n" + CLEAN,
    "title with a number": "Week,12\n\n" + CLEAN,
    "padded title": "Week 12,\n,\n" + CLEAN,
    "title above spaces": "Week 12\n\n" + CLEAN.replace(",", " "),
    "long title above spaces": "Picks in week 12, by picker\n" + CLEAN.replace(",", " "),
    "export details": "Exported:,2024-01-05\nBy:,WMS\n" + CLEAN,
    "comments": '#{"start": 1.5, "id": null}\n# a, b\n' + CLEAN,
    "many comments": "# a remark, of 2 parts\n" * 500 + CLEAN,
    "comments of other tools": "% made in MATLAB\n// by a script\n" + CLEAN,
    "end-of-file mark": CLEAN + "\x1a",
    "comment in the data": CLEAN.replace("Cleo", "# night shift, 3, 4\n#late\nCleo"),
    "header in a comment": "# " + CLEAN.replace(",", " "),
    "header in a comment, commas": "#" + CLEAN,
    "units row": "picker,weight\n,(kg)\n" + BODY,
    "group names": "Details,\npicker,kg\n" + BODY,
    "header with a line break": 'picker,"weight\n(kg)"\n' + BODY,
    "repeated header": CLEAN.replace("Cleo", "picker,kg\n\ufeffpicker,kg\nCleo"),
    "footer": CLEAN + "\nSource: WMS, exported today, 9:30 h late\n",
    "footer of psql": " picker | kg\n--------+----\n" + BODY.replace(",", " | ") + "(4 rows)\n",
    "footer in prose": CLEAN + "Figures are not yet final\n",
    "markdown": "| p | kg |\n|:--|--:|\n"
    + "".join(f"| {x.replace(',', ' | ')} |\n" for x in BODY.split()),
    "code fence": f"```csv\n{CLEAN}```\n",
    "pandas index": ",picker,kg\n" + "".join(f"{i},{x}\n" for i, x in enumerate(BODY.split())),
    "pandas index read back": "Unnamed: 0,p,kg\n"
    + "".join(f"{i},{x}\n" for i, x in enumerate(BODY.split())),
    "pandas series": ",0\n" + BODY,
    "pandas index of names": ",kg\n" + BODY,
    "R row numbers": '"p" "kg"\n'
    + "".join(f'"{i}" {x.replace(",", " ")}\n' for i, x in enumerate(BODY.split(), 1)),
    "a year for a name": "country,2015\n" + BODY,
    "outer spaces": CLEAN.replace("Ben", "\xa0Ben \u200b"),
    "an empty named column": "picker,kg,note\n" + BODY.replace("\n", ",\n"),
    "short rows": "picker,kg,note\n" + BODY,
}


@pytest.mark.parametrize("content", SAVED_AS.values(), ids=SAVED_AS)
def test_saved_as(read, content):
    assert only(read(content)) == PICKERS


@pytest.mark.parametrize(
    "content",
    [
        "15\n25.5\n55\n",
        "kg\n15\n25.5\n55",
        "kg\n15\n25,5\n55\n",
        "kg\n15,0\n25,5\n55,0\n",
        "15\n25,5\n55\n",
        "Week 12\nkg\n\n15\n25.5\n55\n\n",
        "kg\r\r\n15\r\r\n25.5\r\r\n55\r\r\n",
        "15\n\n25.5\n55\n",
        "15Mi\n25.5Mi\n55Mi\n",
        "Picks, week 12\n\n 15\n 25.5\n 55\n",
        "weight in kg\n15\n25.5\n55\n",
        "# saved by numpy\n1.5e+01\n2.55e+01\n5.5e+01\n",
        ",0\n0,15\n1,25.5\n2,55\n",
        "15 kg\n25.5 kg\n55 kg\n",
        "15,\n25.5,\n55,\n",
    ],
)
def test_one_column(read, content):
    assert only(read(content)) == [15, 25.5, 55]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("picker,kg\n", "no rows"),
        ("who,v\na,about 2\nb,1\nc,3\n", "line 2: 'about 2'"),
        ("who,v\na,oops\nb,1\nc,3\n", "line 2: 'oops'"),
        ("who,v\na,1\n\nb,oops\nc,3\n", "line 4: 'oops'"),
        ("who,v\na,1\nb,2\nc,#DIV/0!\n", "line 4: '#DIV/0!'"),
        ("v\n1\nabout 2\n3\n", "line 3: 'about 2'"),
        ("1\n#N/A\n3\n", "line 2.*--missing"),
        ("nan\n1\n3\n", "line 1.*--missing"),
        ('v\n1\n""\n3\n', "line 3.*--missing"),
        ("v\n1\n\n3\n", "line 3.*--missing"),
        *(
            (f"a,{cell}\nb,2\nc,3\n", "line 1 may be the header")
            for cell in ("?", "1O", "<0.1", "about 2", "#DIV/0!", "n.a.")
        ),
        ("node1,timeout\nnode2,2\nnode3,3\n", "line 1 may be the header"),
        ("user,1\nsystem,2\nidle,5\n", "line 1 may be the header"),
        ("a,\nb,2\nc,3\n", "line 1.*--missing"),
        ("a,n/a\nb,2\nc,3\n", "line 1.*--missing"),
        ("who,v\na,1\nb,2\nDev\n", "line 4.*--missing"),
        ("who,v\na,1\nb,2\n\nDev Patel,\n", "line 5.*--missing"),
        ("who v\na 1\nb\nc 3\n", "line 3.*--missing"),
        ("who,v\na,1\n,2\nc,7\n", "line 3.*empty"),
        ('who,v\n"a\nb",1\nc,inf\n', "line 4: 'inf'.*infinite"),
        ("picker,kg\nZoë,812,5\nBen,1420,25\n", "line 1 names 2 columns.*--sep"),
        ("picker,kg\nZoë,812\nBen,1420,25\nCleo,230\n", "line 3 has 3 fields"),
        ("Ann Lee 2\nb 1\nc 3\n", "line 1 has 3 fields"),
        ("who,v\nh,\nb,1\nc,3\n", "line 2.*--missing"),
        (",5\nb,1\nc,3\n", "line 1.*empty"),
        ("who v\na 1\nAnn Lee 2\nc 3\n", "line 3 has 3 fields"),
        ('v,who\n1,a\n2,"b\n3,c\n4,d\n', "line 3 opens a quote"),
        ("Zoë 812,5\nBen 1420,25\n", "--decimal"),
        ("812,5\n1420,25\n", "--value.*--decimal"),
        ("Aruba,2015\nChad,13\nPeru,31\n", "line 1.*--header 1"),
        ("Report,Weekly\nRows,4\n\n" + CLEAN, "line 4: 'kg'.*--header"),
        ("who,v,v\na,1,2\n", "several number columns"),
        ("who,where\na,here\n", "no number column"),
        (CLEAN.encode("utf-16-le"), "--encoding utf-16-le"),
        (b"who,v\n\x81\x8d,1\n", "--encoding"),
        (gzip.compress(CLEAN.encode())[:-12], "cut short"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        ("Report,Weekly\nRows,4\n\n" + CLEAN, {"header": 4}),
        ("Report,Weekly\nRows,4\n\n" + CLEAN, {"value": " KG "}),
        ("Details,Values\n" + CLEAN, {"agent": "Picker"}),
        (BODY, {"agent": 1, "value": 2}),
        ("# run of\n" + BODY.replace(",", " "), {"agent": 1, "value": 2}),
        (BODY, {"header": "none"}),
        (CLEAN.replace(",", ":"), {"sep": ":"}),
        (CLEAN.replace(",", "\t"), {"sep": "tab"}),
        (EUROPEAN.split("\n", 1)[1].replace(";", " "), {"decimal": ","}),
        (CLEAN.encode("cp850"), {"encoding": "cp850"}),
        ("p,kg,kg\n" + BODY.replace(",", ",7,"), {"agent": "p", "value": 3}),
        ("p,2014,2015\n" + BODY.replace(",", ",7,"), {"agent": "p", "value": 2015}),
    ],
)
def test_options_settle_it(read, content, flags):
    assert only(read(content, **flags)) == PICKERS


def test_a_blank_line_in_one_column_is_an_empty_cell(read):
    for content in ("v\n1\n\n3\n\n", "1\n\n3\n"):
        assert only(read(content, missing="zero")) == [1, 0, 3]
        assert only(read(content, missing="skip")) == [1, 3]


def test_blank_cells_keep_lined_up_columns_in_place(read):
    sacct = (
        "JobID       User  Account AllocCPUS     State NNodes\n"
        "-------- ------- -------- --------- --------- ------\n"
        "101          ann      lab         4 COMPLETED      1\n"
        "101.bat+              lab         4 COMPLETED      1\n"
        "102           bo      bio         2 NODE FAIL      3\n"
    )
    found = read(sacct, agent="user", value="AllocCPUS", where="User!=")
    assert only(found) == {"ann": 4, "bo": 2}
    assert only(read(sacct, value="NNodes", keep_totals=True)) == [1, 1, 3]
    roster = "who   mon   tue\nann     1     2\nbo            5\n"
    assert only(read(roster, agent="who", value="mon", missing="zero")) == {"ann": 1, "bo": 0}
    assert only(read("who  waiting time\na    5\nb    7\n", value="waiting time")) == {
        "a": 5,
        "b": 7,
    }


def test_names_are_kept_whole(read):
    content = 'who,v\n#1,1\n"Lee, Ann",2\nNA,4\n007,8\n7,16\na;b,32\nNote: x,70\n'
    assert list(only(read(content))) == ["#1", "Lee, Ann", "NA", "007", "7", "a;b", "Note: x"]
    assert list(only(read("who,v\n% done,1\n#-1,5\n"))) == ["% done", "#-1"]
    assert only(read("who     v\nAnn Lee  1\nBo Ray   5\n")) == {"Ann Lee": 1, "Bo Ray": 5}


@pytest.mark.parametrize(
    ("content", "columns", "rows"),
    [
        ("17,150,136\n28,182,163\n", ["1", "2", "3"], 2),
        ("red agent,1\nblue agent,5\n", ["1", "2"], 2),
        ("Agent 1,5\nAgent 2,7\n", ["1", "2"], 2),
        ("who,95th percentile\na,5\n", ["who", "95th percentile"], 1),
        ("who,#\na,5\n", ["who", "#"], 1),
        ("2015\n13\n31\n", ["1"], 3),
        ("a,2000\nb,500\n", ["1", "2"], 2),
        ("full name\nAnn\nBob\n", ["full name"], 2),
        ("0,1,2\n3,4,5\n", ["1", "2", "3"], 2),
        ("a,1,2,3\nb,4,5,6\n", ["1", "2", "3", "4"], 2),
        ("0,1,2\n0.5,0.1,0.2\n", ["0", "1", "2"], 1),
        (",0,1\n0,5,6\n1,7,8\n", ["column 1", "0", "1"], 2),
        ("agent,1,2,3\nann,5,3,1\n", ["agent", "1", "2", "3"], 1),
        ("t,0,1,2\n0,5,3,1\n1,4,4,4\n", ["t", "0", "1", "2"], 2),
        ("land,2014,2015\nA,5,3\n", ["land", "2014", "2015"], 1),
        ("agent,item\nAnn,room 1\n\nBob,room 2\n", ["agent", "item"], 2),
        ("agent item\nAnn pen\nBob ink\n", ["agent", "item"], 2),
        ("#,who,v\n1,a,5\n2,b,6\n", ["#", "who", "v"], 2),
    ],
)
def test_header_or_data(save, content, columns, rows):
    table = read_table(save(content))
    assert (table.columns, len(table)) == (columns, rows)


def test_skipped_lines_are_noted(read):
    [note] = read("Week 12\n" + CLEAN + "Source: WMS\n").notes
    assert "skipped lines 1 and 7" in note
    assert read(CLEAN).notes == []


def test_a_fault_far_down_a_long_file_names_its_line(read):
    rows = [f"agent {i},{i}" for i in range(400_000)]
    rows[300_000] = "short"
    rows[390_000] = "late,about 2"
    with pytest.raises(InputError, match="line 390002: 'about 2'"):
        read("\n".join(["who,v", *rows]))


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(CLEAN.encode()))))
    assert only(read_allocations("-")) == PICKERS


def test_a_missing_file_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_table(tmp_path / "none.csv")


def test_dashes_below_the_header_show_the_columns(read):
    report = (
        "------------------------------------------\n"
        "Usage reported in CPU Hours\n"
        "------------------------------------------\n"
        "    Login     Proper Name     Used  Energy \n"
        "--------- --------------- -------- ------- \n"
        "    mlund      Maria Lund    60100       7 \n"
        "    batch                    31200       8 \n"
        "    jberg   Jan van Bergh     2500       9 \n"
    )
    found = only(read(report, agent="Login", value="Used"))
    assert found == {"mlund": 60100, "batch": 31200, "jberg": 2500}


def test_dashes_may_be_single_or_stand_above_a_total(read):
    jobs = "Job id  User  Time Use S\n------- ----- -------- -\n"
    jobs += "1.pbs   ana   00:01:33 R\n2.pbs   ben   00:10:00 R\n"
    assert only(read(jobs, agent="User", value="Time Use")) == {"ana": 93, "ben": 600}
    sums = "who    kg\nann    12\nbo     19\n-----  --\nTotal  31\n"
    assert only(read(sums)) == {"ann": 12, "bo": 19}
