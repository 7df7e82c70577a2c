"""Split a column whose cells are vectors, as a log of each episode's returns has them."""

from collections.abc import Sequence
from dataclasses import replace

import pyarrow.compute as pc

from fairmetrics.tables.messages import quote
from fairmetrics.tables.parsing.cells import is_text, mask, trimmed
from fairmetrics.tables.parsing.spelling import is_vector
from fairmetrics.tables.table import Table, check_width, ready


def with_vectors_split(table: Table, wide: Sequence[str]) -> Table:
    """Turn each column of vectors that --wide names into the columns name.0, name.1 and so on."""
    for column in (table.find(name, "--wide") for name in wide if table.has(name)):
        sample = table.sample(column) if is_text(table.cells(column)) else []
        if not sample or not is_vector(sample[0]):
            continue
        inner = pc.utf8_trim(trimmed(table.cells(column)), "[](), \r\n")
        vectors = pc.split_pattern_regex(inner, r"\s*,\s*|\s+")
        lengths = pc.list_value_length(vectors)
        check_width(length := lengths[0].as_py(), table.name)
        if (uneven := mask(pc.not_equal(lengths, length))).any():
            problem = f"the lists in {quote(column)} differ in length. Give each agent an entry."
            raise table.error(int(uneven.argmax()), column, problem)
        parts = {f"{column}.{at}": ready(pc.list_element(vectors, at)) for at in range(length)}
        others = {name: source for name, source in table.sources.items() if name != column}
        table = replace(table, sources=others | parts)
    return table
