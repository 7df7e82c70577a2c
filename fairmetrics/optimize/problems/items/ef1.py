"""Allocations that are envy-free up to one item, by picking sequences."""

import heapq
import time

import numpy as np

from fairmetrics.errors import InputError
from fairmetrics.items import Bundles, Instance
from fairmetrics.items.instance import Integers
from fairmetrics.items.valuing.best_part import valuation_of
from fairmetrics.items.valuing.gaps import is_ef1
from fairmetrics.optimize.problems.items.picking import Picking
from fairmetrics.optimize.problems.items.totals import has_time_for_flow
from fairmetrics.optimize.solvers.program import InfeasibleError, UnsolvedError

_ORDERS_TRIED = 50
# The integer program has a column for each pair of agents and each item.
_MOST_DROPS = 250_000


def envy_free_up_to_one(instance: Instance, deadline: float) -> Integers:
    """Return the copies that each agent holds. Where no theorem vouches for them, a check does."""
    order = list(range(len(instance.agents)))
    shared_seats = instance.one_each and instance.copies.max() > 1
    limited = instance.restricted or instance.counted or shared_seats
    if not limited and not (instance.weighted and instance.has_goods and instance.has_chores):
        return _picked(instance, order)
    rng, found = np.random.default_rng(0), []
    for _ in range(_ORDERS_TRIED):
        turns = _picked(instance, order)
        candidates = [turns, *_completed(instance, turns, deadline)]
        most = candidates[-1].sum()
        for held in candidates:
            if _serves(instance, held):
                if held.sum() >= most:
                    return held
                found.append(held)
        if time.monotonic() > deadline:
            break
        rng.shuffle(order)
    if found:
        return max(found, key=np.sum)
    return _by_program(instance, deadline, limited)


def _by_program(instance: Instance, deadline: float, limited: bool) -> Integers:
    cause = "these limits" if limited else "goods mixed with chores under unequal entitlements"
    verdict = f"was found, and no method here guarantees one for {cause}"
    if len(instance.agents) * instance.values.size <= _MOST_DROPS:
        from fairmetrics.optimize.problems.items.program import fullest_ef1

        try:
            if _serves(instance, held := fullest_ef1(instance, deadline)):
                return held
        except InfeasibleError:
            if _envies_whole_bundles(instance):
                verdict = f"exists for {cause}"
        except UnsolvedError:
            if time.monotonic() >= deadline:
                verdict = "was found within the time limit"
    raise InputError(
        f"No allocation that is ef1 {verdict}. "
        f"Drop the {'limits' if limited else 'entitlements'}, or use -m leximin."
    )


def _envies_whole_bundles(instance: Instance) -> bool:
    """Say whether envy is as the program counts it, and not that of a part that one may hold."""
    same_room = instance.capacities is None or not np.ptp(instance.capacities)
    return same_room and (instance.forbidden is None or not instance.has_chores)


def _serves(instance: Instance, held: Integers) -> bool:
    return instance.admits(held) and is_ef1(valuation_of(Bundles.from_matrix(instance, held)))


def _completed(instance: Instance, turns: Integers, deadline: float) -> list[Integers]:
    """Where turns end in a corner, change the fewest picks to meet the limits and give out most."""
    full = turns.sum() >= instance.most_copies
    if (full and instance.admits(turns)) or instance.conflicts:
        return []
    if not (instance.counted and has_time_for_flow(instance, deadline)):
        return []
    from fairmetrics.optimize.problems.items.transport import Transport

    transport = Transport(instance, instance.allowed)
    transport.minimize(transport.costs(idle=1.0))
    transport.minimize(transport.costs(pairs=np.where(turns[instance.allowed], -1.0, 0.0)))
    transport.minimize(transport.costs(pairs=-instance.values[instance.allowed]))
    return [transport.held()]


def _picked(instance: Instance, order: list[int]) -> Integers:
    """Deal what nobody wants, and then the goods in the opposite order: double round-robin."""
    picking = Picking(instance)
    deal = picking.take_turns if not instance.weighted else lambda who: picking.by_need(who, False)
    if instance.has_chores:
        unwanted = instance.values.max(axis=0) <= 0
        picking.offer(unwanted)
        for agent in _chore_turns(instance, order, int(instance.usable_copies[unwanted].sum())):
            picking.pick(agent)
        picking.offer(~unwanted, above=0.0)
        deal(order)
        picking.offer(np.ones_like(unwanted))
    deal(order)
    return picking.held


def _chore_turns(instance: Instance, order: list[int], chores: int) -> list[int]:
    """Return the turns that as many goods would get, last first."""
    entitlements = instance.entitlements.tolist()
    queue, turns = [(0.0, place, 0, agent) for place, agent in enumerate(order)], []
    for _ in range(chores):
        _, place, taken, agent = queue[0]
        heapq.heapreplace(queue, ((taken + 1) / entitlements[agent], place, taken + 1, agent))
        turns.append(agent)
    return turns[::-1]
