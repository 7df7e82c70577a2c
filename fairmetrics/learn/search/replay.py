"""Play episodes that begin as earlier ones did, and notice when they turn out differently."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from fairmetrics.learn.search import episodes
from fairmetrics.learn.search.episodes import FIRST_SEED, Env, Vector, checked_reward
from fairmetrics.rewards.sb3.vec_env import stack

# Takes a batch of observations, their masks or None, and their targets. Returns their actions.
Actor = Callable[[Any, Any, Vector], Any]


class Episode(NamedTuple):
    """A row for each step. `marks` are checksums of the observations, the final one included."""

    observations: Any
    masks: Any
    actions: Any
    rewards: Vector
    marks: Any
    returns: Vector


class Script(NamedTuple):
    """Repeat `cut` actions of `guide`, take `detour` random ones, and then aim at `target`.

    Without a target, the actions stay random. If `sticky`, the detour repeats one action.
    """

    guide: Episode | None = None
    cut: int = 0
    detour: int = 0
    sticky: bool = False
    target: Vector | None = None


@dataclass
class _Attempt:
    env: Env
    script: Script
    observations: list[Any] = field(default_factory=list)
    masks: list[Any] = field(default_factory=list)
    actions: list[Any] = field(default_factory=list)
    rewards: list[Vector] = field(default_factory=list)
    marks: list[int] = field(default_factory=list)


class Player:
    """Plays scripts side by side, each under a new seed.

    `steps` counts them all. `is_random` turns true once repeated actions give another observation,
    reward or ending than they gave before.
    """

    def __init__(self, envs: Sequence[Env]) -> None:
        self._envs, self._masked = envs, episodes.has_masks(envs[0])
        self._objectives = episodes.count_objectives(envs[0])
        self._space = deepcopy(envs[0].action_space)
        self.steps, self.is_random = 0, False
        self.seed(0)

    def seed(self, seed: int) -> None:
        self.rng = np.random.default_rng(seed)
        self._space.seed(seed + 1)

    def play(
        self, scripts: Iterable[Script], actor: Actor | None = None, most: float = np.inf
    ) -> Iterator[tuple[Script, Episode]]:
        """Yield each script with its episode as it ends. Stop short after `most` steps."""
        waiting, end = iter(scripts), self.steps + most
        live = [self._begin(env, script) for env, script in zip(self._envs, waiting, strict=False)]
        while live and self.steps < end:
            live, going_on = live[: int(min(end - self.steps, len(live)))], []
            for attempt, action in zip(live, self._choose(live, actor), strict=True):
                if not self._step(attempt, action):
                    going_on.append(attempt)
                    continue
                masks = np.array(attempt.masks[:-1]) if self._masked else None
                actions, rewards = np.array(attempt.actions), np.array(attempt.rewards)
                rows = actions, rewards, np.array(attempt.marks), rewards.cumsum(axis=0)[-1]
                yield attempt.script, Episode(stack(attempt.observations[:-1]), masks, *rows)
                if script := next(waiting, None):
                    going_on.append(self._begin(attempt.env, script))
            live = going_on

    def replay(self, played: Iterable[Episode]) -> None:
        """Repeat whole episodes, until one turns out differently."""
        scripts = (Script(each, len(each.actions)) for each in played if not self.is_random)
        for _ in self.play(scripts):
            if self.is_random:
                break

    def _begin(self, env: Env, script: Script) -> _Attempt:
        attempt = _Attempt(env, script)
        self._observe(attempt, env.reset(seed=int(self.rng.integers(FIRST_SEED, 2**31)))[0], False)
        return attempt

    def _step(self, attempt: _Attempt, action: Any) -> bool:
        if len(attempt.actions) == episodes.LONGEST_EPISODE:
            raise episodes.endless()
        guide, step = attempt.script.guide, len(attempt.actions)
        if guide and step >= attempt.script.cut and not np.array_equal(action, guide.actions[step]):
            attempt.script = attempt.script._replace(guide=None)
        # Some environments scale or clip the action in place.
        observation, reward, terminated, truncated, _ = attempt.env.step(copy(action))
        self.steps += 1
        attempt.actions.append(action)
        attempt.rewards.append(checked_reward(reward, self._objectives).copy())
        self._observe(attempt, observation, done := bool(terminated or truncated))
        return done

    def _observe(self, attempt: _Attempt, observation: Any, done: bool) -> None:
        # Some environments write each observation into the same array.
        if isinstance(observation, dict):
            observation = {key: np.array(observation[key]) for key in sorted(observation)}
            parts = list(observation.values())
        else:
            parts = [observation := np.array(observation)]
        if self._masked:
            mask = None if done else np.array(attempt.env.get_wrapper_attr("action_masks")(), bool)
            attempt.masks.append(mask)
            parts += [] if mask is None else [mask]
        attempt.observations.append(observation)
        attempt.marks.append(zlib.crc32(b"".join(part.tobytes() for part in parts)))

        guide, step = attempt.script.guide, len(attempt.actions)
        if guide is None:
            return
        if (
            attempt.marks[-1] != guide.marks[step]
            or done != (step == len(guide.actions))
            or (step and attempt.rewards[-1].tolist() != guide.rewards[step - 1].tolist())
        ):
            self.is_random = True
            attempt.script = attempt.script._replace(guide=None, cut=min(step, attempt.script.cut))

    def _choose(self, live: list[_Attempt], actor: Actor | None) -> list[Any]:
        actions = [self._scripted(attempt) for attempt in live]
        if actor and (asking := [i for i, action in enumerate(actions) if action is None]):
            observations = stack([live[i].observations[-1] for i in asking])
            masks = np.array([live[i].masks[-1] for i in asking]) if self._masked else None
            chosen = actor(observations, masks, np.array([live[i].script.target for i in asking]))
            for i, action in zip(asking, chosen, strict=True):
                actions[i] = action
        return actions

    def _scripted(self, attempt: _Attempt) -> Any:
        """Return the next action, or None where it is the actor's to choose."""
        script, step = attempt.script, len(attempt.actions)
        if script.guide is not None and step < script.cut:
            return script.guide.actions[step]
        if script.target is not None and step >= script.cut + script.detour:
            return None
        if self._masked:
            return self._space.sample(_gymnasium_mask(self._space, attempt.masks[-1].ravel()))
        return attempt.actions[-1] if script.sticky and step > script.cut else self._space.sample()


def _gymnasium_mask(space: spaces.Space[Any], allowed: Any) -> Any:
    """Turn sb3-contrib's flat mask into the one that `space.sample` takes."""
    allowed = allowed.astype(np.int8)
    if isinstance(space, spaces.MultiDiscrete):
        return tuple(np.split(allowed, space.nvec.cumsum()[:-1]))
    if isinstance(space, spaces.MultiBinary):
        return allowed[1::2] * (1 + allowed[::2])  # 0 or 1 where it is forced, and 2 where free
    return allowed
