"""The record of an item-allocation problem, and of who holds what in it."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from fairmetrics.errors import InputError
from fairmetrics.text import count

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]
Names = tuple[Hashable, ...]

MOST_PAIRS = 100_000_000
# The relative error allowed for a few operations on each value, and for adding up a bundle.
DOUBLE_ROUNDING = 16 * float(np.finfo(np.float64).eps)


def check_size(agents: int, items: int) -> None:
    if agents * items > MOST_PAIRS:
        raise InputError(
            f"{count(agents, 'agent')} and {count(items, 'item')} make over {MOST_PAIRS:,} pairs, "
            "the limit. Split the problem."
        )


@dataclass(frozen=True, eq=False)
class Instance:
    """Agents with additive values for items, and the limits on who may hold what.

    Attributes:
        values: Agents by items. Chores are negative, also when they were given as costs.
        copies: How many there are of each item.
        entitlements: Each agent's relative claim; all 1 unless given.
        cost: The values were given as positive costs, and have been negated.
        one_each: No agent may hold two copies of an item, as with fairpyx's seats.
        capacities: The most items that each agent may hold, if limited.
        minimums: The fewest items that each agent must hold, if any.
        cover: Every copy must be given out.
        forbidden: Agents by items, True where the agent may not hold the item, if anywhere.
        absent: Agents by items, True where no value was given and 0 stands in, if that can be.
        conflicts: Pairs of item positions that nobody may hold together.
        precision: The relative rounding error of the type that the values came in.
    """

    agents: Names
    items: Names
    values: Floats
    copies: Integers
    entitlements: Floats
    cost: bool = False
    one_each: bool = False
    capacities: Integers | None = None
    minimums: Integers | None = None
    cover: bool = False
    forbidden: Flags | None = None
    absent: Flags | None = None
    conflicts: tuple[tuple[int, int], ...] = ()
    precision: float = DOUBLE_ROUNDING

    @property
    def restricted(self) -> bool:
        """Whether agents have capacities or conflicts."""
        return self.capacities is not None or self.forbidden is not None or bool(self.conflicts)

    @property
    def weighted(self) -> bool:
        """Whether entitlements differ."""
        return bool(np.ptp(self.entitlements))

    @property
    def usable_copies(self) -> Integers:
        """The copies that can be given out, which is one for each agent at most if `one_each`."""
        return np.minimum(self.copies, len(self.agents)) if self.one_each else self.copies

    @property
    def counted(self) -> bool:
        """Whether the number of items that an agent holds is limited, from above or below."""
        return self.capacities is not None or self.minimums is not None

    @property
    def unlimited(self) -> bool:
        """Whether any agent may hold any bundle."""
        return not (self.restricted or self.counted or self.one_each)

    @cached_property
    def most_each(self) -> Integers:
        """The most copies of each item that one agent may hold."""
        return np.minimum(self.copies, 1) if self.one_each else self.copies

    @cached_property
    def most_items(self) -> Integers:
        """The most items that each agent can hold."""
        every = np.full(len(self.agents), self.most_each.sum())
        return every if self.capacities is None else np.minimum(self.capacities, every)

    @property
    def most_copies(self) -> float:
        """A bound on the copies that can be given out: all there are, or all there is room for."""
        return float(min(self.usable_copies.sum(dtype=float), self.most_items.sum(dtype=float)))

    @cached_property
    def fewest_items(self) -> Integers:
        """The fewest items that each agent must hold."""
        return np.zeros_like(self.most_items) if self.minimums is None else self.minimums

    @cached_property
    def allowed(self) -> Flags:
        """Agents by items, True where the agent may hold a copy."""
        exists = np.broadcast_to(self.copies > 0, self.values.shape)
        return exists if self.forbidden is None else exists & ~self.forbidden

    @cached_property
    def required(self) -> Integers:
        """The copies of each item that must be given out."""
        return self.copies if self.cover else self.usable_copies * self.compulsory

    def utilities(self, held: Integers) -> Floats:
        """Return each agent's value for the copies that they hold."""
        return np.asarray(np.einsum("ij,ij->i", self.values, held))

    def admits(self, held: Integers) -> bool:
        """Say whether these copies, by agent and item, meet every limit."""
        given, loads = held.sum(axis=0), held.sum(axis=1)
        return bool(
            ((self.required <= given) & (given <= self.copies)).all()
            and ((self.fewest_items <= loads) & (loads <= self.most_items)).all()
            and (held.max(axis=0) <= self.most_each).all()
            and (self.forbidden is None or not held[self.forbidden].any())
            and not any((held[:, one] * held[:, other]).any() for one, other in self.conflicts)
        )

    @cached_property
    def has_chores(self) -> bool:
        return bool(self.values.min() < 0)

    @cached_property
    def has_goods(self) -> bool:
        return bool(self.values.max() > 0)

    @property
    def has_places(self) -> bool:
        """Whether every agent gets exactly one item, so that costs are ranks."""
        return bool((self.fewest_items == 1).all() and np.all(self.capacities == 1))

    @cached_property
    def compulsory(self) -> Flags:
        """The items that must be given out. Under restrictions, a good may find no taker."""
        if self.has_places and not self.cover:  # Spare places stay empty.
            return np.zeros(len(self.items), dtype=bool)
        if self.cover or not self.restricted or (self.has_chores and not self.has_goods):
            return np.ones(len(self.items), dtype=bool)
        return np.asarray((self.values < 0).any(axis=0))


@dataclass(frozen=True, eq=False)
class Bundles:
    """An allocation: one entry for each item that an agent holds, sorted by agent, then item."""

    instance: Instance
    owners: Integers
    items: Integers
    amounts: Floats

    @classmethod
    def from_matrix(cls, instance: Instance, amounts: NDArray[np.number]) -> "Bundles":
        """Take the amount that each agent (row) holds of each item (column)."""
        owners, items = np.nonzero(amounts)
        return cls(instance, owners, items, amounts[owners, items].astype(np.float64))

    @cached_property
    def fractional(self) -> bool:
        return bool((self.amounts % 1).any())

    @cached_property
    def edges(self) -> Integers:
        """Agent i's entries run from `edges[i]` to `edges[i + 1]`."""
        return np.searchsorted(self.owners, np.arange(len(self.instance.agents) + 1))

    @property
    def given(self) -> Floats:
        """How much of each item is given out."""
        return np.bincount(self.items, self.amounts, len(self.instance.items)).astype(np.float64)

    def matrix(self) -> Floats:
        """Return the amount that each agent (row) holds of each item (column)."""
        amounts = np.zeros(self.instance.values.shape)
        amounts[self.owners, self.items] = self.amounts
        return amounts

    def entries(self, agent: int) -> slice:
        return slice(self.edges[agent], self.edges[agent + 1])

    def clashes(self, agent: int) -> list[tuple[int, int]]:
        """Return the pairs of conflicting items that an agent holds."""
        held = set(self.items[self.entries(agent)].tolist())
        return [pair for pair in self.instance.conflicts if held.issuperset(pair)]

    def named(self) -> dict[Hashable, list[Hashable] | dict[Hashable, float]]:
        """Return `{agent: [items]}` with a name for each copy, or `{agent: {item: share}}`."""
        named: dict[Hashable, list[Hashable] | dict[Hashable, float]] = {}
        for position, agent in enumerate(self.instance.agents):
            held = self.entries(position)
            repeats = 1 if self.fractional else self.amounts[held].astype(np.int64)
            names = [
                self.instance.items[item] for item in self.items[held].repeat(repeats).tolist()
            ]
            if self.fractional:
                named[agent] = dict(zip(names, self.amounts[held].tolist(), strict=True))
            else:
                named[agent] = names
        return named
