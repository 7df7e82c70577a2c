"""Tell an id, a seed or a year from a value, where it is the only column that reads as numbers."""

import re
from collections.abc import Sequence

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.tables.messages import quote
from fairmetrics.tables.parsing.spelling import fold, is_number
from fairmetrics.tables.table import Table

COUNTER = re.compile(
    r"(time_?)?steps?|t|time(stamp)?|epoch|episode|iter(ation)?|round|run|seed|id|index|year|week|day"
)
_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?(id|seed)|year|jahr|index|idx|nr|zip|pid|uid|jobid)|.*[a-z]I[dD]"
)
_LABEL = re.compile(
    r"(.*[ _.-])?(no\.?|number|code|rank|month|agent|flow|user|node|port|employee)|#"
)
# A number of its own among other text, as in 7h 30m and tensor(5.2), but not in f1 or node-3.
_HOLDS_NUMBER = re.compile(r"(?<![\w.:/-])-?\d")
_DATE_OR_ADDRESS = re.compile(r"\d+([./-])\d+\1\d+.*")


def refuse_identifier(table: Table, column: str, others: Sequence[str]) -> None:
    """Stop if `column` is no value, and name the one of the `others` that failed to be it."""
    named = bool(_IDENTIFIER.fullmatch(column))
    if not others or not (named or _may_be_label(table, column)):
        return
    position = table.columns.index
    for other in reversed(others):
        cells = [cell for cell in table.sample(other) if not _DATE_OR_ADDRESS.fullmatch(cell)]
        failed = [cell for cell in cells if not is_number(cell)]
        numbers = any(map(is_number, cells)) or holds_numbers(cells)
        if failed and numbers and (named or position(other) > position(column)):
            raise table.error(
                int(table.labels(other, allow_empty=True).among(failed[:1]).argmax()),
                other,
                f"{quote(failed[0])} in column {quote(other)} is not a number, "
                f"and {quote(column)} hardly holds the values.",
                remedy="Correct it, or name the column to score{with_option}.",
                option="--value",
            )
    if named:
        raise InputError.about(
            table.name,
            f"has no number column but {quote(column)}, which hardly holds the values.",
            remedy="Name the column to score{with_option}, or count rows with --agg count.",
            column=column,
            option="--value",
        )


def holds_numbers(cells: Sequence[str]) -> bool:
    """Say whether most cells have a number in them that is no part of a name, date or address."""
    found = (_HOLDS_NUMBER.search(cell) and not _DATE_OR_ADDRESS.fullmatch(cell) for cell in cells)
    return 2 * sum(map(bool, found)) >= max(len(cells), 1)


def _may_be_label(table: Table, column: str) -> bool:
    if COUNTER.fullmatch(fold(column)) or _LABEL.fullmatch(fold(column)):
        return True
    cells = list(dict.fromkeys(table.sample(column)[:25]))
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 19 for cell in cells):
        return False
    counts_up = (np.diff([int(cell) for cell in cells]) == 1).all()
    return bool(counts_up or (len(set(map(len, cells))) == 1 and len(cells[0]) > 3))
