"""The last stage of a search: choose the front, and measure it, on episodes that no policy met."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from scipy.optimize import linprog
from stable_baselines3.common.policies import BasePolicy

from fairmetrics.learn.search.archive import Archive, non_dominated
from fairmetrics.learn.search.episodes import FINAL, Env, Vector, estimate, mean_return
from fairmetrics.learn.search.scalarised import write_parameters

_FLOAT32, _FLOAT64 = 2e-7, 1e-13  # the relative error of a sum of such rewards
_NEGLIGIBLE = 1e-5  # of an objective's range


def choose_front(
    archive: Archive, envs: Sequence[Env], fewest: int, spare_steps: int, seed: int, device: str
) -> dict[int, Vector]:
    """Return the front among the trials whose parameters were kept, with its fresh returns.

    Each round plays new seeds and drops the dominated. The returns are those of the first round,
    after the opening one, that drops nobody: so they selected nothing. A policy plays `fewest`
    episodes in a round, or more while they are so short that the round fits in `spare_steps`.
    """
    networks: dict[bool, BasePolicy] = {}  # the archive's own, and that of inherited trials
    # Where all of training met no randomness, more episodes would only repeat themselves.
    capped = not archive.memory.get("is_random", True)

    def play(index: int, number: int, steps: int) -> Vector:
        trial = archive.trials[index]
        if (own := trial.network is None) not in networks:
            networks[own] = archive.restore(index, envs[0], device)
        write_parameters(policy := networks[own], archive.parameters[index])
        key = seed, FINAL, number
        return estimate(policy, envs, key, trial.deterministic, fewest, steps, capped)

    chosen, number = sorted(archive.parameters), 0
    while True:
        played = {index: play(index, number, spare_steps // len(chosen)) for index in chosen}
        front = non_dominated({index: mean_return(each) for index, each in played.items()})
        for index in _ahead_by_rounding({i: front[i] for i in front if not _varies(played[i])}):
            del front[index]
        steady = {i: front[i] / archive.scale for i in front if archive.trials[i].deterministic}
        for index in set(front) - set(steady):
            if steady and _is_a_mixture(played[index] / archive.scale, list(steady.values())):
                del front[index]
        if number and len(front) == len(chosen):
            return front
        chosen, number = sorted(front), number + 1


def _varies(played: Vector) -> bool:
    return bool(np.ptp(played, axis=0).any())


def _ahead_by_rounding(returns: dict[int, Vector]) -> list[int]:
    """Return the entries that another matches or beats, but for errors like that of 0.1 + 0.2."""
    points, kept = np.array(list(returns.values())), np.ones(len(returns), bool)
    for place, own in enumerate(points):
        # Rewards may be float32, but a small difference counts if the whole range is small.
        single = np.minimum(_FLOAT32 * np.abs(own), _NEGLIGIBLE * np.ptp(points, axis=0))
        slack = np.maximum(single, _FLOAT64 * np.abs(points).max(axis=0))
        kept[place] = (points[kept] >= own - slack).all(axis=1).sum() == 1
    return list(compress(returns, ~kept))


def _is_a_mixture(played: Vector, others: list[Vector]) -> bool:
    """Say whether drawing lots among the other returns does as well as these episodes, or nearly.

    A policy that is halfway through a change of mind is such a lottery, and no new trade-off.
    """
    floor = played.mean(axis=0) - 2 * played.std(axis=0) / np.sqrt(len(played))
    lots = np.ones((1, len(others)))
    return bool(linprog(0 * lots[0], -np.transpose(others), -floor, lots, [1]).success)
