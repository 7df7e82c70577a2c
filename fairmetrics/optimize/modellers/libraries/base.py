"""What an adapter says about its library, and the `Model` that is read through it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, partial
from numbers import Real
from typing import Any, ClassVar, NamedTuple

import numpy as np
from scipy import sparse

from fairmetrics.errors import InputError
from fairmetrics.notions import Notion
from fairmetrics.optimize.modellers.keyed import keys_of
from fairmetrics.optimize.modellers.linear_form import LinearForm
from fairmetrics.optimize.modellers.matrices import MatrixModel
from fairmetrics.optimize.modellers.whole_form import formulate_whole
from fairmetrics.optimize.solvers.program import Engine, Floats, constants_of
from fairmetrics.optimize.solvers.whole import Row


class Linear(NamedTuple):
    """constant + Σ factor·variable."""

    variables: Sequence[Any] = ()
    factors: Sequence[float] = ()
    constant: float = 0.0


def foreign(variable: Any) -> InputError:
    return InputError(
        f"The variable {variable!s:.60} belongs to another model, or to a copy of this one. "
        "Build the expressions from the model that you pass."
    )


class Library(ABC):
    """A user's model, and how to read and extend it."""

    name: ClassVar[str]

    def __init__(self, model: Any) -> None:
        self.model = model

    @abstractmethod
    def owns(self, expression: Any) -> bool:
        """Say whether this is one of the library's variables or scalar expressions."""

    @abstractmethod
    def _linear(self, expression: Any) -> Linear: ...

    @abstractmethod
    def require_own(self, expressions: Sequence[Any]) -> None:
        """Refuse the variables of another model, such as a copy, which no row here would bind."""

    @abstractmethod
    def key(self, variable: Any) -> Hashable:
        """Return what tells a variable from the others. They overload ==."""

    @abstractmethod
    def held(self) -> set[Hashable]:
        """Return the keys of the variables that the model holds now."""

    @abstractmethod
    def domain(self, variable: Any) -> tuple[float | None, float | None, bool]:
        """Return a variable's bounds, and whether it is integer."""

    @abstractmethod
    def constraints(self) -> Iterable[tuple[Linear, float | None, float | None]]:
        """Yield each row with its limits. Refuse what the engine would not know of."""

    @abstractmethod
    def objective(self) -> tuple[Linear, bool]:
        """Return the model's objective, and whether it is maximised."""

    @abstractmethod
    def engine(self, solver: Any, agents: int) -> Engine | None:
        """Return what solves the model's programs, or None for the default solvers."""

    @abstractmethod
    def write(self, variable: Any, value: float) -> None:
        """Give a variable its value, if it can hold one."""

    @abstractmethod
    def extend(self, form: LinearForm, values: Sequence[Any]) -> Callable[[Row], Any]:
        """Add a form over these expressions, and return what makes its sums into expressions."""

    def variables(self) -> Iterable[Any]:
        """Yield the variables that get a column even if no row or utility holds them."""
        return ()

    def efficiency(self, given: Any) -> tuple[Linear, bool]:
        """Return `efficiency=` or else the model's objective, and whether it is maximised."""
        return self.objective() if given is None else (self.linear(given), True)

    def numbers(self, given: Any) -> Any:
        """Put their values in place of the library's parameters, in a list that may hold some."""
        return given

    def idle_value(self, variable: Any) -> float:
        """Return the value nearest 0 for a variable that no row, utility or objective holds."""
        least, most, whole = self.domain(variable)
        least, most = -math.inf if least is None else least, math.inf if most is None else most
        return float(np.clip(0, *((np.ceil(least), np.floor(most)) if whole else (least, most))))

    def form(self, values: Sequence[Any]) -> LinearForm:
        """Return an empty form over these expressions.

        Its helpers have no bounds, which would go stale when the user changes the model's own.
        """
        return LinearForm([(-math.inf, math.inf)] * len(values))

    def value(self, expression: Any, value_of: Callable[[Any], float]) -> float:
        """Work out an expression from the values of its variables."""
        variables, factors, constant = self.linear(expression)
        parts = (factor * value_of(each) for each, factor in zip(variables, factors, strict=True))
        return math.fsum([constant, *parts])

    def linear(self, expression: Any) -> Linear:
        if isinstance(expression, Real):
            return Linear(constant=float(expression))
        if not self.owns(expression):
            raise InputError(f"{expression!r:.60} is no variable or expression of {self.name}.")
        return self._linear(expression)

    def one_per_agent(self, utilities: Any) -> list[Any]:
        """Take a list, a dictionary, an array or an indexed component of expressions."""
        if not self.owns(utilities) and keys_of(utilities) is not None:
            utilities = [each for _, each in utilities.items()]
        values = [] if self.owns(utilities) or not np.iterable(utilities) else list(utilities)
        finite = (isinstance(each, Real) and math.isfinite(each) for each in values)
        owned = list(map(self.owns, values))
        if not any(owned) or not all(map(max, owned, finite)):
            raise InputError(
                f"The utilities must be a list with one {self.name} expression per agent, as in "
                "[sum(row) for row in shifts]."
            )
        self.require_own(values)
        return values


class LibraryModel(MatrixModel):
    """The linear part of a user's model as matrices. The model itself is only read."""

    def __init__(
        self, library: Library, utilities: Any, cost: bool, efficiency: Any, solver: Any
    ) -> None:
        self._library, self._columns = library, dict[Hashable, int]()
        self._variables: list[Any] = []
        for variable in library.variables():
            self._column(variable)
        values = list(map(library.linear, library.one_per_agent(utilities)))
        library.require_own([efficiency])
        goal, maximised = library.efficiency(efficiency)
        rules = list(library.constraints())
        matrix = self._matrix([*values, goal, *(rule[0] for rule in rules)])
        if not np.isfinite(matrix.data).all():
            raise InputError("The model holds NaN or infinity. Give every factor a finite value.")
        agents = len(values)
        constants, own = constants_of(matrix), matrix[[agents]].toarray()[0]
        least, most = _ends(rule[1:] for rule in rules)
        domains = list(map(library.domain, self._variables))
        super().__init__(
            matrix[:agents, 1:],
            matrix[agents + 1 :, 1:],
            limits=(least - constants[agents + 1 :], most - constants[agents + 1 :]),
            bounds=_ends(domain[:2] for domain in domains),
            integer=[domain[2] for domain in domains],
            cost=cost,
            constants=constants[:agents],
            objective=(own, maximised) if efficiency is not None or own[1:].any() else None,
            engine=library.engine(solver, agents),
        )

    def _column(self, variable: Any) -> int:
        column = self._columns.setdefault(self._library.key(variable), len(self._variables))
        if column == len(self._variables):
            self._variables.append(variable)
        return column

    def _matrix(self, rows: Sequence[Linear]) -> sparse.csr_array:
        columns = [self._column(variable) for row in rows for variable in row.variables]
        factors = np.array([factor for row in rows for factor in row.factors], dtype=float)
        starts = np.cumsum([0, *(len(row.factors) for row in rows)])
        varying = sparse.csr_array((factors, columns, starts), (len(rows), len(self._variables)))
        constants = sparse.csr_array([[float(row.constant)] for row in rows])
        return sparse.hstack([constants, varying], format="csr")

    def judge(self, per: Any = None, sample_weight: Any = None) -> None:
        super().judge(*map(self._library.numbers, (per, sample_weight)))

    def require_solvable(self, notion: Notion) -> None:
        if self.program.is_exact and notion.kind != "ordering":
            formulate_whole(self, notion)

    def correct_units(self, x: Floats, negligible: float) -> bool:
        return not self.program.is_exact and super().correct_units(x, negligible)

    def variable_values(self) -> dict[Any, Any]:
        return dict(zip(map(str, self._variables), self.solution.tolist(), strict=True))

    def reader(self) -> Callable[[Any], Any]:
        library, columns, solution = self._library, self._columns, self.solution.tolist()
        at_solve = library.held()

        def value_of(variable: Any, held: Callable[[], set[Hashable]]) -> float:
            if (key := library.key(variable)) in columns:
                return float(solution[columns[key]])
            if key not in at_solve and key in held():
                raise InputError(f"{variable} has no value, since it was added after the solve.")
            return library.idle_value(variable)

        def read(expression: Any, value: Callable[[Any], float]) -> Any:
            if library.owns(expression) or isinstance(expression, str):
                library.require_own([expression])
            elif keys_of(expression) is not None:
                return {key: read(part, value) for key, part in expression.items()}
            elif np.iterable(expression):
                return np.array([read(part, value) for part in expression])
            return library.value(expression, value)

        return lambda expression: read(expression, partial(value_of, held=cache(library.held)))

    def _write(self, x: Floats) -> Floats:
        utilities = super()._write(x)
        for variable, value in zip(self._variables, self.solution.tolist(), strict=True):
            self._library.write(variable, value)
        return utilities


def _ends(pairs: Iterable[Sequence[Any]]) -> tuple[Floats, Floats]:
    """Return the lower and the upper ends, in which None stands for no end."""
    lower, upper = np.array(list(pairs), dtype=float).reshape(-1, 2).T
    return np.where(np.isnan(lower), -np.inf, lower), np.where(np.isnan(upper), np.inf, upper)
