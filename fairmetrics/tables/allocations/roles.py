"""Settle which column plays which part, from the options or by inference."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import chain

from fairmetrics.errors import InputError
from fairmetrics.tables.allocations.identifiers import COUNTER, holds_numbers, refuse_identifier
from fairmetrics.tables.messages import quote, quoted
from fairmetrics.tables.options import TableOptions, split_list
from fairmetrics.tables.parsing.headers import ID_WORDS
from fairmetrics.tables.parsing.lengths import Width, parse_width
from fairmetrics.tables.parsing.spelling import TRUTHS, fold, is_number
from fairmetrics.tables.table import Table

_ROW_HEADING = re.compile(
    r"(shift|day|date|week|month|slot|time|role|ward|task|post|station|duty)s?|1"
)
_BANDS = ("__MIN", "__MAX")
_CLOCK = re.compile(
    r"time|step|(?<![a-z])(ts?|start|end|intervals?|epoch|episode|round|(sec|second|minute|hour"
    r"|day|week|month|year)s?)(?![a-z])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Roles:
    """The table's own names for the columns in each part."""

    by: dict[str, Width | None]
    """The columns that tell allocations apart, each with the width of its bins if it has any."""
    values: list[str]
    """One column, several with --wide or --value, or none where rows are counted."""
    agent: str | None
    wide: bool
    spare: list[str]
    """The columns that play no part, where none is the --agent."""
    plans: bool = False
    """Whether each of the `values` is an allocation of its own."""
    names_in_cells: bool = False
    """Whether the `values` hold the agents' names, which are to be counted."""
    period: str | None = None
    """The one of `by` whose bins are periods of time."""

    @property
    def columns_are_agents(self) -> bool:
        return self.wide and self.agent is None

    @property
    def label_columns(self) -> list[str]:
        plain = [column for column, width in self.by.items() if width is None]
        return plain if self.agent is None else [*plain, self.agent]


def assign_roles(table: Table, options: TableOptions, claimed: Collection[str] = ()) -> Roles:
    by = by_columns(table, options)
    agent = None if options.agent is None else table.find(options.agent, "--agent")
    taken = [*by, *claimed]
    if options.until is not None and table.find(options.until, "--until") in by:
        raise InputError("--until names a --by column. Give it the column of the rows' ends.")
    period = _period(by, options)
    if options.dominant:
        values = _resource_columns(table, options)
    elif options.wide:
        values = _wide_columns(table, options, taken)
    elif options.agg == "count" and not options.value:
        values = []
    else:
        values = value_columns(table, options, taken)
    if len(values) == 1 and (units := table.unit_column(values[0])):
        taken.append(units)
    spare = [] if agent else _unclaimed(table, options, [*taken, *values])
    if agent is None and not options.wide:
        agent = _infer_agent(table, options, spare, [*taken, *values])
    if options.wide and options.weight and agent is None:
        raise InputError("--weight needs a row for each agent. With --wide, name the --agent.")
    if agent in by or agent in values:
        raise InputError(
            f"{quote(agent)} is given twice.",
            remedy="It cannot be both the --agent and the {option}.",
            column=agent,
            option="--by" if agent in by else "--value",
        )
    return Roles(
        by,
        values,
        agent,
        bool(options.wide),
        [name for name in spare if name != agent],
        plans=len(options.value) > 1 or not all(map(table.has, options.value)),
        names_in_cells=_counts_names(table, options, values),
        period=period,
    )


def _counts_names(table: Table, options: TableOptions, columns: list[str]) -> bool:
    if not options.wide or options.agg != "count" or options.agent or options.map:
        return False
    cells = [cell for column in columns[:50] for cell in table.sample(column)]
    return 2 * sum(not is_number(c) and c.lower() not in TRUTHS for c in cells) > len(cells)


def value_columns(table: Table, options: TableOptions, claimed: Collection[str] = ()) -> list[str]:
    """Return the columns that --value names, or else the one unclaimed number column."""
    if not options.value:
        return [_inferred_value(table, options, claimed)]
    free = _free(table, replace(options, value=()), claimed)
    columns = []
    for name in options.value:
        parts = [name] if table.has(name) or _matching(free, name) else split_list(name) or [name]
        for part in parts if all(table.has(p) or _matching(free, p) for p in parts) else [name]:
            columns += ([] if table.has(part) else _matching(free, part)) or [table.find(part)]
    return list(dict.fromkeys(columns))


def _inferred_value(table: Table, options: TableOptions, claimed: Collection[str]) -> str:
    left = _unclaimed(table, options, claimed)
    numeric = [name for name in left if _is_mapped(table, options, name)]
    numeric = numeric or [name for name in left if table.is_numeric(name)]
    if not numeric:  # Then a column that --where tests may be the value too.
        numeric = [
            n for n in _unclaimed(table, options, claimed, where=False) if table.is_numeric(n)
        ]
    if len(numeric) == 1:
        if not _is_mapped(table, options, numeric[0]):
            refuse_identifier(table, numeric[0], [name for name in left if name != numeric[0]])
        return numeric[0]
    if numeric:
        commas = not table.has_header and len(table.columns) == 2 and table.separator == ","
        raise InputError.about(
            table.name,
            f"has several number columns: {quoted(numeric, 12)}. Choose one or more with "
            "--value, or pass --wide '*' if each is an agent."
            + (" If the commas mark decimals, pass --decimal ," if commas else ""),
        )
    # Reading a column as numbers will name the cell that is none.
    if len(left) == 1:
        return left[0]
    if len(near := [name for name in left if holds_numbers(table.sample(name))]) == 1:
        table.floats(near[0], missing="skip")
    raise InputError.about(
        table.name,
        f"has no number column among {quoted(table.columns)}. Name one with --value, "
        "count rows with --agg count, or set --sep or --header if the columns are misread.",
    )


def _is_mapped(table: Table, options: TableOptions, column: str) -> bool:
    words = set(map(fold, options.map or ()))
    return bool(words) and not words.isdisjoint(map(fold, table.sample(column)))


def _free(table: Table, options: TableOptions, claimed: Collection[str]) -> list[str]:
    taken = {table.find(name) for name in [*options.columns, *claimed] if table.has(name)}
    return [name for name in table.columns if name not in taken and name not in table.auxiliary]


def _unclaimed(
    table: Table, options: TableOptions, claimed: Collection[str], *, where: bool = True
) -> list[str]:
    tested = [condition.column for condition in options.where if where]
    left = _free(table, options, [*claimed, *tested])
    # An empty column is passed over, unless it may be the value.
    return [name for name in left if table.cells(name).null_count < len(table)] or left


def _infer_agent(
    table: Table, options: TableOptions, spare: list[str], claimed: list[str]
) -> str | None:
    needed = options.agg or options.exclude or options.roster or options.absent
    if not spare and needed:
        spare = _unclaimed(table, options, claimed, where=False)
    if options.agg == "count":  # Counting takes no value, so number columns may be left over.
        spare = [name for name in spare if not table.is_numeric(name)]
    if len(spare) == 1 and _may_name_agents(table, spare[0]):
        return spare[0]
    for flag in ("agg", "exclude", "roster"):
        if getattr(options, flag):
            raise InputError(f"--{flag} needs the agents' names. Name their column with --agent.")
    if options.absent in ("zero", "active"):
        raise InputError(
            f"--absent {options.absent} needs the agents' names. Name their column with --agent."
        )
    return None


def _may_name_agents(table: Table, column: str) -> bool:
    """Say whether a column is text, and fuller than one of occasional remarks."""
    filled = 2 * table.cells(column).null_count <= len(table)
    return filled and not table.is_numeric(column) and bool(table.sample(column))


def caption_column(table: Table, roles: Roles) -> str | None:
    """Return the one spare column of text, if it seems to give each row a name of its own."""
    texts = [name for name in roles.spare[:20] if _may_name_agents(table, name)]
    if len(texts) != 1 or roles.wide:
        return None
    cells = table.sample(texts[0])
    return texts[0] if len(set(cells)) == len(cells) else None


def repeating_column(table: Table, roles: Roles) -> str | None:
    """Return an unused column that looks as if it names agents, some of them more than once."""
    unused = [name for name in table.columns[:20] if name not in (*roles.by, *roles.values)]
    named = [name for name in unused if ID_WORDS.fullmatch(fold(name))]
    texts = (name for name in roles.spare[:20] if not table.is_numeric(name))
    for name in chain(named, texts):
        cells = table.sample(name)
        if 1 < len(set(cells)) < len(cells):
            return name
    return None


def by_columns(table: Table, options: TableOptions) -> dict[str, Width | None]:
    by: dict[str, Width | None] = {}
    for spec in options.by:
        name, colon, width = spec.rpartition(":")
        if table.has(spec) or not colon:
            by[table.find(spec, "--by")] = None
        else:
            by[table.find(name, "--by")] = parse_width(spec, width)
    if options.within is not None and (within := table.find(options.within, "--within")) not in by:
        by = {within: None, **by}
    return by


def _period(by: dict[str, Width | None], options: TableOptions) -> str | None:
    widths = {column: width for column, width in by.items() if width}
    for flag in ("window", "until"):
        if getattr(options, flag) and len(widths) != 1:
            raise InputError(
                f"--{flag} needs one --by column with a width, such as --by Start:1d or --by t:1."
            )
    if options.window and not options.agg:
        raise InputError("--window needs --agg, to say how an agent's values in a window combine.")
    if options.window and options.until and options.agg == "last":
        raise InputError("--agg last cannot go with both --window and --until. Use sum or mean.")
    asked = options.window or options.until or options.absent == "active"
    timed = [c for c, width in widths.items() if asked or width.unit or _CLOCK.search(c)]
    return timed[0] if len(timed) == 1 else None


def _resource_columns(table: Table, options: TableOptions) -> list[str]:
    if options.value or options.wide or options.agg == "count":
        other = "--value" if options.value else "--wide" if options.wide else "--agg count"
        raise InputError(f"--dominant and {other} both say what to score. Give one of them.")
    columns = [table.find(name, "--dominant") for name in options.dominant]
    if len(set(columns)) < len(columns):
        raise InputError("--dominant names a column twice. Give each one capacity.")
    return columns


def _wide_columns(table: Table, options: TableOptions, claimed: list[str]) -> list[str]:
    if options.value:
        raise InputError("--wide and --value both say where the numbers are. Give one of them.")
    free = _free(table, options, claimed)
    matched: set[str] = set()
    placed: set[str] = set()
    for glob in options.wide:
        found = _matching(free, glob) or _entries_of(free, glob)
        for part in [] if found else split_list(glob) or [glob]:
            if more := _matching(free, part):
                found += more
            elif table.has(part) and (column := table.find(part, "--wide")) in free:
                placed.add(column)
            else:
                raise InputError(
                    f"--wide {quote(part)} matches none of the columns {quoted(free, 20)}."
                )
        matched.update(_without_labels(table, options, found) if glob == "*" else found)
    for twin in (n for n in free if n in matched and fold(n.rpartition(" (")[0]) in table.twins):
        if not any(twin in split_list(glob) for glob in options.wide):
            table.find(twin.rpartition(" (")[0], "--wide")
    # Weights & Biases exports the band around each curve as two more columns.
    if bands := [n for n in free if n in matched and n[-5:] in _BANDS and n[:-5] in matched]:
        table.note(f"Left out {quoted(bands, 2)}, which give the range of other columns.")
        matched.difference_update(bands)
    return [name for name in free if name in matched or name in placed]


def _without_labels(table: Table, options: TableOptions, columns: list[str]) -> list[str]:
    """Narrow --wide '*' to the columns of values, since it also matches what labels the rows."""
    tested = {fold(condition.column) for condition in options.where}
    settled = tested | set(map(fold, options.exclude))
    if _counts_names(table, options, columns):
        return _without_row_headings(table, columns, settled)
    labels: list[str] = []
    for column in columns[:3] if len(columns) > 1 else ():
        counts = COUNTER.fullmatch(fold(column))
        cells = table.sample(column)
        words = cells and not any(map(is_number, cells)) and not _is_mapped(table, options, column)
        # Shift codes recur from column to column, and labels do not.
        words = words and not ((options.agent or labels) and _shares_cells(table, column, columns))
        if (counts and fold(column) in settled) or words:
            labels.append(column)
        elif counts and column == table.columns[0]:
            raise InputError(
                f"--wide '*' matches {quote(column)}, which hardly names an agent. Pass --by "
                f"{quote(column)} or --exclude {quote(column)}, or list the agents: --wide a,b,c."
            )
        else:
            break
    return columns[len(labels) :] or columns


def _without_row_headings(table: Table, columns: list[str], settled: set[str]) -> list[str]:
    """Pass over the leading columns of a roster that say which day or shift a row is."""
    for at, column in enumerate(columns[:-1]):
        if _shares_cells(table, column, columns):
            return columns[at:]
        if not (_ROW_HEADING.fullmatch(fold(column)) or fold(column) in settled):
            raise InputError(
                f"--wide '*' matches {quote(column)}, whose names are in no other column. Pass "
                f"--exclude {quote(column)} if they are no agents, or list the columns."
            )
    return columns[-1:]


def _shares_cells(table: Table, column: str, columns: list[str]) -> bool:
    cells = set(table.sample(column))
    return any(cells.intersection(table.sample(other)) for other in columns[:50] if other != column)


def _entries_of(names: list[str], vector: str) -> list[str]:
    """Return the columns that a column of lists has become."""
    entry = re.compile(rf"{re.escape(fold(vector))}\.\d+")
    return [name for name in names if entry.fullmatch(fold(name))]


def _matching(names: list[str], glob: str) -> list[str]:
    """Match a glob, whose brackets may also stand for themselves, as in "flow[*]"."""
    pattern = fold(glob)
    for each in (pattern.replace("[", "[[]"), pattern):
        if found := [name for name in names if fnmatchcase(fold(name), each)]:
            return found
    return []
