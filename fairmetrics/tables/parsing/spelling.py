"""How people spell one cell: a label, a number, a duration or nothing."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from typing import NamedTuple

# Unicode's spaces, and the invisible characters that exports and pasting leave around a cell.
PADDING = (
    " \t\n\r\v\f\0\x1a\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\u200b\u200e\u200f\u2060\ufeff"
    + "".join(map(chr, range(0x2000, 0x200B)))
)
# No-break spaces and full-width letters. Unicode's NFKC would also make "m²" the same as "m2".
_WIDE = re.compile("[\xa0\u202f\uff01-\uff5e]")
MISSING = frozenset(r"|na|n/a|#n/a|<na>|nan|-nan|nat|null|none|\n|-|--|–|—".split("|"))  # noqa: SIM905
MISSING |= {"<none>", "<unknown>", ":", ".."}  # As kubectl, Eurostat and the World Bank write it.
MISSING |= {"[n/a]", "[not supported]"}  # As nvidia-smi does.
TRUTHS = {"true": 1.0, "yes": 1.0, "y": 1.0, "false": 0.0, "no": 0.0, "n": 0.0}
SECONDS = {
    "ns": 1e-9,
    **dict.fromkeys(["us", "µs", "μs"], 1e-6),
    "ms": 1e-3,
    "s": 1.0,
    "sec": 1.0,
    "min": 60.0,
    "h": 3600.0,
}
# A time of two parts is read as H:MM. One with Slurm's days or a fraction shows that it is M:SS.
CLOCK, TWO_PARTS, MINUTES_FIRST = "H:MM:SS", "H:MM", "M:SS"
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽]|EUR|USD|GBP|CHF|JPY|CNY|INR)"
MONEY = re.compile(
    rf"{_CURRENCY}|(?i:kr|zł|kč|ft|lei|euros?|eur|sek|nok|dkk|pln|czk|huf|brl|try|tl)\b"
)
UNIT = re.compile(
    rf"[%‰]|{_CURRENCY}|{'|'.join(SECONDS)}|[mk]?g|lbs?|[kcm]?m|[kM]?Wh?|dBm?|K|[KMGT]i"
    r"|(?i:[kmgt]i?b|[kmgt]?i?(?:bits?|bytes?|bps|b/s))(?:/s|/sec)?"
)

# The patterns below match a cell's shape, in which every digit is a 9.
_TO_SHAPE = str.maketrans("012345678", "9" * 9)
_MINUS = "-−–"
_GROUP_MARKS = " \xa0\u202f\u2009'’"
_AMOUNT = re.compile(
    rf"(?P<sign>[{_MINUS}+(]?)\s?(?:(?P<currency>{_CURRENCY})\s?(?P<inner>[{_MINUS}(]?))?"
    rf"(?P<number>(?P<digits>[.,]?9(?:[9.,{_GROUP_MARKS}]*9)?(?:\.(?![-–]))?)(?:[eE][+-]?9+)?)"
    r"(?:(?P<whole>[.,])[-–]{1,2})?"  # A price without cents, as in 980.- and 1.200,-
    rf"(?:\s?(?P<unit>{UNIT.pattern}|[kMGT])|\s(?P<word>kr\.|[^\W\d][^\s9().,:;-]*))?"
    r"(?P<close>[)-]?)"
)
_DURATION = re.compile(
    rf"(?P<sign>[{_MINUS}]?)(?:(?P<days>9+)(?:-| days?,? ))?"
    r"(?P<first>9+):(?P<second>99(?:[.,]9+)?)(?::(?P<third>99(?:[.,]9+)?))?"
)
_DIGITS = {
    mark: re.compile(
        rf"(?:9*|9{{1,3}}([{other}{_GROUP_MARKS}])(?:999\1)*999|99?(?:{other}99)+{other}999)"
        rf"(?:{re.escape(mark)}9*)?"
    )
    for mark, other in ((".", ","), (",", r"\."))
}
_INFINITY = re.compile(rf"[{_MINUS}+]?(inf|infinity|∞)", re.IGNORECASE)


class Term(NamedTuple):
    """The digits from `start` to `stop` of a cell, each unit of which is worth `factor`."""

    start: int
    stop: int
    factor: float


class Spelling(NamedTuple):
    """How to read every cell of one shape: as the sum of `terms`."""

    terms: tuple[Term, ...]
    unit: str
    marks: str
    """The decimal marks under which the shape is a number: both for 12 and for 1,234."""
    separators: str
    """The characters that stand among the digits."""


def clean_label(text: object) -> str:
    r"""Return a name without outer spaces and in Unicode's composed form.

    >>> clean_label(" Zoe\u0308 ") == "Zoë"
    True
    """
    label = str(text).strip(PADDING)
    if label.isascii():
        return label
    plain = _WIDE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), label)
    return unicodedata.normalize("NFC", plain)


def fold(name: object) -> str:
    """Return the form under which two spellings of a column's name are equal."""
    return " ".join(unicodedata.normalize("NFKC", str(name).strip(PADDING)).casefold().split())


def exact_number(cell: str) -> Decimal | None:
    """Return a plain number with all its digits. An id such as 007 is none."""
    try:
        number = Decimal(cell.replace(",", "."))
    except InvalidOperation:
        return None
    return number if number.is_finite() and not re.match(r"0\d|.*_", cell) else None


def is_vector(cell: str) -> bool:
    """Say whether a cell is a list of numbers, as Python or NumPy prints one.

    >>> is_vector("[1.5, 2]"), is_vector("[ 1. -2.]"), is_vector("(5)"), is_vector("[a, b]")
    (True, True, False, False)
    """
    parts = cell.strip("[]()").replace(",", " ").split()
    listed = cell[:1] + cell[-1:] in ("[]", "()") and len(parts) > 1
    return listed and all(is_number(part) or is_missing(part) for part in parts)


def is_missing(cell: str) -> bool:
    return cell.strip(PADDING).lower() in MISSING


@lru_cache(maxsize=4096)
def is_number(cell: str) -> bool:
    shape = cell.strip(PADDING).translate(_TO_SHAPE)
    if shape.endswith(("9k", "9M", "9G", "9T")):  # 5G is a name, unless its column is asked for.
        return False
    return spelling(shape) is not None or bool(_INFINITY.fullmatch(shape))


@lru_cache(maxsize=4096)
def spelling(shape: str) -> Spelling | None:
    """Return how to read cells of this shape, or None if they are not numbers."""
    if len(shape) > 400:
        return None
    if found := _DURATION.fullmatch(shape):
        return _duration(found)
    found = _AMOUNT.fullmatch(shape)
    return _amount(found) if found else None


def _duration(found: re.Match[str]) -> Spelling | None:
    worth = {"days": 86400.0, "first": 3600.0, "second": 60.0, "third": 1.0}
    if len(found["second"]) > 2:  # Only seconds have a fraction, as in Slurm's MM:SS.mmm.
        if found["third"] or found["days"]:
            return None
        worth = {"first": 60.0, "second": 1.0}
    sign = -1 if found["sign"] else 1
    terms = tuple(Term(*found.span(part), sign * worth[part]) for part in worth if found[part])
    mark = "," if "," in found.string[terms[-1].start :] else "." if "." in found.string else ""
    unit = CLOCK if found["third"] or found["days"] else TWO_PARTS
    if mark or (found["days"] and found.string[found.end("days")] == "-"):
        unit = MINUTES_FIRST
    return Spelling(terms, unit, mark or ".,", mark)


def _amount(found: re.Match[str]) -> Spelling | None:
    signs = found["sign"] + (found["inner"] or "") + found["close"]
    digits = found["digits"]
    marks = "".join(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(digits))
    if whole := found["whole"]:
        marks = whole if whole in marks and whole not in digits else ""
    if not marks or signs not in ("", "+", "()", *_MINUS):
        return None
    term = Term(*found.span("number"), 1.0 if signs in ("", "+") else -1.0)
    unit = (found["currency"] or "") + (found["unit"] or found["word"] or "")
    return Spelling((term,), unit, marks, "".join(set(digits) - {"9"}))
