"""The standard form in which models reach the solvers, and what the solvers answer."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from fairmetrics.errors import InputError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Stands among the exponents of power cones for the exponential cone.
EXPONENTIAL = 0.0


@dataclass(eq=False, repr=False)
class InfeasibleError(InputError):
    """No allocation meets the constraints."""

    problem: str = (
        "The model is infeasible: no allocation meets all of its constraints. "
        "Loosen or remove some."
    )


@dataclass(eq=False, repr=False)
class UnboundedError(InputError):
    """Every allocation can be bettered."""

    problem: str = (
        "The model is unbounded: some agent can do better without end. "
        "Add the constraint that is missing, such as a capacity."
    )


@dataclass(eq=False, repr=False)
class UnsolvedError(InputError):
    """The solver found no allocation, though one may exist."""

    problem: str = (
        "The solvers lost too much precision on this model. Bring its largest and "
        "smallest numbers closer together, or drop bounds that are far from binding."
    )


class Certificate(NamedTuple):
    """What duals y say about a point x of the rows A, under the goal c.

    Attributes:
        reduced: The reduced costs c + Aᵀy.
        sizes: The sizes of the terms that those are sums of.
        slack: y·Ax, which is 0 if only tight rows have a dual.
    """

    reduced: Floats
    sizes: Floats
    slack: float

    @classmethod
    def of(cls, goal: Floats, rows: sparse.csr_array, duals: Floats, x: Floats) -> Self:
        terms = rows.data * np.repeat(duals, np.diff(rows.indptr))
        sums, sizes = (np.bincount(rows.indices, part, len(x)) for part in (terms, np.abs(terms)))
        return cls(goal + sums, np.abs(goal) + sizes, float(sums @ x))


class SolverResult(NamedTuple):
    """A solver's best point, if it found one, and the value that no point exceeds.

    `duals` belong to the columns' lower bounds: the value rises by so much per unit that one falls.
    """

    x: Floats | None
    value: float = -np.inf
    bound: float = np.inf
    proven: bool = False
    duals: Floats | None = None
    certificate: Certificate | None = None

    @property
    def gap(self) -> float:
        """How far the bound lies above the value, as a share of the larger, up to 1."""
        if self.proven or self.bound <= self.value:
            return 0.0
        if np.isinf(self.bound - self.value):
            return 1.0
        return min((self.bound - self.value) / max(abs(self.bound), abs(self.value)), 1.0)


class Engine(ABC):
    """A solver in place of HiGHS and Clarabel.

    Attributes:
        is_exact: Whether it counts whole steps without rounding. It then takes only rows of whole
            numbers, in the program's own units, and its answers need no check.
    """

    is_exact: ClassVar[bool] = False

    @abstractmethod
    def __call__(
        self, program: "Program", goal: Floats, deadline: float, start: Floats | None
    ) -> SolverResult:
        """Maximise the goal until the deadline, from a feasible start if there is one."""


@dataclass(frozen=True, eq=False)
class Program:
    """A set of points x. Its first entry is fixed at 1, so that every matrix is affine.

    Attributes:
        rows: `rows @ x >= 0`, or `== 0` where `equal`.
        cones: Three rows (a, b, c) for each of the `exponents` p, with aᵖ·b¹⁻ᵖ ≥ |c|; for
            `EXPONENTIAL`, with b·exp(a/b) ≤ c.
        semidefinite: Each gives the triangle of a matrix that must be positive semidefinite.
        units: The size that each entry is expected to have, or NaN until that is known.
        engine: What solves it in place of HiGHS and Clarabel.
    """

    rows: sparse.csr_array
    equal: Flags
    cones: sparse.csr_array
    exponents: Floats
    semidefinite: tuple[sparse.csr_array, ...]
    lower: Floats
    upper: Floats
    integer: Flags
    units: Floats
    engine: Engine | None = None

    @classmethod
    def linear(
        cls, rows: sparse.csr_array, equal: Flags, lower: Floats, upper: Floats, integer: Flags
    ) -> Self:
        """Return a program without cones, in which only the constant and integers have units."""
        units = np.append(1.0, np.where(integer[1:], 1.0, np.nan))
        return cls(rows, equal, rows[:0], np.zeros(0), (), lower, upper, integer, units)

    @property
    def width(self) -> int:
        return len(self.lower)

    @property
    def is_linear(self) -> bool:
        return not len(self.exponents) and not self.semidefinite

    @property
    def is_integer(self) -> bool:
        return bool(self.integer.any())

    @property
    def is_exact(self) -> bool:
        return self.engine is not None and self.engine.is_exact

    @property
    def binary(self) -> Flags:
        """Which columns are integer, from 0 to 1."""
        return np.asarray(self.integer & (self.lower == 0) & (self.upper == 1))

    @property
    def kinds(self) -> tuple[Flags, Flags]:
        """Which cones are exponential, and which are power cones."""
        return self.exponents == EXPONENTIAL, self.exponents != EXPONENTIAL

    def sum_of(self, columns: ArrayLike, weights: ArrayLike = 1.0) -> Floats:
        """Return the row that adds up these columns."""
        row = np.zeros(self.width)
        row[np.asarray(columns)] = weights
        return row

    def rounded(self, x: Floats) -> Floats:
        """Move x within the bounds, and its integer columns to whole numbers."""
        x = x.clip(self.lower, self.upper)
        return np.where(self.integer, np.rint(x), x) + 0.0

    def padded(self, row: Floats) -> Floats:
        """Return a row of an earlier, narrower program as one of this."""
        return np.pad(row, (0, self.width - len(row)))

    def counted_in(self, sizes: Floats) -> Self:
        """Return the same set of points, with each column divided by its size."""
        factors = sparse.diags_array(sizes)
        return replace(
            self,
            rows=self.rows @ factors,
            cones=self.cones @ factors,
            semidefinite=tuple(block @ factors for block in self.semidefinite),
            lower=self.lower / sizes,
            upper=self.upper / sizes,
            units=self.units / sizes,
        )

    def with_rows(self, rows: sparse.sparray, *, equal: bool = False) -> Self:
        return replace(
            self,
            rows=sparse.vstack([self.rows, rows], format="csr"),
            equal=np.append(self.equal, np.full(rows.shape[0], equal)),
        )

    def reaching(self, goal: Floats, value: float) -> Self:
        """Keep the points with `goal @ x >= value`."""
        return self.with_rows(sparse.csr_array([goal - self.sum_of(0, value)]))

    def at_least(self, columns: Integers, floors: ArrayLike) -> Self:
        lower = self.lower.copy()
        lower[columns] = np.maximum(lower[columns], floors)
        return replace(self, lower=lower)

    def with_columns(
        self, units: Floats, lower: ArrayLike = -np.inf, upper: ArrayLike = np.inf
    ) -> tuple[Self, Integers]:
        """Add a continuous column for each unit, and return their positions too."""
        width = self.width + len(units)
        wider = replace(
            self._moved(np.arange(self.width), width),
            lower=np.append(self.lower, np.broadcast_to(lower, units.shape)),
            upper=np.append(self.upper, np.broadcast_to(upper, units.shape)),
            integer=np.append(self.integer, np.zeros(len(units), dtype=bool)),
            units=np.append(self.units, units),
        )
        return wider, np.arange(self.width, width)

    def joined(self, other: Self, theirs: Integers, ours: Integers) -> tuple[Self, Integers]:
        """Add another program that shares some columns, and return each of its columns' place."""
        new = np.setdiff1d(np.arange(1, other.width), theirs)
        wider, added = self.with_columns(other.units[new], other.lower[new], other.upper[new])
        places = np.zeros(other.width, dtype=np.int64)
        places[theirs], places[new] = ours, added
        moved = other._moved(places, wider.width)
        both = replace(
            wider,
            rows=sparse.vstack([wider.rows, moved.rows], format="csr"),
            equal=np.append(self.equal, other.equal),
            cones=sparse.vstack([wider.cones, moved.cones], format="csr"),
            exponents=np.append(self.exponents, other.exponents),
            semidefinite=wider.semidefinite + moved.semidefinite,
            integer=np.append(self.integer, other.integer[new]),
        )
        return both, places

    def _moved(self, places: Integers, width: int) -> Self:
        def move(matrix: sparse.csr_array) -> sparse.csr_array:
            parts = matrix.data, places[matrix.indices], matrix.indptr
            return sparse.csr_array(parts, shape=(matrix.shape[0], width), copy=True)

        blocks = tuple(map(move, self.semidefinite))
        return replace(self, rows=move(self.rows), cones=move(self.cones), semidefinite=blocks)


def constants_of(rows: sparse.sparray) -> Floats:
    """Return each row's constant, which is its entry in column 0."""
    return np.asarray(rows[:, [0]].toarray().ravel())


def row_of_each_cell(rows: sparse.csr_array) -> Integers:
    """Return the row that each entry of `rows.data` lies in."""
    return np.repeat(np.arange(rows.shape[0]), np.diff(rows.indptr))


def terms(width: int, *parts: tuple[ArrayLike, ArrayLike]) -> sparse.csr_array:
    """Return rows that each add up one (column, factor) from every part. Column 0 is constant."""
    cells = np.array(np.broadcast_arrays(*(np.atleast_1d(half) for part in parts for half in part)))
    columns, factors = cells[::2].T.astype(np.int64), cells[1::2].T.astype(np.float64)
    starts = np.arange(0, columns.size + 1, len(parts))
    rows = sparse.csr_array((factors.ravel(), columns.ravel(), starts), (len(columns), width))
    rows.eliminate_zeros()
    return rows
