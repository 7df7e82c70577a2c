import numpy as np
import pandas as pd
import pytest

from fairmetrics.errors import InputError
from fairmetrics.tables import TableOptions, read_allocations
from tests.tables.helpers import shares

RETURNS = np.arange(60).reshape(2, 30) * 1.125 - 9


@pytest.mark.parametrize("kind", [np.array, np.ndarray.tolist, lambda row: tuple(row.tolist())])
@pytest.mark.parametrize("saved", [None, "to_csv", "to_parquet"])
def test_a_column_of_vectors_holds_an_agent_in_each_place(save, kind, saved):
    log = pd.DataFrame({"episode": [0, 1], "returns": list(map(kind, RETURNS))})
    source = save(getattr(log, saved)()) if saved else log
    found = read_allocations(source, TableOptions(wide="returns", by="episode"))
    assert [list(each.values()) for each in shares(found)] == RETURNS.tolist()


@pytest.mark.parametrize(
    ("second", "flags", "message"),
    [
        ("[3 4]", {"value": "r"}, "line 2.*is a list.*--wide 'r'"),
        ("[3 4 5]", {"wide": "r"}, "line 3.*differ in length"),
        ("[3 ...]", {"wide": "r"}, "line 3.*not a number"),
    ],
)
def test_refusals(read, second, flags, message):
    with pytest.raises(InputError, match=message):
        read(f"episode,r\n0,[1 2]\n1,{second}\n", **flags)
