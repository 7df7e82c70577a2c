"""The error that bad input raises, and helpers that word its way out."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, NamedTuple, Self


class Place(NamedTuple):
    """Where something is in the input. It prints as "a.csv, line 7"."""

    file: str | None = None
    """A path, or what stands for one, such as "standard input"."""
    line: int | None = None
    part: str | None = None
    """What a line number cannot say, such as "record 2" or "entry 'taxis'"."""

    def __str__(self) -> str:
        line = None if self.line is None else f"line {self.line}"
        return ", ".join(filter(None, [self.file, line, self.part]))

    def seen_from(self, file: str | None) -> str:
        """Print the place for a reader who has `file` in mind already."""
        return str(self._replace(file=None) if self.file == file else self)


@dataclass(eq=False, repr=False)
class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the way out.

    The message is built from the fields. A caller who knows more raises a changed copy, from
    `at`, `within` or `naming`.

    >>> error = InputError("'x' is no number.", remedy="Drop it{with_option}.", option="--where")
    >>> print(error.at(Place("a.csv", 7)))
    a.csv, line 7: 'x' is no number. Drop it with --where.
    >>> print(error.naming("--where", None).within("In 'fast'"))
    In 'fast': 'x' is no number. Drop it.
    """

    problem: str = ""
    _: KW_ONLY
    file: str | None = None
    line: int | None = None
    part: str | None = None
    column: str | None = None
    option: str | None = None
    """The option that `remedy` offers, or else the one at fault, which opens the message."""
    argument: str = ""
    """What to give the option that `remedy` offers."""
    remedy: str = ""
    """The way out, with {option} or {with_option} for the option. It holds no text of a user's."""
    context: tuple[str, ...] = ()
    """What was being done, outermost first."""
    of_place: bool = False
    """Whether the place is the subject of `problem`, as in "a.csv, line 7 is not UTF-8"."""

    def __post_init__(self) -> None:
        option = f"{self.option} {self.argument}".strip() if self.option else ""
        remedy = self.remedy.format(option=option, with_option=option and f" with {option}")
        place = str(Place(self.file, self.line, self.part))
        at_fault = None if self.remedy else self.option
        if self.of_place:
            clauses = [*self.context, at_fault, f"{place} {self.problem}"]
        else:
            clauses = [*self.context, place, at_fault, str(self.problem)]
        self.args = (": ".join(filter(None, clauses)) + (remedy and f" {remedy}"),)

    @classmethod
    def about(cls, place: Place | str, problem: str, **fields: Any) -> Self:
        """Say what is wrong with a file or a line, as in `about(name, "is empty.")`."""
        place = Place(place) if isinstance(place, str) else place
        return cls(problem, of_place=True, **place._asdict(), **fields)

    def at(self, place: Place) -> Self:
        """Return this error, placed in the input."""
        return replace(self, file=place.file, line=place.line, part=place.part)

    def within(self, context: str) -> Self:
        """Return this error, with `context` and a colon before its message."""
        return replace(self, context=(context, *self.context))

    def naming(self, option: str, instead: str | None) -> Self:
        """Return this error for a caller who has another name for `option`, or lacks it."""
        return replace(self, option=instead if self.option == option else self.option)


class NotANumberError(InputError):
    """A cell holds a word where a number is needed."""


class SecondValueError(InputError):
    """Two rows give an agent a value in one allocation."""


def suggest(word: object, choices: Iterable[object]) -> str:
    """Return " Did you mean 'x'?" for the choice closest to `word`, or "" if none is close."""
    from difflib import get_close_matches

    by_folded = {str(choice).casefold(): str(choice) for choice in choices}
    closest = get_close_matches(str(word).casefold()[:200], by_folded, n=1)
    return f" Did you mean {by_folded[closest[0]]!r}?" if closest else ""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a missing module into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"{error.name} is not installed. It comes with the {extra!r} extra: "
            f'run pip install ".[{extra}]" in the fairmetrics checkout.',
            name=error.name,
        ) from error
