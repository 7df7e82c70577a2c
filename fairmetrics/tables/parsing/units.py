"""Bring cells, columns and bounds that are in different units to one."""

import re
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from fairmetrics.tables.parsing.cells import Floats
from fairmetrics.tables.parsing.spelling import (
    CLOCK,
    MINUTES_FIRST,
    MONEY,
    SECONDS,
    TWO_PARTS,
    UNIT,
)

CLOCKS = (CLOCK, MINUTES_FIRST, TWO_PARTS)
_POWERS = {"": 0, "k": 1, "m": 2, "g": 3, "t": 4, "p": 5}
_DATA = re.compile(r"([kmgtp]?)(i?)(bits?|bytes?|bps|b|)(/s|/sec)?", re.IGNORECASE)
_METRIC = re.compile(r"([µmckKMGT]?)(g|m|Wh?|Hz|J|V|l|L|pps|rps|IOPS|(?:ops|req|msg)(?:/s|/sec)?)")
_EXPONENTS = {"µ": -6, "m": -3, "c": -2, "": 0, "k": 3, "K": 3, "M": 6, "G": 9, "T": 12}
_TIMES = SECONDS | {
    word + plural: seconds
    for words, seconds in {
        "usec microsecond": 1e-6,
        "msec millisecond": 1e-3,
        "sec second": 1.0,
        "min minute": 60.0,
        "hr hour": 3600.0,
        "day": 86400.0,
    }.items()
    for word in words.split()
    for plural in ("", "s")
}
# These are not converted, but are known, so that a column which mixes them is refused.
_MEASURES = re.compile(
    r"t|(tonne|ton|gram|kilogram|pound|mile|(kilo)?met(re|er)|lit(re|er)|week|month|year"
    r"|thousand|million|billion|dollar)s?|oz|mi|ha|(Tsd|Mio|Mrd)\.?|Std\.?|Stunden|Minuten"
)
PREFIXES = frozenset("kKMGT")
# Under these headings, cells such as GB and MS are places or people, and not units.
_CODES = re.compile(r"country|land|nation|state|region|geo|iso|name|initials", re.IGNORECASE)
_CPU_COLUMN = re.compile(r"cpu|(?<![a-z])v?cores?(?![a-z])", re.IGNORECASE)
_CPU_SHARES = {"": Fraction(1), "m": Fraction(1, 1000)}
_SLURM_SIZE = re.compile(r"(max|ave)(rss|vmsize|disk\w+)|reqmem|min_memory", re.IGNORECASE)
# squeue and ps leave out the hours while there are none.
_LISTED_TIME = re.compile(r"TIME(_LEFT|_LIMIT|\+)?|ELAPSED")
_HOURS = re.compile(
    r"hour|stunden|worked|overtime|shift|(?<![a-z])(hh?|hrs?|std|uren|heures|horas|ore|timmar"
    r"|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?)(?![a-z])",
    re.IGNORECASE,
)


class Conversion(NamedTuple):
    """One unit, and how many of it each of several units is worth."""

    unit: str
    factors: dict[str, Fraction]


def is_unit(word: str) -> bool:
    patterns = (UNIT, _METRIC, _MEASURES, *([] if word.istitle() else [MONEY]))  # Lei is a name.
    return word in _TIMES or word in PREFIXES or any(each.fullmatch(word) for each in patterns)


def are_units(cells: Sequence[str], heading: str, *, headed: bool) -> bool:
    """Say whether a column holds units.

    Lone letters are codes, such as K and M for a sex, unless the column is `headed` as units.
    One whose `heading` is only its position may hold prefixes.
    """
    if _CODES.search(heading):
        return False
    units = [cell for cell in cells if is_unit(cell)]
    prefixes = heading.isdecimal() and len(set(cells)) > 1 and PREFIXES.issuperset(cells)
    return 2 * len(units) > len(cells) and (headed or prefixes or max(map(len, units)) > 1)


def base_unit(unit: str, column: str = "") -> tuple[str, Fraction]:
    """Return a unit without its prefix, and what the prefix is worth in the column of this name.

    >>> base_unit("Mbits/sec"), base_unit("Ki")
    (('bit/s', Fraction(1000000, 1)), ('B', Fraction(1024, 1)))
    """
    if unit in _TIMES or unit in CLOCKS:
        return "s", Fraction(str(_TIMES.get(unit, 1)))
    if unit in _CPU_SHARES and _CPU_COLUMN.search(column):
        return "", _CPU_SHARES[unit]
    if found := _METRIC.fullmatch(unit):
        return found[2], Fraction(10) ** _EXPONENTS[found[1]]
    if not (found := _DATA.fullmatch(unit)):
        return unit, Fraction(1)
    prefix, binary, word, rate = found.groups("")
    if unit in ("kb", "mb", "gb", "tb"):  # As Elasticsearch and PBS write iperf's KBytes.
        word = "Bytes"
    base = "B" if word in ("B", "Bps") or word[1:2].lower() == "y" else "bit" if word else ""
    # iperf's KBytes and Slurm's K are 1024 bytes.
    twos = binary or word == "Bytes" or (not word and _SLURM_SIZE.fullmatch(column))
    per_second = "/s" if rate or word.lower() == "bps" else ""
    step = Fraction(1024 if twos else 1000)
    return (base or ("B" if binary else "")) + per_second, step ** _POWERS[prefix.lower()]


def common_unit(units: Collection[str], column: str, clock: str | None) -> Conversion | None:
    """Return the units' base unit, or None if they have none. A lone unit stays as it is."""
    if TWO_PARTS in units or MINUTES_FIRST in units:
        unsettled = not clock and MINUTES_FIRST not in units and _LISTED_TIME.fullmatch(column)
        return None if unsettled else _common_clock(units, clock)
    if len(units) < 2:
        return Conversion(next(iter(units), ""), dict.fromkeys(units, Fraction(1)))
    bases = {unit: base_unit(unit, column) for unit in units}
    names = {base for base, _ in bases.values()}
    # Kubernetes writes bytes as 512Mi, 1G or a plain number.
    if names == {"", "B"} and any(unit.endswith("i") for unit in units):
        names = {"B"}
    if len(names) > 1:
        return None
    unit = CLOCK if CLOCK in units else names.pop()
    return Conversion(unit, {unit: factor for unit, (_, factor) in bases.items()})


def needs_clock(units: Collection[str]) -> bool:
    """Say whether units that have no base unit would have one if --clock were given."""
    return common_unit(units, "", "h:mm") is not None


def unclear_time(values: Floats, heading: str) -> int | None:
    """Find a time such as 3:59 where nothing shows it to be the hours and minutes it was read as.

    A heading may say so, and so do times that were all typed to five minutes.
    """
    odd = np.flatnonzero(values % 300 > 0)
    return int(odd[0]) if len(odd) and not _HOURS.search(heading) else None


def _common_clock(units: Collection[str], clock: str | None) -> Conversion | None:
    bases = {unit: base_unit(unit) for unit in units}
    if any(base != "s" for base, _ in bases.values()):
        return None
    factors = {unit: factor for unit, (_, factor) in bases.items()}
    if clock == "m:ss" or (clock is None and MINUTES_FIRST in units):
        return Conversion(MINUTES_FIRST, factors | {TWO_PARTS: Fraction(1, 60)})
    if clock is None and not set(units) <= {TWO_PARTS, "h", "hours"}:
        return None
    return Conversion(CLOCK if clock else TWO_PARTS, factors)
