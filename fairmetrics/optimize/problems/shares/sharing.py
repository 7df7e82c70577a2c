"""`share`: weighted max-min fairness with demands, and dominant resource fairness."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from fairmetrics.display import Columns, displayed, per_agent
from fairmetrics.errors import InputError
from fairmetrics.frames import collected, column_names, is_frame
from fairmetrics.optimize.problems.shares.filling import Floats, fill
from fairmetrics.text import number

# A use this small beside the agent's dominant share is rounding, and does not hold them back.
_NEGLIGIBLE = 1e-10
_BLOCK = 1 << 16


@displayed
@dataclass(frozen=True)
class Shares:
    """Each agent's amount. They are listed in order from `share`, and by name from tables.

    Attributes:
        utilities: Each agent's amount, such as a rate or a number of tasks.
        bottlenecks: The full resource that stops each agent, or None if their demand is met.
        used: How much of each resource is used.
        optimal, gap: As in `Solution`. Water-filling is exact.
    """

    utilities: Any
    bottlenecks: Any = field(repr=False)
    used: Any = field(repr=False)
    optimal: bool = True
    gap: float = 0.0

    def _table(self) -> Columns:
        return per_agent(amount=self.utilities)


def share(
    usage: Any, capacity: Any, demands: Any = None, weights: Any = None, dominant: bool = False
) -> Shares:
    """Share divisible resources so that amount divided by weight is leximin-best.

    Args:
        usage: A dense or sparse matrix of resources by agents: what one unit of an agent's amount
            takes of each resource. For a network, 1 where a flow crosses a link.
        capacity: How much there is of each resource, or one number for all.
        demands: The most that each agent wants. Infinity or None sets no limit.
        weights: Each agent's relative claim.
        dominant: Even out each agent's largest share of any resource, in place of their amount.

    >>> result = share([[1, 3], [4, 1]], [9, 18], dominant=True)
    >>> result.utilities, result.bottlenecks
    (array([3., 2.]), [0, 0])
    """
    matrix = _matrix(usage := collected(usage))
    resources = usage.index.tolist() if hasattr(usage, "iloc") else range(matrix.shape[0])
    agents = column_names(usage) if is_frame(usage) else range(matrix.shape[1])
    return share_among(agents, resources, matrix, capacity, demands, weights, dominant)


def share_among(
    agents: Sequence[Hashable],
    resources: Sequence[Hashable],
    usage: sparse.csr_array,
    capacity: Any,
    demands: Any,
    weights: Any,
    dominant: bool,
) -> Shares:
    """As `share`, with names for the errors and the bottlenecks."""
    capacity = _vector(capacity, "capacity", "resource", resources)
    demands = _vector(demands, "demand", "agent", agents, default=np.inf)
    weights = _vector(weights, "weight", "agent", agents, default=1.0)
    _refuse(
        (weights == 0) | np.isinf(weights),
        lambda at: (
            f"The weight of agent {agents[at]!r} is {number(weights[at])}. Give a finite number "
            "above 0, or a demand of 0 for an agent who should get nothing."
        ),
    )
    _refuse(
        ~(np.isfinite(usage.data) & (usage.data >= 0)),
        lambda at: (
            f"Agent {agents[usage.indices[at]]!r} uses {usage.data[at]:g} of resource "
            f"{resources[int(np.searchsorted(usage.indptr, at, 'right')) - 1]!r}. "
            "Give a finite amount of at least 0."
        ),
    )
    takes, rates = _per_level(usage, capacity, weights, dominant)
    levels, stops = fill(takes, capacity, demands / rates)
    del takes
    _refuse(
        np.isinf(levels),
        lambda at: (
            f"Agent {agents[at]!r} uses no resource that is limited, so nothing bounds their "
            "amount. Give them a demand, or leave them out."
        ),
    )
    amounts = np.where(stops < 0, demands, levels * rates)
    names = np.fromiter([*resources, None], dtype=object)
    return Shares(amounts, names[stops].tolist(), usage @ amounts)


def _per_level(
    usage: sparse.csr_array, capacity: Floats, weights: Floats, dominant: bool
) -> tuple[sparse.csr_array, Floats]:
    """Return what one unit of each agent's level takes of each resource, and gives the agent."""
    # One array holds the shares of the capacities and then the result, a block at a time.
    entries = np.repeat(1 / np.where(capacity > 0, capacity, np.inf), np.diff(usage.indptr))
    entries *= usage.data
    largest = np.zeros(len(weights))
    np.maximum.at(largest, usage.indices, entries)
    rates = weights / weights.max()
    if dominant:
        rates /= np.where(largest > 0, largest, 1.0)
    counts = np.repeat(capacity == 0, np.diff(usage.indptr))
    for start in range(0, len(entries), _BLOCK):
        agents = usage.indices[block := slice(start, start + _BLOCK)]
        counts[block] |= entries[block] > _NEGLIGIBLE * largest[agents]
        entries[block] = usage.data[block] * counts[block] * rates[agents]
    index = sparse.get_index_dtype(maxval=max(usage.nnz, *usage.shape))
    places = usage.indices.astype(index), usage.indptr.astype(index)
    takes = sparse.csr_array((entries, *places), shape=usage.shape)
    takes.eliminate_zeros()
    return takes, rates


def _matrix(usage: Any) -> sparse.csr_array:
    advice = "Give a matrix of numbers, with a row for each resource and a column for each agent."
    try:
        given = usage if sparse.issparse(usage) else np.asarray(usage, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"The usage is not all numbers. {advice}") from None
    if given.ndim != 2 or not given.shape[1]:
        raise InputError(f"The usage has shape {given.shape}. {advice}")
    matrix = sparse.csr_array(given, dtype=float)
    if not matrix.has_canonical_format:  # A repeated entry would hide a dominant share.
        matrix = matrix.copy()
        matrix.sum_duplicates()
    return matrix


def _vector(
    given: Any, what: str, kind: str, names: Sequence[Hashable], default: float = np.nan
) -> Floats:
    """Read one number for all, a number for each, or numbers by name. None is the default."""
    advice = f"Give one for each of the {len(names):,} {kind}s, or one for all."
    if isinstance(given, dict) or (hasattr(given, "keys") and not isinstance(names, range)):
        for name in (name for name in names if name not in given):
            raise InputError(f"The {kind} {name!r} has no {what}. {advice}")
        given = [given[name] for name in names]
    if isinstance(given, list | tuple):
        given = [default if each is None else each for each in given]
    try:
        values = np.asarray(default if given is None else given, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"The {what} is {given!r:.60}, not numbers. {advice}") from None
    if values.shape not in ((), (len(names),)):
        raise InputError(
            f"The {what} has shape {values.shape}. {advice} "
            "The usage has a row for each resource and a column for each agent."
        )
    values = np.broadcast_to(values, len(names))
    _refuse(
        ~(values >= 0),
        lambda at: f"The {what} of {kind} {names[at]!r} is {values[at]:g}. Give 0 or more.",
    )
    return values


def _refuse(wrong: Any, message: Callable[[int], str]) -> None:
    if wrong.any():
        raise InputError(message(int(wrong.argmax())))
