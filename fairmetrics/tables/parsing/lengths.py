"""Lengths of time as people type them: the width of a bin, and ages as kubectl prints them."""

import re
from typing import NamedTuple

from fairmetrics.errors import InputError
from fairmetrics.settings import ABOVE_ZERO, real
from fairmetrics.tables.messages import quote

_SECONDS = {
    word: seconds
    for words, seconds in {
        "us µs": 1e-6,
        "ms": 1e-3,
        "s sec secs second seconds": 1.0,
        "min mins minute minutes": 60.0,
        "h hr hrs hour hours": 3600.0,
        "d day days": 86400.0,
        "w wk week weeks": 7 * 86400.0,
    }.items()
    for word in words.split()
}
_MONTHS = {"mo": 1, "month": 1, "months": 1, "y": 12, "year": 12, "years": 12}
_WIDTH = re.compile(r"(\d*\.?\d*) ?([^\W\d]+)")
_AGE_UNITS = {"y": 365 * 86400.0, "m": 60.0} | _SECONDS
_AGE_PART = r"(\d+(?:\.\d+)?)(ms|[ydhms])"


class Width(NamedTuple):
    """The width of a bin: a plain number, or so many seconds or months."""

    size: float
    unit: str = ""
    """Empty, "s" or "mo". It is "w" for seconds that count from a Monday."""


def parse_width(spec: str, text: str) -> Width:
    """Read the width in a --by `spec`.

    >>> parse_width("t:15min", "15min"), parse_width("t:1y", "1y")
    (Width(size=900.0, unit='s'), Width(size=12.0, unit='mo'))
    """
    found = _WIDTH.fullmatch(text.strip())
    number, word = (found[1] or "1", found[2].lower()) if found else (text, "")
    problem = "must be a positive number, or a time such as 15min, 1h, 1d, 1w or 1mo"
    if word == "m":
        problem = f"may be minutes or months. Write {number}min or {number}mo"
    try:
        size = real(number, "width", ABOVE_ZERO)
    except InputError:
        size = 0
    if size and not word:
        return Width(size)
    if size and word in _MONTHS and (size * _MONTHS[word]).is_integer() and size < 1e4:
        return Width(size * _MONTHS[word], "mo")
    if word in _SECONDS and 1e-6 <= size * _SECONDS[word] < 1e11:
        return Width(size * _SECONDS[word], "w" if word[0] == "w" else "s")
    raise InputError(
        f"in {quote(spec)}, the width of the bins {problem}.", column=spec, option="--by"
    )


def age(text: str) -> float | None:
    """Return the seconds in a duration as Go writes it.

    >>> age("2d3h"), age("5m30s"), age("soon")
    (183600.0, 330.0, None)
    """
    if not re.fullmatch(f"({_AGE_PART})+", text):
        return None
    return sum(float(number) * _AGE_UNITS[unit] for number, unit in re.findall(_AGE_PART, text))
