"""The search for deterministic environments: one network imitates the non-dominated episodes.

Given an episode's return as its target, the network learns to repeat that episode. No weighted sum
is involved, so hollows in the front are as easy to reach as the rest. Each round depends only on
the archive so far, so a resumed search ends exactly where an unbroken one does.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from rich.console import Console
from rich.progress import Progress
from scipy.spatial.distance import cdist
from stable_baselines3.common.preprocessing import preprocess_obs

from fairmetrics.files import FilePath
from fairmetrics.learn.search.archive import Archive, Trial, non_dominated
from fairmetrics.learn.search.conditioning import conditioned_network
from fairmetrics.learn.search.episodes import (
    SETUP,
    TRIAL,
    Env,
    Vector,
    count_objectives,
    draw_seeds,
)
from fairmetrics.learn.search.replay import Episode, Player, Script
from fairmetrics.learn.search.scalarised import new_network, read_parameters, write_parameters

_PROBES, _ROUNDS, _SHORTEST_ROUND = 16, 30, 1000
_FEWEST_KEPT, _MOST_KEPT, _MOST_SAMPLING = 16, 256, 8
_UPDATES, _BATCH, _LEARNING_RATE = 150, 256, 3e-3
_EXTRA_LESSONS = 6
_SURE = 0.8  # imitation stops once every action of a batch is this likely
_NOISE = 0.05  # of a continuous action's range, while exploring


class Conditioned:
    """Fills an archive with policies whose returns a replay has confirmed.

    It gives up if the environment proves random within `patience` steps, unless that is None.
    """

    def __init__(
        self, envs: Sequence[Env], total_steps: int, seed: int, patience: int | None, device: str
    ) -> None:
        self._env, self._player = envs[0], Player(envs)
        self._total, self._seed, self._patience, self._device = total_steps, seed, patience, device
        self._round = max(total_steps // _ROUNDS, _SHORTEST_ROUND)
        self._is_continuous = isinstance(self._env.action_space, spaces.Box)
        self._kept: list[Episode] = []

    def begin(self, settings: dict[str, Any], translated: list[str]) -> Archive | None:
        """Return a new archive, or None if replays of random actions are reason to give up."""
        self._player.seed(seed := draw_seeds(1, self._seed, SETUP)[0])
        probes: list[Episode] = []
        # One episode gives most random environments away, and episodes may be long.
        for count in (1, _PROBES - 1):
            most = self._total if probes else np.inf
            played = [episode for _, episode in self._player.play([Script()] * count, most=most)]
            self._player.replay(played)
            if self._patience is not None and self._player.is_random:
                return None
            probes += played
        objectives = count_objectives(self._env)
        network = conditioned_network(self._env.observation_space, objectives)
        archive = Archive(
            settings, network, np.ones(objectives), method="conditioned", translated=translated
        )
        self._policy: Any = new_network(self._env, **network, seed=seed, device=self._device)
        self._fit_units(probes)
        self._keep(archive, probes)
        self._remember(archive, steps=0)
        return archive

    def run(self, archive: Archive, checkpoint: FilePath | None, show_progress: bool) -> bool:
        """Spend the budget, and return False on giving up. `memory["steps"]` is what was spent."""
        self._policy = new_network(self._env, **archive.network, device=self._device)
        write_parameters(self._policy, archive.memory["parameters"])
        self._kept = [Episode(*each) for each in archive.memory["episodes"]]
        player, steps = self._player, archive.memory["steps"]
        with Progress(console=Console(stderr=True), disable=not show_progress) as progress:
            task = progress.add_task("Searching", total=self._total, completed=steps)
            while steps < self._total:
                player.seed(seed := draw_seeds(1, self._seed, TRIAL, steps)[0])
                torch.manual_seed(seed)
                player.steps, player.is_random = steps, archive.memory.get("is_random", False)
                played = list(takewhile(lambda _: not self._must_stop(), self._explore(steps)))
                steps = archive.memory["steps"] = player.steps
                if not self._must_stop():
                    player.replay(self._keep(archive, played))
                    self._imitate(self._kept, repeats=False)
                    self._confirm(archive, steps)
                    player.steps = steps  # confirming is evaluation, which comes on top
                if self._must_stop():
                    return False
                if steps == self._total:
                    self._catch_up(archive)
                    self._add_sampling_policies(archive)
                self._remember(archive, steps)
                # The last round is written with the final choice, which measures its policies.
                if checkpoint is not None and steps < self._total:
                    archive.write(checkpoint)
                progress.update(task, completed=steps)
        return True

    def _must_stop(self) -> bool:
        player, patience = self._player, self._patience
        return patience is not None and player.is_random and player.steps <= patience

    def _explore(self, steps: int) -> Iterator[Episode]:
        """Play a round of episodes, each of which leaves a kept one somewhere along its way."""
        rng, guides = self._player.rng, self._kept.copy()
        targets = [guide.returns for guide in guides]
        longest = max(len(guide.actions) for guide in guides)

        def scripts() -> Iterator[Script]:
            while self._player.steps < steps + self._round:
                own, other = rng.integers(len(guides), size=2)
                cut = int(rng.integers(len(guides[own].actions)))
                # Most detours are short, and a few are longer than any kept episode.
                detour = int((4 * longest + 16) ** rng.random() ** 2) - (rng.random() < 0.1)
                target = targets[own if rng.random() < 0.5 else other]
                yield Script(guides[own], cut, detour, rng.random() < 0.5, target)

        played = self._player.play(scripts(), partial(self._act, False), self._total - steps)
        return (episode for _, episode in played)

    def _act(self, deterministic: bool, observations: Any, masks: Any, targets: Vector) -> Any:
        options = {} if masks is None else {"action_masks": masks}
        with self._policy.features_extractor.aiming_at(targets):
            return self._policy.predict(observations, deterministic=deterministic, **options)[0]

    def _keep(self, archive: Archive, played: list[Episode]) -> list[Episode]:
        """Keep the non-dominated episodes, and of equal ones the shortest. Return the newcomers."""
        known = set(map(id, self._kept))
        every = sorted(self._kept + played, key=lambda episode: len(episode.actions))
        returns = [episode.returns for episode in every]
        archive.widen_scale(returns)
        best = non_dominated(dict(enumerate(returns)))
        length = np.mean([len(every[index].actions) for index in best])
        self._room = int(np.clip(self._round / length, _FEWEST_KEPT, _MOST_KEPT))
        self._kept = [every[index] for index in _spread_out(best, archive.scale, self._room)]
        return [episode for episode in self._kept if id(episode) not in known]

    def _imitate(self, played: list[Episode], repeats: bool) -> None:
        """Train the network to repeat these episodes.

        Without `repeats`, only the last visit to an observation counts, which cuts out any loop.
        """
        observations, masks, actions, targets, marks = self._table(played)
        rows = np.arange(len(marks))
        if not repeats:
            rows = rows[::-1][np.unique(marks[::-1], axis=0, return_index=True)[1]]
        optimizer = torch.optim.Adam(self._policy.parameters(), _LEARNING_RATE, foreach=True)
        unchecked = len(rows)
        for update in range(_UPDATES):
            optimizer.param_groups[0]["lr"] = _LEARNING_RATE * min(2 - 2 * update / _UPDATES, 1)
            batch = self._player.rng.permutation(rows)[:_BATCH]
            seen = self._policy.obs_to_tensor(_take(observations, batch))[0]
            taken = torch.as_tensor(actions[batch], device=self._policy.device).float()
            with self._policy.features_extractor.aiming_at(targets[batch]):
                choice = self._policy.get_distribution(
                    seen, *([] if masks is None else [masks[batch]])
                )
            if self._is_continuous:
                errors = (choice.mode() - taken.flatten(1)) / self._policy.log_std.detach().exp()
                losses = errors.square().sum(dim=1)
            else:
                losses = -choice.log_prob(taken)
            unchecked = len(rows) if losses.max() > -np.log(_SURE) else unchecked - _BATCH // 4
            if unchecked <= 0:
                break
            optimizer.zero_grad()
            losses.mean().backward()
            optimizer.step()

    def _confirm(self, archive: Archive, steps: int) -> None:
        """Play the network at each target that no policy meets yet, and record what it earns."""
        self._drop_beaten(archive)
        targets = [each.returns for each in self._unmet(archive)]
        self._keep(archive, self._try(archive, targets, steps, deterministic=True))

    def _drop_beaten(self, archive: Archive) -> None:
        """Drop what the last round's policies beat, now that exploration has retested them.

        If it has found chance, they may have been lucky, so all policies until then stay for good.
        """
        if self._player.is_random:
            archive.memory.setdefault("spared", len(archive.trials))
        spared = range(archive.memory.get("spared", 0))
        best = _spread_out(archive.front(), archive.scale, self._room)
        kept = [*spared, *(index for index in best if index not in spared)]
        archive.trials = [archive.trials[index] for index in kept]
        archive.parameters = dict(enumerate(archive.parameters[index] for index in kept))

    def _catch_up(self, archive: Archive) -> None:
        """Practise the episodes that no policy repeats yet, as long ones need more than a round."""
        for _ in range(_EXTRA_LESSONS):
            if self._player.is_random or not (unmet := self._unmet(archive)):
                return
            self._imitate(unmet, repeats=False)
            self._confirm(archive, self._total)

    def _add_sampling_policies(self, archive: Archive) -> None:
        """Offer the final choice a policy that samples, for targets that are still out of reach.

        Where observations hide part of the state, one observation may call for several actions.
        """
        targets = [each.returns for each in self._unmet(archive)]
        if targets and not self._is_continuous:
            self._imitate(self._kept, repeats=True)
            some = _spread_out(dict(enumerate(targets)), archive.scale, _MOST_SAMPLING)
            self._try(archive, [targets[i] for i in some], self._total, deterministic=False)

    def _unmet(self, archive: Archive) -> list[Episode]:
        met = np.reshape([trial.returns for trial in archive.trials], (-1, len(archive.scale)))
        return [each for each in self._kept if not (met >= each.returns).all(1).any()]

    def _try(
        self, archive: Archive, targets: list[Vector], steps: int, deterministic: bool
    ) -> list[Episode]:
        """Record a trial of the network at each target. They share all its other parameters.

        Each plays twice, under different seeds, and the worse return counts.
        """
        network, no_weights = read_parameters(self._policy), np.full(len(archive.scale), np.nan)
        names = [name for name in network if name.endswith("extractor.target")]
        actor = partial(self._act, deterministic)
        first = list(self._player.play([Script(target=target) for target in targets], actor))
        replays = [script._replace(guide=each, cut=len(each.actions)) for script, each in first]
        second = {id(script.target): each for script, each in self._player.play(replays, actor)}
        for script, episode in first:
            returns = np.minimum(episode.returns, second[id(script.target)].returns)
            aim = dict.fromkeys(names, np.asarray(script.target))
            archive.add(Trial(None, no_weights, steps, returns, deterministic), network | aim)
        return [episode for _, episode in first]

    def _remember(self, archive: Archive, steps: int) -> None:
        archive.memory |= {
            "steps": steps,
            "episodes": self._kept,
            "parameters": read_parameters(self._policy),
            "is_random": self._player.is_random,
        }

    def _fit_units(self, probes: list[Episode]) -> None:
        policy, (observations, _, actions, targets, _) = self._policy, self._table(probes)
        some = self._player.rng.permutation(len(actions))[: 4 * _BATCH]
        seen = policy.obs_to_tensor(_take(observations, some))[0]
        extractor = policy.features_extractor
        extractor.state.fit_units(extractor.reader(preprocess_obs(seen, policy.observation_space)))
        extractor.aim.fit_units(torch.as_tensor(targets))
        if self._is_continuous:
            span = np.ptp(actions, axis=0).ravel()
            policy.log_std.data.copy_(torch.as_tensor(np.log(_NOISE * np.where(span, span, 1))))

    @staticmethod
    def _table(played: list[Episode]) -> tuple[Any, ...]:
        """Return a row for each step: observation, mask, action, target, and what identifies it."""
        lengths = [len(episode.actions) for episode in played]
        observations, masks, actions, _, marks, returns = zip(*played, strict=True)
        owners = np.repeat(range(len(played)), lengths)
        return (
            _join(observations),
            None if masks[0] is None else _join(masks),
            _join(actions),
            np.array(returns)[owners],
            np.column_stack([owners, _join([each[:-1] for each in marks])]),
        )


def _join(parts: Sequence[Any]) -> Any:
    if isinstance(parts[0], dict):
        return {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
    return np.concatenate(parts)


def _take(table: Any, rows: Any) -> Any:
    return (
        {key: each[rows] for key, each in table.items()} if isinstance(table, dict) else table[rows]
    )


def _spread_out(returns: dict[int, Vector], scale: Vector, most: int) -> list[int]:
    """Return the keys of at most so many returns: the best on each objective, then the farthest."""
    if len(returns) <= most:
        return list(returns)
    points = np.array(list(returns.values())) / scale
    distances, chosen = cdist(points, points), list(dict.fromkeys(points.argmax(axis=0)))
    while len(chosen) < most:
        chosen.append(distances[chosen].min(axis=0).argmax())
    return [key for place, key in enumerate(returns) if place in chosen]
