"""Numbers and users' names, written for people to read."""

import math
import re
from collections.abc import Iterable, Sequence

UNDEFINED = "n/a"
# Control characters, line separators, bidirectional overrides, and what UTF-8 or XML cannot hold.
UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]",
)
# Closer to 1 than this is the rounding of floats, as in 4.1 - 3.1.
_ALMOST_ONE = 1 - 1e-14
_DIGITS, _TYPED_DIGITS = 4, 6


def printable(text: object, keep: str = "") -> str:
    r"""Spell out each character that a terminal would obey, except those in `keep`.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    return UNPRINTABLE.sub(lambda hit: hit[0] if hit[0] in keep else ascii(hit[0])[1:-1], str(text))


def shorten(text: object, width: int) -> str:
    """Cut the middle out of a long name, since names tend to differ at their ends.

    >>> shorten("a-very-long-policy-name-17", 12)
    'a-very…me-17'
    """
    name = printable(text)
    if len(name) <= width:
        return name
    return f"{name[: width // 2]}…{name[len(name) - (width - 1) // 2 :]}"


def number(value: float, decimals: int | None = None) -> str:
    """Round to four significant digits or to `decimals`, but never to the perfect scores 0 and 1.

    >>> number(0.80330411), number(1234567.891), number(0.9999996), number(1.2e-6)
    ('0.8033', '1,234,568', '0.9999996', '1.2e-06')
    """
    if not math.isfinite(value):
        return UNDEFINED if math.isnan(value) else str(value)
    size = abs(value)
    if size >= (1e9 if size % 1 else 1e13) or 0 < size < 1e-4:
        return f"{value:.{_DIGITS}g}"
    if decimals is None or size >= 1e9 or 0 < size < 10.0**-decimals:
        decimals = decimals_for([value])
    while value < _ALMOST_ONE and round(value, decimals) == 1:
        decimals += 1
    return f"{value + 0.0:{',' if round(size) >= 1e4 else ''}.{decimals}f}"


def decimals_for(values: Iterable[float]) -> int:
    """Return the decimals that give the largest value four digits and the rest at least two."""
    sizes = [size for size in map(abs, values) if 1e-4 <= size < 1e9]
    if not sizes:
        return 0
    largest, smallest = (math.floor(math.log10(size)) for size in (max(sizes), min(sizes)))
    most = max(0, _DIGITS - 1 - largest, 1 - smallest)
    # Short numbers, as people type them, stay as they are.
    for decimals in range(max(most, min(most + 2, _TYPED_DIGITS - 1 - largest)) + 1):
        if all(math.isclose(round(size, decimals), size, rel_tol=1e-14) for size in sizes):
            return decimals
    return most


def number_column(values: Sequence[float]) -> list[str]:
    """Round a column to one number of decimals, so that it lines up.

    >>> number_column([12.5, 3.14159, 100.0])
    ['12.5', '3.1', '100.0']
    """
    decimals = decimals_for(values)
    step = 10.0**-decimals
    least, plain = max(step, 1e-4), f"%.{decimals}f"
    return [  # Calling `number` for every value would add half to the time of a long table.
        plain % value
        if least <= abs(value) < 9999 and not 1 - step <= value < 1
        else number(value, decimals)
        for value in values
    ]


def percent(share: float) -> str:
    """Write a share to a tenth of a percent, but never round it to 0% or 100%.

    >>> percent(0.067), percent(0.00002), percent(0.99999)
    ('6.7%', '0.002%', '99.999%')
    """
    if not math.isfinite(share):
        return UNDEFINED
    points, decimals = 100 * share, 1
    if 0 < abs(points) < 0.05 or abs(points) >= 1e6:
        return f"{points:.2g}%"
    while points != 100 and round(points, decimals) == 100:
        decimals += 1
    return f"{points + 0.0:.{decimals}f}%"


def count(n: int, noun: str, plural: str | None = None) -> str:
    """Return "1 agent" or "1,200 agents"."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def listing(names: Sequence[object], most: int = 5, total: int | None = None) -> str:
    """Return "a, b and c", or "a, b and 7 more". `total` counts names that were not passed too."""
    words = [str(name) for name in names[:most]]
    if rest := (total or len(names)) - len(words):
        words.append(f"{rest:,} more")
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def plus_minus(mean: float, margin: float) -> str:
    """Return "mean ± margin", with as many decimals as give the margin two digits.

    >>> plus_minus(1234.567, 12.3), plus_minus(0.98765, 0.00123), plus_minus(5.0, math.nan)
    ('1235 ± 12', '0.9877 ± 0.0012', '5')
    """
    if not math.isfinite(margin):
        return number(mean)
    if margin <= 1e-12 * abs(mean):
        return f"{number(mean)} ± 0"
    if not 1e-4 <= margin < 1e6:
        return f"{number(mean) if margin < 1 else f'{mean:.4g}'} ± {margin:.2g}"
    decimals = max(0, 1 - math.floor(math.log10(margin)))
    return f"{number(mean, decimals)} ± {number(round(margin, decimals), decimals)}"
