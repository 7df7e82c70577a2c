"""The options that say how to read a table. Each is a flag on the command line."""

import csv
import dataclasses
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from fairmetrics.errors import InputError, suggest
from fairmetrics.settings import whole
from fairmetrics.tables.messages import quote, quoted

CHOICES = {
    "agg": ("sum", "mean", "last", "count"),
    "missing": ("zero", "skip"),
    "absent": ("zero", "skip", "active"),
    "dates": ("dmy", "mdy", "ymd"),
    "decimal": (".", ","),
    "clock": ("h:mm", "m:ss"),
}
CONFLICT = -math.inf
"""What a word reads as where --map says `conflict`: the agent may not have the item."""
_REPEATABLE = ("by", "wide", "exclude", "roster")
_CONDITION = re.compile(r"(.+?)(==|!=|<=|>=|<|>|=)(.*)", re.DOTALL)
_NAMES = ("agent", "weight", "per", "within", "until", "timezone", "sheet", "path")
_SEPARATOR_NAMES = {
    "tab": "\t",
    "\\t": "\t",
    "space": " ",
    "whitespace": " ",
    "\\s+": " ",
    "comma": ",",
    "semicolon": ";",
}
_HEADER_WORDS = {"none": 0, "no": 0, "false": 0, "yes": 1, "true": 1}


class Condition(NamedTuple):
    """One --where, such as "step>=100" or "policy==fast,fair"."""

    column: str
    operator: str
    operand: str


@dataclasses.dataclass(frozen=True, kw_only=True)
class TableOptions:
    """The shared flags of `score`, `compare`, `parity` and `reward`, as docs/input.md lists them.

    A repeatable option takes one value or a list.

    >>> TableOptions(by="policy", roster="a,b,c").roster
    ('a', 'b', 'c')
    """

    value: Sequence[str] = ()
    """Held as a list, since a tuple is one name of several levels, as pandas has them."""
    agent: str | None = None
    by: Sequence[str] = ()
    wide: Sequence[str] = ()
    agg: str | None = None
    where: Sequence[Any] = ()
    """Given as text, and held as a `Condition` for each."""
    exclude: Sequence[str] = ()
    cost: bool = False
    negate: bool = False
    weight: str | None = None
    per: str | None = None
    map: Any = None
    """Given as "N=1,OFF=0" or as a dictionary, and held as a dictionary of floats."""
    clock: str | None = None
    missing: str | None = None
    absent: str | None = None
    within: str | None = None
    roster: Sequence[str] = ()
    keep_totals: bool = False
    window: int | str | None = None
    until: str | None = None
    dates: str | None = None
    timezone: str | None = None
    dominant: Any = None
    """Given as "cpu=512,mem=2Ti" or as a dictionary, and held as a dictionary of text."""
    records: str | None = None
    path: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    sep: str | None = None
    decimal: str | None = None
    header: int | None = None

    def __post_init__(self) -> None:
        given = vars(self)  # Writable, though the record is frozen.
        if isinstance(self.roster, str):
            given["roster"] = split_list(self.roster)
        given["value"] = list(map(column_name, _as_tuple(self.value, levels=True)))
        given.update({n: tuple(map(column_name, _as_tuple(given[n]))) for n in _REPEATABLE})
        given.update({name: column_name(given[name]) for name in _NAMES if given[name] is not None})
        given.update(where=tuple(map(_condition, _as_tuple(self.where))))
        given.update(map=None if self.map is None else _words(self.map))
        given.update(window=_window(self.window), dominant=_capacities(self.dominant))
        given.update(sep=_separator(self.sep), header=_header_line(self.header))
        for name in ("cost", "negate", "keep_totals"):
            if isinstance(given[name], str):
                raise InputError.about(name, f"takes True or False, not {quote(given[name])}.")
        for name, choices in CHOICES.items():
            if given[name] is not None and given[name] not in choices:
                raise InputError(f"--{name} takes {quoted(choices)}, not {quote(given[name])}.")

    def __repr__(self) -> str:
        """Show only the options that are set."""
        given = (
            f"{name}={each!r}" for name, each in vars(self).items() if each or str(each) == "0"
        )
        return f"TableOptions({', '.join(given)})"

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Self:
        """Build the options from a caller's keywords, naming the closest to one that is unknown."""
        known = [field.name for field in dataclasses.fields(cls)]
        for name in keywords.keys() - set(known):
            raise TypeError(f"There is no keyword {name!r}.{suggest(name, [*known, 'metrics'])}")
        return cls(**keywords)

    @property
    def columns(self) -> list[str]:
        """The columns that the options name outright."""
        named = (*self.value, self.agent, self.weight, self.per, self.within, *self.by, self.until)
        return [name for name in (*named, *(self.dominant or ())) if name is not None]


def split_list(text: str) -> list[str]:
    """Split a typed list at its commas, except those inside double quotes."""
    return next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])


def column_name(given: object) -> str:
    """Spell a name from Python as a table does: ("kg", "sum") as kg.sum, and 7.0 as 7."""
    if isinstance(given, tuple):
        return ".".join(column_name(part) for part in given if part != "")
    return str(given).removesuffix(".0") if isinstance(given, float) else str(given)


def _as_tuple(given: object, *, levels: bool = False) -> tuple[object, ...]:
    if given is None:
        return ()
    if (
        isinstance(given, str)
        or not isinstance(given, Iterable)
        or (levels and given and isinstance(given, tuple))
    ):
        return (given,)
    return tuple(given)


def _condition(given: object) -> Condition:
    if isinstance(given, Condition):
        return given
    if not (found := _CONDITION.fullmatch(str(given))):
        raise InputError(
            f"--where {quote(given)} is not a condition. Write COL==A,B or COL>=X, with one of "
            "==, !=, <, <=, > and >=, and put it in quotes for the shell."
        )
    return Condition(found[1].strip(), found[2], found[3])


def _pairs(given: object, flag: str, example: str) -> list[tuple[object, object]]:
    """Return the items of a dictionary, or of text such as "a=1,b=2"."""
    if isinstance(given, Mapping):
        return list(given.items())
    parts = [part for text in _as_tuple(given) for part in split_list(str(text))]
    for part in parts:
        if "=" not in part:
            raise InputError(f"{quote(part)} has no number. {example}", option=flag)
    return [(part.rpartition("=")[0], part.rpartition("=")[2]) for part in parts]


def _capacities(given: object) -> dict[str, str] | None:
    if given is None:
        return None
    example = "Write each column with its capacity, as in 'cpu=512,mem=2Ti'."
    pairs = _pairs(given, "--dominant", example)
    found = {column_name(name).strip(): column_name(size).strip() for name, size in pairs}
    if not 0 < len(found) == len(pairs):
        raise InputError(f"name each column once. {example}", option="--dominant")
    return found


def _window(given: object) -> int | str | None:
    if given is None:
        return None
    if str(given).lower() == "all":
        return "all"
    return whole(given, "--window", advice="Give a whole number of bins, or all.")


def _words(given: object) -> dict[str, float]:
    example = "Write each word with its number, as in 'N=1,D=1,OFF=0'."
    words: dict[str, float] = {}
    for key, meaning in _pairs(given, "--map", example):
        word, number = column_name(key).strip(), _meaning(meaning)
        if math.isnan(number):
            raise InputError(f"{quote(meaning)} is not a number. {example}", option="--map")
        if words.setdefault(word, number) != number:
            raise InputError(f"{quote(word)} has two numbers. Give it one.", option="--map")
    return words


def _meaning(given: Any) -> float:
    if given == CONFLICT or str(given).strip().lower() == "conflict":
        return CONFLICT
    try:
        return number if math.isfinite(number := float(given)) else math.nan
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _separator(given: str | None) -> str | None:
    if given is None:
        return None
    sep = _SEPARATOR_NAMES.get(given.lower(), given)
    if len(sep) != 1 or not sep.isascii() or sep in '"\r\n\0':
        raise InputError(f"--sep takes one character, 'tab' or 'space', not {quote(given)}.")
    return sep


def _header_line(given: object) -> int | None:
    if given is None:
        return None
    word = str(given).lower()
    if word in _HEADER_WORDS:
        return _HEADER_WORDS[word]
    if not (word.isdecimal() and len(word) < 10):
        raise InputError(f"--header takes the header's line number or 'none', not {quote(given)}.")
    return int(word)


NO_OPTIONS = TableOptions()
