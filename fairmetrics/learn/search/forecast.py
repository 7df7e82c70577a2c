"""Predict which policy, trained on which weights, will add most to the front.

A Gaussian process learns from the runs so far how a policy's returns move, given where they start
and the weights. The pair with the largest expected gain in hypervolume is trained next.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import cdist
from scipy.stats import qmc

from fairmetrics.learn.search.archive import Archive
from fairmetrics.learn.search.episodes import Vector

_WEIGHTS_TRIED, _SAMPLES, _DIRECTIONS = 24, 32, 256
_LENGTH_SCALES, _NOISE_SHARES = (0.25, 0.5, 1.0, 2.0), (0.01, 0.1, 0.3, 1.0)
# The reference point lies this share of the front's range below it, so that its ends count too.
_MARGIN = 0.5


def spread_weights(count: int, objectives: int) -> Vector:
    """Return weights that sum to 1 and lie far apart, starting with each objective alone."""
    if count == 1 or objectives == 1:
        return np.full((count, objectives), 1 / objectives)
    if objectives == 2:
        share = np.linspace(0, 1, count)
        return np.column_stack([1 - share, share])
    # Farthest-point sampling from quasi-random points on the simplex.
    cloud = -np.log(qmc.Halton(objectives, scramble=False).random(64 * count + 1)[1:])
    cloud = np.vstack([np.ones(objectives), cloud])
    cloud /= cloud.sum(axis=1, keepdims=True)
    chosen = np.eye(objectives)[:count]
    while len(chosen) < count:
        chosen = np.vstack([chosen, cloud[cdist(cloud, chosen).min(axis=1).argmax()]])
    return chosen


def choose(
    archive: Archive, parents: Sequence[int], rng: np.random.Generator
) -> tuple[int, Vector]:
    """Return the parent and the weights with the largest expected gain in hypervolume."""
    trials, objectives = archive.trials, len(archive.scale)
    points = _normalised(archive)
    runs = [i for i, trial in enumerate(trials) if trial.parent is not None]
    origins = [trial.parent for trial in trials if trial.parent is not None]
    # Training time is an input too, since a policy that has trained for long has less to gain.
    age = np.log1p([trial.steps / trials[runs[0]].steps for trial in trials]) / 2
    states = np.column_stack([points, age])
    known = np.hstack([states[origins], [trials[run].weights for run in runs]])

    # A concentration below 1 also tries lopsided weights, in case the scale is far off.
    drawn = rng.dirichlet(np.full(objectives, 1 / objectives), _WEIGHTS_TRIED)
    options = np.vstack([np.eye(objectives), drawn])
    parent, weights = np.repeat(parents, len(options)), np.tile(options, (len(parents), 1))
    move, error = _predict(
        known, points[runs] - points[origins], np.hstack([states[parent], weights])
    )
    samples = points[parent] + move + error * rng.standard_normal((_SAMPLES, 1, objectives))

    directions = np.abs(rng.standard_normal((_DIRECTIONS, objectives)))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    gains = _reach(samples, directions) - _reach(points, directions).max(axis=0)
    best = gains.clip(min=0).mean(axis=(0, 2)).argmax()
    return int(parent[best]), weights[best]


def _normalised(archive: Archive) -> Vector:
    """Return every trial's returns, with the reference point at 0 and the best of each at 1."""
    returns = np.array([trial.returns for trial in archive.trials])
    span = np.ptp(list(archive.front().values()), axis=0)
    span = np.where(span > 0, span, np.maximum(returns.std(axis=0), archive.scale))
    points: Vector = 1 + (returns - returns.max(axis=0)) / (span * (1 + _MARGIN))
    return points.clip(min=0)


def _reach(points: Vector, directions: Vector) -> Vector:
    """Return the volume that each point dominates along each ray from the origin.

    The mean over the rays of the largest reach is proportional to the hypervolume, at a cost that
    is linear in the number of objectives.
    """
    objectives = directions.shape[1]
    lengths = np.full((*points.shape[:-1], len(directions)), np.inf, dtype=np.float32)
    for k in range(objectives):
        np.minimum(lengths, points[..., k, None] / directions[:, k], out=lengths)
    volumes: Vector = (lengths.clip(min=0) / np.float32(np.sqrt(objectives))) ** objectives
    return volumes


def _predict(known: Vector, moves: Vector, asked: Vector) -> tuple[Vector, Vector]:
    """Return the expected move at each asked input, and its standard error, by objective."""
    among, across = cdist(known, known, "sqeuclidean"), cdist(asked, known, "sqeuclidean")
    mean, error = np.zeros((2, len(asked), moves.shape[1]))
    best = np.full(moves.shape[1], np.inf)
    # Each objective takes the length scale and the noise that explain its moves best.
    for length, noise in product(_LENGTH_SCALES, _NOISE_SHARES):
        factor = cho_factor(np.exp(-among / (2 * length**2)) + noise * np.eye(len(known)))
        solved, kernel = cho_solve(factor, moves), np.exp(-across / (2 * length**2))
        variance = np.maximum((moves * solved).mean(axis=0), 1e-4)
        misfit = np.log(variance) + 2 * np.log(factor[0].diagonal()).mean()
        unexplained = 1 - (kernel * cho_solve(factor, kernel.T).T).sum(axis=1)
        better, best = misfit < best, np.minimum(misfit, best)
        mean[:, better] = (kernel @ solved)[:, better]
        error[:, better] = np.sqrt(np.outer(unexplained.clip(min=0), variance))[:, better]
    return mean, error
