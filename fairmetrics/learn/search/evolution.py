"""The generations of a search.

Each step depends only on the plan and on the archive so far, so a search that is resumed from its
checkpoint ends exactly where an unbroken one does.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from rich.console import Console
from rich.progress import Progress

from fairmetrics.files import FilePath
from fairmetrics.learn.search.archive import Archive, Trial, non_dominated
from fairmetrics.learn.search.episodes import (
    CHOICE,
    EVALUATION,
    SETUP,
    TRIAL,
    Env,
    Vector,
    draw_seeds,
    estimate,
    mean_return,
)
from fairmetrics.learn.search.forecast import choose
from fairmetrics.learn.search.scalarised import (
    Trainer,
    new_network,
    read_parameters,
    write_parameters,
)

WarmStart = Callable[[Any, Vector], object]
_MOST_PARENTS = 48
_FEW_EPISODES = 8
# When two ways of acting are compared, every objective counts a little, to break ties.
_TIE_BREAK = 0.01


@dataclass(frozen=True)
class Plan:
    population: Vector  # the first weights, a row for each policy
    generations: int
    steps: int  # of one training run
    adapt: bool
    scale: Vector | None
    eval_episodes: int
    seed: int


class Evolution:
    """Fills an archive: first the starting policies, then as many again in each generation."""

    def __init__(
        self,
        plan: Plan,
        envs: Sequence[Env],
        ppo: dict[str, Any],
        warm_start: WarmStart | None,
        checkpoint: FilePath | None,
    ) -> None:
        self._plan, self._envs, self._size = plan, envs, len(plan.population)
        # Policies on one objective alone mark the ends of the front. They keep their weights and
        # their turns while they move, because the forecast would drop them when progress is slow.
        self._anchors = np.flatnonzero(plan.population.max(axis=1) == 1)[: self._size // 2]
        self._warm_start, self._checkpoint = warm_start, checkpoint
        self._trainer = Trainer(envs, **ppo, seed=self._seed(SETUP))
        self._typical = self._trainer.typical_reward(self._seed(SETUP))

    def run(self, archive: Archive, show_progress: bool) -> None:
        size, generations, steps = self._size, self._plan.generations, self._plan.steps
        with Progress(console=Console(stderr=True), disable=not show_progress) as progress:
            done = max(len(archive.trials) - size, 0) * steps
            task = progress.add_task("Searching", total=generations * size * steps, completed=done)
            for weights in self._plan.population[len(archive.trials) :]:
                self._start(archive, weights)
            for run in range(len(archive.trials) - size, generations * size):
                parent, weights = self._next_pair(archive)
                self._train(archive, parent, weights, lambda n: progress.advance(task, n))
                if show_progress and (run + 1) % size == 0:
                    front = len(archive.front())
                    progress.print(f"Run {run + 1} of {generations * size}: {front} on the front")

    def _next_pair(self, archive: Archive) -> tuple[int, Vector]:
        """Return the trial to train further, and the weights to train it on."""
        trials, size = archive.trials, self._size
        last, place = trials[-size], len(trials) % size
        if last.parent is None or not self._plan.adapt:
            return len(trials) - size, last.weights
        is_anchor = place in self._anchors and (last.weights == self._plan.population[place]).all()
        has_settled = last.parent >= size and (last.returns == trials[last.parent].returns).all()
        if (last.learning or is_anchor) and not (last.collapsed or has_settled):
            return len(trials) - size, last.weights
        rng = np.random.default_rng(self._seed(CHOICE, len(trials)))
        return choose(
            archive, rng.permutation(self._parents(archive))[:_MOST_PARENTS].tolist(), rng
        )

    def _parents(self, archive: Archive) -> list[int]:
        """Return the starts, the front and the latest trials, unless they have collapsed."""
        every = range(len(archive.trials))
        wanted = {*every[: self._size], *every[-self._size :], *archive.front()}
        return sorted(index for index in wanted if not archive.trials[index].collapsed)

    def _candidates(self, archive: Archive) -> list[int]:
        """Return the trials to keep. Those just behind the front may only have been unlucky."""
        returns, every = archive.returns(), range(len(archive.trials))
        best = non_dominated(returns, ties=True)
        behind = non_dominated({index: returns[index] for index in every if index not in best})
        kept = {*every[: self._size], *every[-self._size :], *best, *behind}
        return sorted(kept & set(archive.parameters))

    def _start(self, archive: Archive, weights: Vector) -> None:
        seed = self._seed(TRIAL, len(archive.trials))
        policy = new_network(self._envs[0], **archive.network, seed=seed, device="cpu")
        if self._warm_start:
            self._warm_start(policy, weights.copy())
        write_parameters(self._trainer.model.policy, read_parameters(policy))
        self._record(archive, None, weights, [])

    def _train(
        self, archive: Archive, parent: int, weights: Vector, advance: Callable[[int], None]
    ) -> None:
        steps, seed = self._plan.steps, self._seed(TRIAL, len(archive.trials))
        write_parameters(self._trainer.model.policy, archive.parameters[parent])
        worth = weights / archive.scale
        if self._plan.scale is None:
            # One step of a long episode is so small a share of the range that the critic's errors
            # would drown it. A common factor makes a typical reward 1, and changes no trade-off.
            worth /= worth @ np.where(self._typical, self._typical, archive.scale)
        played = self._trainer.train(worth, steps, seed, lambda: advance(len(self._envs)))
        self._record(archive, parent, weights, played)

    def _record(
        self, archive: Archive, parent: int | None, weights: Vector, played: list[Vector]
    ) -> None:
        """Evaluate the policy that has just been trained, over the episodes `played`."""
        origin = None if parent is None else archive.trials[parent]
        earlier, later = played[: len(played) // 2], played[len(played) // 2 :]
        self._widen_scale(archive, played)
        # Training sampled its actions, so its later episodes show for free whether that may help.
        hint = (later or [origin.returns]) if origin else None
        returns, deterministic = self._evaluate(archive, weights, hint)
        trial = Trial(parent, weights, 0, returns, deterministic)
        if origin:
            moved = not np.array_equal(returns, origin.returns)
            gained = bool(earlier) and _clearly_better(later, earlier, weights / archive.scale)
            # Episodes that all earn the same leave nothing to learn from, on any weights.
            alike = len(later) >= _FEW_EPISODES and not np.ptp(later, axis=0).any()
            trial = replace(
                trial,
                steps=origin.steps + self._plan.steps,
                learning=moved and gained,
                collapsed=alike or (not moved and self._trainer.is_certain()),
            )
        archive.add(trial, read_parameters(self._trainer.model.policy))
        archive.parameters = {i: archive.parameters[i] for i in self._candidates(archive)}
        if self._checkpoint is not None:
            archive.write(self._checkpoint)

    def _evaluate(
        self, archive: Archive, weights: Vector, hint: list[Vector] | None
    ) -> tuple[Vector, bool]:
        """Return the policy's returns, and False if it earns them by sampling its actions.

        `hint` holds returns like those that sampling would earn. It may save trying it.
        """
        policy, plan = self._trainer.model.policy, self._plan

        def play(deterministic: bool) -> Vector:
            key, steps = (plan.seed, EVALUATION), plan.steps // (8 if deterministic else 2)
            returns = estimate(policy, self._envs, key, deterministic, plan.eval_episodes, steps)
            self._widen_scale(archive, list(returns))
            return returns

        def beats_greedy(returns: ArrayLike, errors: int = 1) -> bool:
            return _clearly_better(returns, greedy, (weights + _TIE_BREAK) / archive.scale, errors)

        greedy = play(deterministic=True)
        # State-dependent noise is no part of the parameters, so it would not survive saving.
        if (hint is None or beats_greedy(hint)) and not getattr(policy, "use_sde", False):
            sampled = play(deterministic=False)
            if beats_greedy(sampled, errors=2):
                return mean_return(sampled), False
        return mean_return(greedy), True

    def _widen_scale(self, archive: Archive, returns: list[Vector]) -> None:
        """Keep the scale at the range of every episode's return so far, unless it was given."""
        if self._plan.scale is None and returns:
            archive.widen_scale(returns)

    def _seed(self, stream: int, index: int = 0) -> int:
        return draw_seeds(1, self._plan.seed, stream, index)[0]


def _clearly_better(first: ArrayLike, second: ArrayLike, worth: Vector, errors: int = 1) -> bool:
    """Say whether the first returns are worth more on average, by so many standard errors."""
    a, b = np.asarray(first) @ worth, np.asarray(second) @ worth
    error = np.sqrt(a.var() / max(len(a) - 1, 1) + b.var() / max(len(b) - 1, 1))
    return bool(a.mean() - b.mean() > errors * error + 1e-9 * abs(b.mean()))
