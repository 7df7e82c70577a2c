"""The last stage of a search: choose the front, and measure it, on episodes that no policy met."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linprog

from fairmetrics.learn.search.archive import Archive, non_dominated
from fairmetrics.learn.search.episodes import FINAL, Env, Vector, estimate, mean_return
from fairmetrics.learn.search.scalarised import new_network, write_parameters


def choose_front(
    archive: Archive, envs: Sequence[Env], fewest: int, spare_steps: int, seed: int, device: str
) -> dict[int, Vector]:
    """Return the front among the trials whose parameters were kept, with its fresh returns.

    Each round plays new seeds and drops the dominated. The returns are those of the first round,
    after the opening one, that drops nobody: so they selected nothing. A policy plays `fewest`
    episodes in a round, or more while they are so short that the round fits in `spare_steps`.
    """
    policy = new_network(envs[0], **archive.network, device=device)

    def play(index: int, number: int, steps: int) -> Vector:
        write_parameters(policy, archive.parameters[index])
        deterministic = archive.trials[index].deterministic
        return estimate(policy, envs, (seed, FINAL, number), deterministic, fewest, steps)

    chosen, number = sorted(archive.parameters), 0
    while True:
        played = {index: play(index, number, spare_steps // len(chosen)) for index in chosen}
        front = non_dominated({index: mean_return(each) for index, each in played.items()})
        steady = {i: front[i] / archive.scale for i in front if archive.trials[i].deterministic}
        for index in set(front) - set(steady):
            if steady and _is_a_mixture(played[index] / archive.scale, list(steady.values())):
                del front[index]
        if number and len(front) == len(chosen):
            return front
        chosen, number = sorted(front), number + 1


def _is_a_mixture(played: Vector, others: list[Vector]) -> bool:
    """Say whether drawing lots among the other returns does as well as these episodes, or nearly.

    A policy that is halfway through a change of mind is such a lottery, and no new trade-off.
    """
    floor = played.mean(axis=0) - 2 * played.std(axis=0) / np.sqrt(len(played))
    lots = np.ones((1, len(others)))
    return bool(linprog(0 * lots[0], -np.transpose(others), -floor, lots, [1]).success)
