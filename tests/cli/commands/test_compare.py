import pytest

import fairmetrics as fm
from tests.cli.running import EXAMPLES, prose, records, refusal, run

PICKS = "--by policy --cost --efficiency picks"
SEEDS = (EXAMPLES / "pickers_seeds.csv", PICKS, "--replicate seed -m std")


def test_the_command_gives_what_the_function_gives():
    source = EXAMPLES / "pickers.csv"
    frame = fm.compare(source, by="policy", cost=True, efficiency="picks", metrics=["std", "gini"])
    assert records("compare", source, PICKS, "-m std -m gini") == frame.to_dict("records")


def test_the_terminal_states_each_trade_off_within_80_columns():
    text = run("compare", EXAMPLES / "pickers.csv", PICKS, "-m std").stdout
    assert "balanced gives up 3.6% of picks for 67.2% less standard deviation." in prose(text)
    assert max(map(len, text.splitlines())) <= 80


def test_replicates_are_counted_in_every_format():
    assert "Means over 5 replicates (seed)" in run("compare", *SEEDS).stdout
    assert {record["replicates"] for record in records("compare", *SEEDS)} == {5}


@pytest.mark.parametrize(
    ("output_format", "cells"),
    [
        ("markdown", "| nearest | **1232 ± 13** | 289 ± 47 |\n"),
        ("latex", r"nearest & \textbf{1232 $\pm$ 13} & 289 $\pm$ 47 \\"),
    ],
)
def test_papers_get_one_cell_for_each_notion(output_format, cells):
    text = run("compare", *SEEDS, "--format", output_format).stdout
    assert cells in text
    assert "low" not in text


def test_a_long_comparison_lists_the_front_first():
    rows = "".join(f"p{i},a,{i}\np{i},b,{i}\n" for i in range(1, 101))
    text = run("compare - --by p -m std", input="p,who,v\n" + rows).stdout
    assert text.split("─\n")[1].startswith("p100 ")
    assert "... and 60 more." in text


def test_require_must_hold_in_every_replicate():
    table = "p,seed,v\na,1,5\na,1,5\na,2,1\na,2,9\n"
    result = run("compare - --by p --replicate seed --require gini<=0.3", input=table, status=1)
    assert "seed 2" in result.stderr


def test_one_allocation_needs_by():
    assert "--by" in refusal("compare -", input="who,v\na,1\nb,2\n")


def test_bold_marks_the_best_and_those_that_cannot_be_told_from_it():
    runs = {"a": [10, 12, 14], "b": [11, 11, 13], "c": [-5, -3, -2]}
    rows = "".join(f"{p},{s},x,{v}\n" for p, each in runs.items() for s, v in enumerate(each))
    command = "compare - --by p --replicate seed --agent who --format"
    heading, _, *lines = run(command, "markdown", input="p,seed,who,v\n" + rows).stdout.splitlines()
    assert heading.startswith("| p | Total v ↑ | Worst off ↑ | GGF ↑ |")
    assert [line.split(" | ")[1].startswith("**") for line in lines] == [True, True, False]
    assert r"c & $-$3.3 $\pm$ 3.8" in run(command, "latex", input="p,seed,who,v\n" + rows).stdout


@pytest.mark.parametrize("command", ["score", "compare"])
@pytest.mark.parametrize("output_format", ["table", "markdown"])
def test_people_see_no_default_that_means_nothing_for_costs(command, output_format):
    options = EXAMPLES / "pickers.csv", "--by policy --value kg --agent picker --cost"
    shown = run(command, *options, "--format", output_format).output.lower()
    assert not [word for word in ("nash", "alpha", "n/a") if word in shown]
    assert {"nash", "alpha:2"} < set(records(command, *options)[0])
    assert "e+09" in run(command, *options, "-m alpha:2 --format", output_format).stdout


def test_replicates_take_two_tables():
    text = run("compare", EXAMPLES / "pickers_seeds.csv", PICKS, "--replicate seed").stdout
    assert text.count("─\n") == 2


@pytest.mark.parametrize("command", ["score", "compare"])
def test_the_first_screen_of_help_keeps_to_the_simple_case(command):
    screen = "".join(run(command, "--help").stdout.splitlines()[:24])
    assert not [
        x for x in ("--bootstrap", "--seed", "--episode", "--curve", "--decomp") if x in screen
    ]


def test_negated_returns_are_worded_as_costs():
    log = "algo,who,return\na,x,-1\na,y,-3\nb,x,-2\nb,y,-6\n"
    said = " ".join(run("compare", "- --by algo --negate -m ggf", input=log).stdout.split())
    assert "b adds 100.0% to total negated return and has 100.0% worse generalised Gini" in said
