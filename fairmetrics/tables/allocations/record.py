"""Allocations of any sizes, held end to end in one array."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fairmetrics.errors import InputError
from fairmetrics.tables.allocations.bins import Bins
from fairmetrics.tables.messages import quote
from fairmetrics.tables.parsing.cells import Floats, Integers, Mask
from fairmetrics.tables.parsing.labels import Labels
from fairmetrics.tables.table import Table
from fairmetrics.tables.threads import PIECE
from fairmetrics.text import number


class Bucket(NamedTuple):
    """Some allocations of one size, as arrays with a row for each."""

    index: Integers  # type: ignore[assignment]
    positions: Integers
    values: Floats
    weights: Floats | None


@dataclass(frozen=True, eq=False)
class Timeline:
    """The bin of time of each allocation, or the last bin of its `window`."""

    column: str
    bins: Bins
    index: Floats
    window: int | str | None = None
    find_partial: Callable[[], Mask] | None = None
    """It goes through every row, so it waits until someone asks."""

    @cached_property
    def partial(self) -> Mask:
        """Marks the periods within which the log starts or stops."""
        return self.find_partial() if self.find_partial else np.zeros(len(self.index), bool)

    def take(self, kept: Integers) -> "Timeline":
        return replace(self, index=self.index[kept], find_partial=lambda: self.partial[kept])


@dataclass(eq=False)
class Allocations:
    """Allocation i holds `values[starts[i]:starts[i + 1]]`, in the order of its agents' codes."""

    starts: Integers
    values: Floats
    amounts: Floats
    """The values before --per."""
    cost: bool = False
    weights: Floats | None = None
    agents: Integers | None = None
    """The agent of each value, as a position in `agent_names`. None if each row is an agent."""
    roster: Labels | None = None
    keys: dict[str, NDArray[Any]] = field(default_factory=dict)
    """Each --by column, with an entry for each allocation."""
    value_name: str = "value"
    description: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    emptied: list[str] = field(default_factory=list)
    """The names of the allocations that were left out because all their values are missing."""
    table: Table | None = None
    owners: Integers | None = None
    """The allocation of each row of `table`, or -1. None with --window, where it has several."""
    rows: Integers | None = None
    """The row of each value in `table`, where each row is an agent."""
    timeline: Timeline | None = None
    captions: str | None = None
    """A column of text by which to call the rows, where no column is the agent."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sizes(self) -> Integers:
        return np.diff(self.starts)

    @property
    def agent_names(self) -> list[str]:
        return [] if self.roster is None else self.roster.names

    def name(self, index: int) -> str:
        """Return "fast" for one --by column of text, or "ward A, week 2"."""
        return key_name(self.keys, index)

    def agent_name(self, position: int) -> str:
        """Name who receives `values[position]`, by their line if they have no other name."""
        if self.agents is not None and self.roster is not None:
            return self.roster.name(self.agents[position])
        if self.table is None or self.rows is None:
            return f"agent {position + 1}"
        row = self.rows[position]
        caption = self.captions and self.table.cell(self.captions, row)
        return caption or self.table.place(row).seen_from(self.table.name)

    def span(self, index: int) -> slice:
        """Return where one allocation lies in `values`."""
        return slice(*self.starts[index : index + 2])

    def one(self, index: int) -> tuple[Floats, Floats | None]:
        """Return one allocation's values, and its weights if there are any."""
        span = self.span(index)
        return self.values[span], None if self.weights is None else self.weights[span]

    def positions(self, index: Integers) -> Integers:
        """Return where the values of some allocations lie, one allocation after another."""
        sizes = self.sizes[index]
        shifts = self.starts[index] - (np.cumsum(sizes) - sizes)
        return np.asarray(np.repeat(shifts, sizes) + np.arange(sizes.sum()))

    def totals(self) -> Floats:
        """Return each allocation's weighted total before --per."""
        amounts = self.amounts if self.weights is None else self.amounts * self.weights
        return np.add.reduceat(amounts, self.starts[:-1])

    def constant(self, column: str, flag: str) -> Floats:
        """Return the one number that a column holds for each allocation."""
        if self.timeline and self.timeline.window:
            raise InputError(f"{flag} cannot go with --window, whose allocations share their rows.")
        if self.table is None or self.owners is None:
            raise InputError(f"{flag} needs a table with the column {quote(column)}.")
        table = self.table.take(self.owners >= 0)
        owners, values = self.owners[self.owners >= 0], table.floats(column, flag, "refuse")
        firsts = np.empty(len(self))
        firsts[owners[::-1]] = values[::-1]
        if (differs := values != firsts[owners]).any():
            row = int(differs.argmax())
            raise table.error(
                row,
                table.find(column),
                f"{flag} {quote(table.find(column))} must be the same "
                f"throughout an allocation, but {quote(self.name(owners[row]))} has both "
                f"{number(firsts[owners[row]])} and {number(values[row])}.",
            )
        return firsts

    def batches(self) -> Iterator[Integers]:
        """Yield the allocations' indices, in batches of one size that fit the processor's cache."""
        order = np.argsort(
            self.sizes.astype(np.min_scalar_type(self.sizes.max(initial=0))), kind="stable"
        )
        for alike in np.split(order, np.flatnonzero(np.diff(self.sizes[order], prepend=0)))[1:]:
            step = max(1, PIECE // int(self.sizes[alike[0]]))
            yield from (alike[first : first + step] for first in range(0, len(alike), step))

    def bucket(self, index: Integers) -> Bucket:
        """Gather some allocations of one size."""
        positions = self.starts[index, np.newaxis] + np.arange(self.sizes[index[0]])
        weights = None if self.weights is None else self.weights.take(positions)
        return Bucket(index, positions, self.values.take(positions), weights)

    def buckets(self) -> Iterator[Bucket]:
        """Yield every allocation once, in dense batches."""
        return map(self.bucket, self.batches())


def key_name(keys: dict[str, NDArray[Any]], index: int) -> str:
    parts = {column: values[index] for column, values in keys.items()}
    if len(parts) == 1 and isinstance(only := next(iter(parts.values())), str):
        return only
    return ", ".join(f"{column} {part}" for column, part in parts.items()) or "the allocation"
