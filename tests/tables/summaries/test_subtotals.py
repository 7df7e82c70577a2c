import shlex

import numpy as np
import pandas as pd
import pytest

from fairmetrics.errors import InputError
from fairmetrics.tables import TableOptions, read_allocations
from tests.tables.helpers import only

REGIONS = {
    "North": {"Leeds": 1893, "York": 1012, "Hull": 1222},
    "Isles": {"Skye": 310},
    "South, coast": {"Bath": 2207, "Poole": 1764, "Ryde": 0, "Exeter": 1339},
    "West": {"Cardiff": 1811, "Swansea": 1139},
}
TOWNS = {town: n for towns in REGIONS.values() for town, n in towns.items()}
MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]


def depots(place):
    heads = [(name, sum(towns.values())) for name, towns in REGIONS.items()]
    rows = {"first": heads, "last": []}.get(place, []).copy()
    for head, towns in zip(heads, REGIONS.values(), strict=True):
        rows += [head] * (place == "above") + [*towns.items()] + [head] * (place == "below")
    return pd.DataFrame(rows + heads * (place == "last"), columns=["depot", "parcels"])


def as_advised(table, **flags):
    """Follow the refusal's advice."""
    with pytest.raises(InputError, match="not named as a subtotal") as refusal:
        read_allocations(table, TableOptions(**flags))
    advice = {refusal.value.option[2:]: shlex.split(refusal.value.argument)}
    return only(read_allocations(table, TableOptions(**flags, **advice)))


@pytest.mark.parametrize("place", ["above", "below", "first", "last"])
@pytest.mark.parametrize("unit", [1, -0.01])
def test_regions_among_their_towns(place, unit):
    table = depots(place).assign(parcels=lambda rows: rows.parcels * unit)
    assert as_advised(table) == pytest.approx({town: n * unit for town, n in TOWNS.items()})


def test_rounded_subtotals_beside_a_row_of_no_region():
    table = pd.concat([pd.DataFrame({"depot": ["Abroad"], "parcels": [77]}), depots("above")])
    table.loc[table.depot == "North", "parcels"] += 1
    assert as_advised(table) == {"Abroad": 77} | TOWNS


def test_subtotals_may_be_scored_without_their_parts_or_kept():
    table = depots("above")
    assert list(only(read_allocations(table, TableOptions(exclude=[*TOWNS])))) == [*REGIONS]
    assert len(only(read_allocations(table, TableOptions(keep_totals=True)))) == len(table)


@pytest.mark.parametrize("after_december", [False, True])
def test_quarters_with_no_grand_total(after_december):
    shifts = pd.DataFrame(np.random.default_rng(0).integers(1, 9, (5, 12)), columns=MONTHS)
    table = shifts.copy()
    for quarter in range(4):
        at = 12 + quarter if after_december else 4 * quarter + 3
        table.insert(
            at, f"Q{quarter + 1}", shifts.iloc[:, 3 * quarter : 3 * quarter + 3].sum(axis=1)
        )
    table.insert(0, "crew", list("ABCDE"))
    found = as_advised(table, agent="crew", wide="*", agg="sum")
    assert list(found.values()) == shifts.sum(axis=1).tolist()


@pytest.mark.parametrize(
    "draw",
    [
        lambda rng: rng.integers(0, 20, 60),
        lambda rng: 2 ** rng.integers(0, 14, 60),
        lambda rng: rng.integers(0, 8, 60) / 7,
        lambda rng: (rng.geometric(0.2, 60) * 1153.8).round(),
        lambda rng: [100, 31.27, 35.11, 33.62, 100, 58.83, 41.17, 100, 12.09, 87.91, 55.5],
    ],
)
def test_values_that_add_up_by_their_nature_are_agents(draw):
    rng = np.random.default_rng(0)
    for values in (draw(rng) for _ in range(10)):
        table = {"who": [f"{chr(0x4E00 + i)}n" for i in range(len(values))], "v": values}
        assert len(only(read_allocations(table))) == len(values)


def test_a_long_table_is_refused_until_its_last_subtotal_is_gone():
    parts = np.random.default_rng(0).integers(100, 9000, (300, 3))
    names = [
        f"{chr(0x4E00 + i)}{kind}" for i in range(300) for kind in ("region", "aa", "bb", "cc")
    ]
    table = {"who": names, "v": np.c_[parts.sum(axis=1), parts].ravel().tolist()}
    with pytest.raises(InputError, match="299 more are like it"):
        read_allocations(table)
    with pytest.raises(InputError, match=names[-4]):
        read_allocations(table, TableOptions(exclude=names[:-4:4]))
    assert read_allocations(table, TableOptions(exclude=names[::4])).values.sum() == parts.sum()
