"""Find a line that has no summary's name, yet adds up the others too well for chance."""

from collections.abc import Callable, Iterator

import numpy as np

from fairmetrics.tables.parsing.cells import Floats, Integers
from fairmetrics.tables.parsing.labels import Labels
from fairmetrics.tables.summaries.lines import (
    MOST_DENOMINATOR,
    Doubt,
    Lines,
    close,
    common_denominator,
    last_digits,
)
from fairmetrics.tables.summaries.names import continues_series
from fairmetrics.tables.summaries.subtotals import subtotals

_EXACT, _THREE_DIGITS, _FAR = 1e-4, 3e-3, 0.1
_IMPLAUSIBLE = 1 / 500
_MOST_TERMS, _MOST_GROUPS, _MOST_LISTED = 50, 20, 30
_FIRST_SEARCHED, _MOST_SEARCHED = 500, 100_000
_HALF = "is half the sum of the others, so subtotals are among them"


def unnamed_total(
    lines: Lines, named: Integers, series: Callable[[], Labels] | None
) -> Doubt | None:
    """Look at the first and last line that is not `named`, also of each group, and for subtotals.

    `series` gives the names, which clear a line if they count up to it.
    """
    whole = not len(named) and lines.chosen is None  # Then a long table need not be copied.
    for view in [None] if whole else lines.views(named):
        at = np.arange(len(lines.values), dtype=np.int32) if view is None else np.flatnonzero(view)
        if len(at) < 4:
            continue
        values = lines.values if view is None else lines.values[at]
        if close(
            lines.values[named, 0], np.nansum(values[:, 0]) if len(named) else 0.0, _EXACT
        ).any():
            continue  # A total that counts them all shows that none of them is one.
        for members, problem in _candidates(
            values, lines.groups if view is None else lines.groups[at]
        ):
            line, others = at[members[-1:]], at[members[-1 - _MOST_TERMS : -1]]
            if lines.is_chosen(line).all() and not (series and _in_series(series(), line, others)):
                return Doubt(int(line[0]), problem, subtotals=problem == _HALF)
        if series and (doubt := _subtotal(lines, at, series)):
            return doubt
    return None


def _subtotal(lines: Lines, rows: Integers, series: Callable[[], Labels]) -> Doubt | None:
    """Doubt subtotals that would be counted together with some of their parts."""
    for size in (_FIRST_SEARCHED, _MOST_SEARCHED):  # A long table's start shows if it has any.
        at = rows[:size][np.argsort(lines.groups[rows[:size]], kind="stable")]
        if not (chains := list(subtotals(lines.values[at]))) or len(rows) <= size:
            break
    for chain in chains:
        found = sorted(
            (int(at[line]), len(parts))
            for line, parts in chain
            if lines.is_chosen(at[[line]]).all()
            and lines.is_chosen(at[parts]).any()
            and (lines.groups[at[parts]] == lines.groups[at[line]]).all()
            and (len(parts) < 2 or _adds_up(lines.values[at[[*parts, line]]]))
            and not _in_series(series(), at[[line]], at[parts[:_MOST_TERMS]])
        )
        for line, parts in (each for each in found if each[1] > 1):
            problem = f"adds up {parts} others, but is not named as a subtotal"
            alike = [other for other, _ in found if other != line]
            if len(alike) > _MOST_LISTED:
                return Doubt(line, f"{problem}, and {len(alike):,} more are like it", 0, True)
            return Doubt(line, problem, alike=alike)
    return None


def _candidates(values: Floats, groups: Integers) -> Iterator[tuple[Integers, str]]:
    """Yield positions, the last of which seems to be the total of the others, and what to say."""
    adds_up = "adds up the others, but is not named as a total"
    size, total = len(values), _sums(values[:, :1])[0]
    grouped = np.flatnonzero(groups == groups[0]) if groups.any() else None
    for step, edge in ((1, -1), (-1, 0)):
        claim = values[edge, 0]
        if not abs(total - 2 * claim) > _FAR * abs(claim) and _implausible([values[::step]]):
            yield np.arange(size)[::step], adds_up
        if size > 6 and close(total - claim, 2 * claim, _EXACT) and _has_subtotals(values[::step]):
            yield np.arange(size)[::step], _HALF
        if grouped is not None and _adds_up(values[grouped[::step]]):
            order = np.argsort(groups, kind="stable")
            blocks = [
                each[::step] for each in np.split(order, np.flatnonzero(np.diff(groups[order])) + 1)
            ]
            if all(_adds_up(values[each]) for each in blocks) and _implausible(
                [values[each] for each in blocks[:_MOST_GROUPS]]
            ):
                yield grouped[::step], f"{adds_up}, and each group has such a row"


def _in_series(series: Labels, line: Integers, others: Integers) -> bool:
    name, *rest = (series.name(code) for code in series.codes[[*line, *others]])
    return continues_series(name, rest)


def _has_subtotals(block: Floats) -> bool:
    """Say whether the last line is a grand total of the rest, which has subtotals at one end."""
    rest = np.nan_to_num(block[:-1])
    if not close(_sums(rest), 2 * np.nan_to_num(block[-1]), _EXACT).all():
        return False
    amounts = rest.sum(axis=1)
    if (amounts < 0).any() or _denominator(amounts[:_MOST_TERMS] / amounts.sum()) < 40:
        return False
    # A subtotal stands before its parts, or else somewhere after them, as Q1 may after December.
    for run in (amounts, amounts[::-1]):
        before, after = np.cumsum(run[1:])[1:], np.cumsum(run)[1:_MOST_TERMS]
        later = (close(run[k + 2 :], part, _EXACT).any() for k, part in enumerate(after) if part)
        if (run[0] and close(before, run[0], _EXACT).any()) or any(later):
            return True
    return False


def _sums(block: Floats) -> Floats:
    sums = block.sum(axis=0)
    return np.asarray(np.nansum(block, axis=0) if np.isnan(sums).any() else sums)


def _adds_up(block: Floats) -> bool:
    """Say whether the last line is the sum of the rest, allowing for rounding."""
    if len(block) < 3:
        return False
    claims, sums = np.nan_to_num(block[-1]), _sums(block[:-1])
    if close(claims, sums, _EXACT).all():
        return True
    # Numbers of both signs often come near their sum, so they get no allowance.
    if not close(claims, sums, _FAR).all() or ((block < 0).any() and (block > 0).any()):
        return False
    digits = last_digits(np.nan_to_num(block[-_MOST_TERMS:]), 9)
    # Errors of rounding cancel in part. These are three standard deviations of their sum, where
    # all were rounded to one decimal place, and where each was rounded to three digits or more.
    to_decimals = np.minimum(digits.min(axis=0), 1) * 0.87 * len(block) ** 0.5
    to_digits = np.minimum(0.87 * np.sqrt((digits**2).sum(axis=0)), _THREE_DIGITS * np.abs(claims))
    slack = np.maximum(np.maximum(to_decimals, to_digits), _EXACT * np.abs(claims))
    return bool((np.abs(claims - sums) <= slack).all())


def _implausible(blocks: list[Floats]) -> bool:
    """Say whether the last line of each block adds up three or more too well for chance.

    A sum of n units is hit about once in n tries, and each term past the second makes so large a
    value about four times rarer. Proportions that recur, as 25, 25, 50 might, count once.
    """
    # A series that doubles, as 1, 1, 2, 4, 8 does, adds up at every step.
    if not all(_adds_up(block) and not _doubles(block) for block in blocks):
        return False
    chances: dict[tuple[float, ...], float] = {}
    for column in (column for block in blocks for column in np.nan_to_num(block.T)):
        # Terms as small as the mismatch are no evidence: 940.13 is near 940.12 + 0.03 + 0.01.
        error = abs(column[-1] - column[:-1].sum())
        terms = column[:-1][np.abs(column[:-1]) > 10 * error][:_MOST_TERMS]
        if len(terms) > 2 and column[-1]:
            shares = terms / column[-1]
            hit = max(1 / _denominator(shares), 3 * error / abs(column[-1]))
            chances[tuple(shares.round(9))] = hit / 4.0 ** (len(terms) - 2)
        if np.prod([*chances.values()]) < _IMPLAUSIBLE:
            return True
    return False


def _doubles(block: Floats) -> bool:
    first = np.nan_to_num(block[:, 0])
    return bool(
        len(first) > 4 and first[-3] and close(first[-3:], first.cumsum()[-4:-1], _EXACT).all()
    )


def _denominator(shares: Floats) -> int:
    return common_denominator(shares) or MOST_DENOMINATOR
