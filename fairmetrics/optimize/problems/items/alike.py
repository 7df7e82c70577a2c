"""Even splits among agents who have the same values, by subset sums."""

import time
from collections.abc import Iterator

import numpy as np

from fairmetrics.items.instance import Floats, Instance, Integers

_TRIES = 300
# The most sums that a table holds for each copy, and for all the tables of all the tries.
_MOST_SUMS, _MOST_WORK = 2**22, 2**34
_MOST_COPIES = 2000


def rough_step(values: Floats) -> tuple[float, float]:
    """Return a step of which every value is a multiple, or 0, and how far one may be from it.

    The exact `common_step` is far slower, and takes a value's rounding for a tiny step.
    """
    sizes = np.unique(np.abs(values))
    largest, rests = float(sizes[-1]), np.diff(sizes, prepend=0.0)
    # Euclid's algorithm. Each guess is fitted to the largest value, which holds its error down.
    while (rests := rests[rests > 1e-7 * largest]).size:
        guess = float(rests.min())
        step = largest / round(largest / guess)
        if (error := np.abs(sizes - np.rint(sizes / step) * step).max()) <= 1e-11 * largest:
            return step, float(error)
        rests = np.abs(sizes - np.rint(sizes / guess) * guess)
    return 0.0, 0.0


def are_alike(instance: Instance) -> bool:
    return bool((instance.values == instance.values[0]).all())


def even_splits(instance: Instance, deadline: float) -> Iterator[Integers]:
    """Yield the most even of many splits, if the agents are alike and free to hold anything."""
    if (
        not instance.unlimited
        or instance.has_goods == instance.has_chores
        or not are_alike(instance)
    ):
        return
    if not 0 < (copies := int(instance.copies.sum())) <= _MOST_COPIES:
        return
    items = np.repeat(np.arange(len(instance.items)), instance.copies)
    values, claims = np.abs(instance.values[0, items]), instance.entitlements
    if not (share := values.sum() * claims.max() / claims.sum()):
        return
    unit = max(rough_step(values)[0], share / min(_MOST_SUMS, _MOST_SUMS * 64 // copies))
    sizes = np.rint(values / unit).astype(np.int64)
    rng, best, least = np.random.default_rng(0), None, np.inf
    work = copies * len(claims) * max(share / unit, 2**15)
    for attempt in range(int(np.clip(_MOST_WORK // work, 1, _TRIES))):
        # The small copies are kept for last, when they are needed to make the sums come out.
        order = np.argsort(sizes * np.exp(rng.normal(0, 0.3 * bool(attempt), copies)))
        if (owners := _peeled(sizes, order.tolist(), claims, deadline)) is None:
            break
        levels = np.bincount(owners, sizes, len(claims)) * claims.min() / claims
        if (spread := levels.std()) < least:
            best, least = owners, spread
        if np.ptp(levels) <= 1:
            break
    if best is not None:
        held = np.zeros(instance.values.shape, dtype=np.int64)
        np.add.at(held, (best, items), 1)
        yield held


def _peeled(sizes: Integers, left: list[int], claims: Floats, deadline: float) -> Integers | None:
    """Give each agent in turn the last copy, and others that bring them closest to a fair share."""
    owners, size = np.full(len(sizes), len(claims) - 1), sizes.tolist()
    for agent in range(len(claims) - 1):
        if time.monotonic() > deadline:
            return None
        if not left:
            break
        share = round(sizes[left].sum() * claims[agent] / claims[agent:].sum())
        owners[first := left.pop()] = agent
        if (wanted := share - size[first]) <= 0:
            continue
        # Bit s of the table's entry k says whether some of the last k copies add up to s.
        table, mask = [1], (1 << 2 * wanted) - 1
        for copy in reversed(left):
            if table[-1] >> wanted & 1:
                break
            table.append(table[-1] | (table[-1] << min(size[copy], 2 * wanted)) & mask)
        total, top = _nearest_bit(table[-1], wanted), len(left)
        for count in range(len(table) - 1, 0, -1):
            if not table[count - 1] >> total & 1:
                owners[copy := left[top - count]] = agent
                total -= size[copy]
        left = [copy for copy in left if owners[copy] != agent]
    return owners


def _nearest_bit(bits: int, place: int) -> int:
    below, higher = (bits & (2 << place) - 1).bit_length() - 1, bits >> place
    above = place + (higher & -higher).bit_length() - 1
    return above if higher and above - place < place - below else below
