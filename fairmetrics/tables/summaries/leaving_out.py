"""The one way in which every command treats the summaries in a table."""

import shlex
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from fairmetrics.errors import InputError
from fairmetrics.tables.messages import quote, quoted
from fairmetrics.tables.parsing.cells import Floats, Integers
from fairmetrics.tables.parsing.labels import Labels
from fairmetrics.tables.parsing.spelling import clean_label
from fairmetrics.tables.summaries.job_steps import job_steps
from fairmetrics.tables.summaries.lines import Doubt, Lines
from fairmetrics.tables.summaries.named import named_summaries, suspects_among
from fairmetrics.tables.summaries.names import own_words
from fairmetrics.tables.summaries.unnamed import unnamed_total
from fairmetrics.tables.table import Table
from fairmetrics.text import count, printable

_MOST_COMPARED = 200
_ARRAYS = ("array", "NumPy array", "list")
_KEEP = "Pass --keep-totals to count it."
_BLANK = "If it is a summary, leave it out{with_option}. If not, name it and pass --keep-totals."
_EITHER = "If it is a summary, leave it out{with_option}. If not, pass --keep-totals."
_SEVERAL = "Leave it out with those like it: {option}. If they are none, pass --keep-totals."
_NESTED = "Leave out each subtotal, and this{with_option}. If there is none, pass --keep-totals."


class Selection(NamedTuple):
    """The rows that filters keep, and their positions in the whole table."""

    table: Table
    rows: Integers


def without_summaries(
    table: Table,
    columns: Sequence[str],
    names: Sequence[str],
    *,
    by: Sequence[str] = (),
    agent: str | None = None,
    chosen: Selection | None = None,
    excluded: Collection[str] = (),
    among_rows: bool = True,
    among_columns: bool = False,
) -> tuple[Table, list[str]]:
    """Return the rows and columns that count. A summary is left out with a note, or refused.

    Args:
        table: All the rows, since a total may include those that filters drop.
        columns: The columns of values, or none where rows are counted.
        names: The columns in which a summary row would have its name.
        by: The columns whose groups may each have summary rows.
        agent: The column whose names --exclude takes.
        chosen: The rows that filters keep. The others stop nothing.
        excluded: The columns that filters drop.
        among_rows: Whether a row may be a summary.
        among_columns: Whether one of the `columns` may be.
    """
    kept = [column for column in columns if column not in excluded]
    try:
        values = _values(table, columns)
    except InputError:
        if chosen is None and not excluded:
            raise
        # The filters may be there to drop the very cells that are no numbers.
        table, columns, chosen = table if chosen is None else chosen.table, kept, None
        values = _values(table, columns)
    wanted = None
    if chosen is not None:
        wanted = np.zeros(len(table), bool)
        wanted[chosen.rows] = True
    keys = [table.labels(column, allow_empty=True) for column in by]
    groups = keys[0].codes if keys else np.zeros(len(table), np.int32)
    if len(keys) > 1:
        groups = table.combined(*by)[0]
    labels = [table.labels(column, allow_empty=True) for column in names]
    rows = Lines(
        values, labels, groups, wanted, partial(_counts, table, columns if among_columns else ())
    )
    with np.errstate(all="ignore"):
        if among_columns and len(columns) > 1:
            summaries = _summary_columns(table, columns, rows, excluded)
            kept = [column for column in kept if column not in summaries]
            rows = replace(rows, values=values[:, [c not in summaries for c in columns]])
        rows = replace(rows, values=rows.values[:, :_MOST_COMPARED])
        dropped = (
            _summary_rows(table, rows, names, agent, [*by, *columns]) if among_rows else groups[:0]
        )
    if among_rows and len(steps := job_steps(table, rows)):
        dropped = np.union1d(dropped, steps)
        what = count(len(steps), "job step")
        table.note(f"{table.place(steps[0])}: left out {what}, which their jobs include. {_KEEP}")
    result = table if chosen is None else chosen.table
    if len(dropped):
        result = result.take(
            ~np.isin(np.arange(len(table)) if chosen is None else chosen.rows, dropped)
        )
        if not len(result):
            raise InputError(f"Only summaries of {table.name} are left. {_KEEP}")
    return result, kept


def _values(table: Table, columns: Sequence[str]) -> Floats:
    if not columns:
        return np.ones((len(table), 1))
    try:
        values = table.matrix(columns, missing="skip")
    except InputError:  # Whoever scores the columns together refuses their different units.
        values = np.array([table.floats(column, missing="skip") for column in columns]).T
    return np.where(np.isinf(values), np.nan, values) if table.words else values


def _summary_rows(
    table: Table, rows: Lines, names: Sequence[str], agent: str | None, taken: Sequence[str]
) -> Integers:
    found, doubt = named_summaries(rows)
    if not names and table.description in _ARRAYS:
        return found["line"]
    first = table.columns[0]
    if not names and first not in taken and first not in table.auxiliary:
        names = [first]  # Ids that are numbers.
    series = (lambda: table.labels(names[0], allow_empty=True)) if names else None
    if doubt := doubt or unnamed_total(rows, found["line"], series):
        column = names[doubt.names] if names else None
        name = clean_label(table.cell(column, doubt.line)) if column else ""
        alike = [clean_label(table.cell(column, line)) for line in doubt.alike if column]
        listed = _typed([name, *alike])
        option, argument = (
            ("--exclude", listed)
            if column == agent and name
            else ("--where", f"{column}!={listed}")
        )
        raise table.error(
            doubt.line,
            column,
            f"{quote(name) if name else 'this row'} {doubt.problem}.",
            remedy=_BLANK if column and not name else _remedy(doubt),
            option=option if column else None,
            argument=_argument(argument, doubt),
        )
    if len(shown := found[rows.is_chosen(found["line"])]):
        line, at = shown["line"][0], shown["names"][0]
        what = "total" if shown["statistic"][0] == "sum" else "summary"
        more = f" and {count(len(shown) - 1, 'more summary row')}" if len(shown) > 1 else ""
        name = quote(table.cell(names[at], line))
        table.note(f"{table.place(line)}: left out the {what} {name}{more}. {_KEEP}")
    return found["line"]


def _summary_columns(
    table: Table, columns: Sequence[str], rows: Lines, excluded: Collection[str]
) -> list[str]:
    if not table.has_header and table.description in _ARRAYS:
        return []
    # Summary rows follow other rules across, and rows of zeros tell nothing.
    telling = rows.views(suspects_among(rows)["line"])[-1] & np.nan_to_num(rows.values).any(axis=1)
    sample = np.flatnonzero(telling) if telling.any() else np.arange(len(table))
    sample = sample[:: -(-len(sample) // _MOST_COMPARED)]
    codes = np.arange(len(columns))
    lines = Lines(
        rows.values[sample].T,
        [Labels(codes, pa.array([name or "?" for name in own_words(columns)]))],
        np.zeros(len(columns), np.int32),
        np.array([column not in excluded for column in columns]) if excluded else None,
    )
    found, doubt = named_summaries(lines)
    series = (lambda: Labels(codes, pa.array(columns))) if table.has_header else None
    if doubt := doubt or unnamed_total(lines, found["line"], series):
        column = columns[doubt.line]
        raise InputError(
            f"the column {quote(column)} {doubt.problem}.",
            remedy=_remedy(doubt),
            file=table.name,
            column=column,
            option="--exclude",
            argument=_argument(_typed([column, *(columns[line] for line in doubt.alike)]), doubt),
        )
    summaries = [columns[line] for line in found["line"]]
    if shown := [column for column in summaries if column not in excluded]:
        what = "total" if (found["statistic"] == "sum").all() else "summary"
        table.note(f"Left out the {what} in column {quoted(shown)}. {_KEEP}")
    return summaries


def _remedy(doubt: Doubt) -> str:
    return _NESTED if doubt.subtotals else _SEVERAL if doubt.alike else _EITHER


def _typed(names: Sequence[str]) -> str:
    """Write names as a list that an option takes."""
    names = list(dict.fromkeys(names))
    return ",".join(f'"{name}"' if "," in name and len(names) > 1 else name for name in names)


def _argument(text: str, doubt: Doubt) -> str:
    """Quote a list whole, so that it can be pasted."""
    return shlex.quote(printable(text)) if doubt.alike else quote(text)


def _counts(table: Table, alike: Sequence[str]) -> list[Floats]:
    """Return the first number columns, less those of values `alike` and those that number rows."""
    found = []
    for column in table.columns[:20]:
        with suppress(InputError):
            if column not in (*table.auxiliary, *alike) and table.is_numeric(column):
                found.append(table.floats(column, "--where", "skip"))
    return [values for values in found if not (np.diff(values) == 1).all()]
