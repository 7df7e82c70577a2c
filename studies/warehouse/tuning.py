"""Tune the weights that rules give to the terms of a location, for speed alone."""

from collections.abc import Callable, Iterable

import numpy as np

from fairmetrics.envs.warehouse import EFFICIENCY, Rule, Warehouse, column, nearest, workload_aware
from fairmetrics.envs.warehouse.features import Indices, Observation, Values
from fairmetrics.envs.warehouse.rules import expected_wait
from fairmetrics.learn.search.episodes import draw_seeds
from fairmetrics.rewards.sb3.vec_env import stack

from .credit import PromptCredit
from .warm_start import chances

Weights = dict[str, float]
# The terms of `congestion_aware`, and how widely the first guesses at their weights spread.
RULE_TERMS = {"wait": 3, "robots_here": 8, "aisle_pickers": 8, "other_picker_time": 1}
# The distance is the unit, and the other two are all but constant where a location is available.
_LEFT_OUT = ("picker_distance", "other_picker_here", "claimant_distance")
EVERY_TERM = ("wait", *(name for name in EFFICIENCY if name not in _LEFT_OUT))
_ENVS, _HORIZON = 32, 60


def linear(strength: float, weights: Weights) -> Rule:
    """Return `workload_aware(strength)` with more terms, in metres for each unit."""
    base, metres = workload_aware(strength), np.array([*weights.values()])
    return Rule(lambda observation: base.cost(observation) + _terms(observation, weights) @ metres)


def cross_entropy(rounds: int, steps: int) -> Weights:
    """Tune the rule from the nearest rule: try weights at random, and move to the best quarter."""
    floors, rng = _Floors(rounds * steps, 0), np.random.default_rng(0)
    means, spread = [np.zeros(len(RULE_TERMS))], np.array([*RULE_TERMS.values()])
    guesses = np.empty((_ENVS, len(RULE_TERMS), 1))
    each = Rule(lambda seen: nearest.cost(seen) + (_terms(seen, RULE_TERMS) @ guesses)[..., 0])
    for _ in range(rounds):
        guesses[..., 0] = rng.normal(means[-1], spread, guesses.shape[:2])
        best = guesses[floors.run(each, steps).sum(axis=0).argsort()[: _ENVS // 4], :, 0]
        means.append(best.mean(axis=0))
        # Guesses that lie too close together differ by less than the noise.
        spread = np.maximum(best.std(axis=0), np.abs(means[-1]) / 4)
    return _rounded(RULE_TERMS, np.mean(means[(rounds + 1) // 2 :], axis=0))


def policy_iteration(start: Weights, rounds: int, steps: int) -> Weights:
    """Tune a weight for every term, which would take the cross-entropy method far longer.

    Pickers follow a noisy version of the rule. A regression then finds how much time each term of
    their choices cost over the next decisions, and those costs are the next weights.
    """
    metres = np.array([start.get(term, 0) for term in EVERY_TERM])
    for number in range(1, rounds + 1):
        seconds = _regress(linear(0, _rounded(EVERY_TERM, metres)), steps, number)
        metres = metres + (seconds[1:] / seconds[0] - metres) / number
    return _rounded(EVERY_TERM, metres)


class _Floors:
    """Warehouses that run side by side, with work for more than `steps` steps."""

    def __init__(self, steps: int, seed: int) -> None:
        self._envs = [PromptCredit(Warehouse(picks=steps + 1_000)) for _ in range(_ENVS)]
        seeds = draw_seeds(_ENVS, seed)
        self._seen = [env.reset(seed=one)[0] for env, one in zip(self._envs, seeds, strict=True)]

    def run(self, choose: Callable[[Observation], Indices], steps: int) -> Values:
        """Go on for some steps, and return the seconds that each cost in each warehouse."""
        costs = []
        for _ in range(steps):
            played = map(PromptCredit.step, self._envs, choose(stack(self._seen)))
            self._seen, rewards, *_ = zip(*played, strict=True)
            costs.append(-np.array(rewards)[:, 0])
        return np.array(costs)


def _regress(rule: Rule, steps: int, seed: int) -> Values:
    """Return the seconds that a metre's walk costs, and then those of a unit of each term."""
    names, rows, rng = ["picker_distance", *EVERY_TERM], [], np.random.default_rng(seed)

    def choose(seen: Observation) -> Indices:
        likely, terms = chances(rule, seen), _terms(seen, names)
        actions = rng.multinomial(1, likely).argmax(axis=1)
        usual = np.einsum("er,ert->et", likely, terms)
        # The usual choice explains part of what follows, and so takes noise out of the fit.
        rows.append(np.hstack([terms[range(_ENVS), actions] - usual, usual, np.ones((_ENVS, 1))]))
        return actions

    costs = _Floors(steps, seed).run(choose, steps)
    ahead = np.lib.stride_tricks.sliding_window_view(costs, _HORIZON, axis=0).sum(axis=-1)
    return np.linalg.lstsq(np.vstack(rows[: len(ahead)]), ahead.ravel())[0][: len(names)]


def _terms(observation: Observation, names: Iterable[str]) -> Values:
    """Return a last axis of the terms, in which a distance to something absent is 0."""
    terms = [expected_wait(observation) if n == "wait" else column(observation, n) for n in names]
    return np.maximum(np.stack(terms, axis=-1), 0)


def _rounded(terms: Iterable[str], metres: Values) -> Weights:
    return {term: float(f"{value:.2g}") for term, value in zip(terms, metres, strict=True)}
